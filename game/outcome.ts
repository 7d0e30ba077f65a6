import type { Mode } from '../shared/modes/mode.ts';
import { hasWinner, Outcome } from '../shared/rules/match.ts';
import type { Snapshot } from '../shared/state/snapshot.ts';

/** Whether a match that has ended was won by this team. */
export const hasWon = (mode: Mode, match: Snapshot['match'], team: number): boolean =>
  hasWinner(match.outcome) ? mode.teamOf(match.winner, match) === team : match.outcome === Outcome.held;
