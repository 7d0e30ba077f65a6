import type { MatchSetup } from '../modes/mode.ts';
import type { Command } from '../protocol/commands.ts';
import type { BuildingName } from '../rules/buildings.ts';
import { Outcome, Stage } from '../rules/match.ts';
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

export interface BotStyle {
  /** The money that it leaves unspent when it shares the purse with a person. */
  reserve: number;
  /** The towers that it builds, in turn. */
  towers: readonly BuildingName[];
}

export const COMPETENT: BotStyle = {
  reserve: 0,
  towers: ['slinger', 'mortar', 'slinger', 'launcher', 'mortar', 'chute'],
};
export const PARTNER: BotStyle = { ...COMPETENT, reserve: 200 };
/** Keeps an absent player's men at work and out of danger, and buys nothing but the stones that it mends a breach with. */
export const CARETAKER: BotStyle = { ...COMPETENT, reserve: Infinity };

/** False while the master would reject any command. */
export const takesCommands = ({ match }: Snapshot): boolean =>
  match.outcome === Outcome.open && !match.paused && match.stage !== Stage.interval;
