import { teamOf } from '../shared/modes/versus/rules.ts';
import { Outcome, type ModeName } from '../shared/rules/match.ts';
import type { Snapshot } from '../shared/state/snapshot.ts';

/** Whether the match is over and `team` has won it. */
export function hasWon(mode: ModeName, { outcome, winner, turn }: Snapshot['match'], team: number): boolean {
  const hasWinner = outcome === Outcome.decided || outcome === Outcome.forfeit;
  return hasWinner ? teamOf(mode, turn, winner) === team : outcome === Outcome.held;
}
