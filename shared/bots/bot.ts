import type { MatchSetup } from '../modes/mode.ts';
import type { Command } from '../protocol/commands.ts';
import type { BuildingName } from '../rules/buildings.ts';
import { Outcome, Stage } from '../rules/match.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Terrain } from '../terrain/mesh.ts';

/**
 * A player that reads snapshots and answers with commands, as a person does. It keeps no state that it cannot do
 * without, so a new master can start a new one at any moment.
 */
export interface Bot {
  think(snapshot: Snapshot): Command[];
}

export interface BotContext extends MatchSetup {
  readonly terrain: Terrain;
}

/** Called once a match. What it returns makes the bot for a seat, so the bots of a match can share work. */
export type BotFactory = (context: BotContext) => (seat: number, style: BotStyle) => Bot;

export interface BotStyle {
  /** What it leaves in a purse that it shares with a person. */
  reserve: number;
  /** The towers that it builds, in turn. */
  towers: readonly BuildingName[];
}

export const COMPETENT: BotStyle = {
  reserve: 0,
  towers: ['slinger', 'mortar', 'slinger', 'launcher', 'mortar', 'chute'],
};
export const PARTNER: BotStyle = { ...COMPETENT, reserve: 200 };

/** False while commands would only be refused. */
export const takesCommands = ({ match }: Snapshot): boolean =>
  match.outcome === Outcome.open && !match.paused && match.stage !== Stage.interval;
