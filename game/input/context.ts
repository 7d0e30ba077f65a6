import type { Command } from '../../shared/protocol/commands.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import type { Point } from '../../shared/terrain/mesh.ts';

/** What the player's hands need of the match. */
export interface InputContext {
  readonly seat: number;
  readonly rules: Ruleset;
  /** In versus it changes from turn to turn. */
  team(): number;
  /** One of `Calling`. */
  scheme(): number;
  /** A seat's Chieftain, or -1 if he has fallen or the mode has none; and when each of his abilities is next ready. */
  chieftainOf(seat: number): { chieftain: number; readyTicks: number[] };
  interpolated(): InterpolatedState;
  /** With `at`, a marker shows there at once. What comes of the command arrives with the snapshots. */
  send(command: Command, at?: Point): void;
  ping(at: Point): void;
  /** Tells the player why nothing was sent. */
  hint(text: string): void;
}
