import type { ModeName } from '../../rules/match.ts';
import { Team, TICK_HZ, ticks } from '../../rules/scale.ts';
import { sideOf } from '../skirmish/rules.ts';

export const VERSUS = {
  startingMoney: 1500,
  startingMen: 18,
  headStartTicks: ticks(60),
  startingPoints: 200,
  startingRedcaps: 4,
  /** Points a second when the siege begins, and how many more for each minute of it. */
  income: 8,
  incomePerMinute: 11,
  /** How long the scoreboard stands between two defences. */
  intervalTicks: ticks(12),
  /** How long a player may be away before the other wins. */
  forfeitTicks: ticks(60),
} as const;

/** In a truce nobody fights and the horde stands still. Co-op and the Great Battle are all `fight`. */
export const Stage = { fight: 0, truce: 1, interval: 2 } as const;

/** A turn is one player's defence, so a round is two. */
export const defenderIn = (turn: number): number => turn % 2;

/** Points a second, so far into a siege. */
export const incomeAt = (heldTicks: number): number =>
  VERSUS.income + Math.floor((VERSUS.incomePerMinute * heldTicks) / (60 * TICK_HZ));

/** A seat's ticks held, over all turns. */
export function totalHeld(holds: ArrayLike<number>, seat: number): number {
  let total = 0;
  for (let turn = 0; turn < holds.length; turn++) if (defenderIn(turn) === seat) total += holds[turn];
  return total;
}

/** The side that a seat is on. In co-op both are the clans, and in a Great Battle seat 1 has the horde. */
export function teamOf(mode: ModeName, turn: number, seat: number): number {
  if (mode === 'skirmish') return sideOf(seat);
  return mode === 'coop' || seat === defenderIn(turn) ? Team.clans : Team.horde;
}
