import type { Command } from '../../shared/protocol/commands.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { Point } from '../../shared/terrain/mesh.ts';

/** What a player is asked before something that cannot be undone. */
export interface Question {
  title: string;
  detail: string;
  /** The label of the button that goes ahead. */
  yes: string;
}

/** What input handling needs from the match. */
export interface InputContext {
  readonly seat: number;
  /** The player's team, which a mode may change between turns. */
  team(): number;
  /** One of `ControlScheme`. */
  scheme(): number;
  /**
   * The slot of a seat's Chieftain (-1 if he is dead or the mode has none), and the tick when each ability is next
   * ready.
   */
  chieftainOf(seat: number): { chieftain: number; returnTick: number; readyTicks: number[] };
  interpolated(): InterpolatedState;
  /** Sends a command, and shows a marker at `at` immediately. The command's effect arrives with later snapshots. */
  send(command: Command, at?: Point): void;
  /** Asks for the next of 1, 2 and 3 times the speed. */
  nextSpeed(): void;
  ping(at: Point): void;
  /** Shows the player why no command was sent. */
  hint(text: string): void;
  confirm(question: Question, act: () => void): void;
}
