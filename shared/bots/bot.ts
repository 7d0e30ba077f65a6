import type { MatchSetup } from '../modes/mode.ts';
import type { Command } from '../protocol/commands.ts';
import type { BuildingName } from '../rules/buildings.ts';
import { ForkKind, type ForkName } from '../rules/choices/forks.ts';
import { Outcome, Stage } from '../rules/match.ts';
import type { UnitName } from '../rules/units.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Terrain } from '../terrain/mesh.ts';

/**
 * A player that reads snapshots and answers with commands, as a person does. None of its state is essential, so a new
 * master can start a new one at any moment.
 */
export interface Bot {
  think(snapshot: Snapshot): Command[];
}

export interface BotContext extends MatchSetup {
  readonly terrain: Terrain;
}

/**
 * Called once per match. It returns a function that creates each seat's bot, so that the bots of a match can share
 * work.
 */
export type BotFactory = (context: BotContext) => (seat: number, style: BotStyle) => Bot;

/** The share of what is left of its points that an attack spends on each kind, in turn. */
export type Army = Partial<Record<UnitName, number>>;

export interface BotStyle {
  /** The money that it leaves unspent when it shares the purse with a person. */
  reserve: number;
  /** The towers that it builds, in turn. */
  towers: readonly BuildingName[];
  /** It upgrades once it has this many towers, and builds no more than `maxTowers`. */
  upgradesFrom: number;
  maxTowers: number;
  /** The forks that it takes. Where it may take either, it answers the creatures that it expects. */
  forks: readonly ForkName[];
  /** How many Scotsmen it keeps on foot, and how many caber tossers. */
  spareMen: number;
  tossers: number;
  /** The wave from which it builds walls. */
  wallsFrom: number;
  /** It calls a wave as soon as the last is beaten. */
  callsEarly: boolean;
  /** It picks a boon by lot when one is due. */
  takesBoons: boolean;
  /** Bots that differ in this draw different lots from one seed. */
  boonLot?: number;
  /** As the horde: the one army that it sends, in place of several in turn. */
  army?: Army;
  /** In a Skirmish: it runs from every other Chieftain. */
  avoidsFights?: boolean;
}

export const COMPETENT: BotStyle = {
  reserve: 0,
  towers: ['slinger', 'mortar', 'slinger', 'launcher', 'mortar', 'chute'],
  upgradesFrom: 5,
  maxTowers: Infinity,
  forks: Object.keys(ForkKind) as ForkName[],
  spareMen: 16,
  tossers: 3,
  wallsFrom: 7,
  callsEarly: false,
  takesBoons: true,
};
export const PARTNER: BotStyle = { ...COMPETENT, reserve: 200 };
/** Keeps an absent player's men at work and out of danger, and buys nothing but the stones that it mends a breach with. */
export const CARETAKER: BotStyle = { ...COMPETENT, reserve: Infinity, takesBoons: false };

/** False while the master would reject any command. */
export const takesCommands = ({ match }: Snapshot): boolean =>
  match.outcome === Outcome.open && !match.paused && match.stage !== Stage.interval;
