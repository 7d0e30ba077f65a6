import type { Command } from '../protocol/commands.ts';
import type { CommandError } from '../rules/command-errors.ts';
import type { Launch } from '../terrain/launch.ts';
import type { World } from './world.ts';

export type ModeCommand = Extract<
  Command,
  { type: 'ability' | 'callWave' | 'carryOn' | 'muster' | 'concede' | 'waive' }
>;

/** What makes one way of playing differ from another. */
export interface Mode {
  /** Fills the empty World. */
  begin(world: World): void;
  /** Someone sits in this seat for the first time, at the start or later. */
  seat?(world: World, seat: number): void;
  /** A seat is about to pause the match, unless this refuses. */
  pause?(world: World, seat: number): CommandError | null;
  /** Runs in every tick until the match is over, through a pause too. */
  watch?(world: World): void;
  step(world: World, launches: Launch[]): void;
  /** Runs when the tick's fighting is done. */
  settle?(world: World): void;
  command(world: World, seat: number, command: ModeCommand, seenTick: number): CommandError | null;
}
