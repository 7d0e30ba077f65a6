import type { Refusal } from '../../rules/refusals.ts';
import type { World } from '../world.ts';

/** What makes one way of playing differ from another. */
export interface Mode {
  /** Fills the empty World. */
  begin(world: World): void;
  /** Someone sits in this seat for the first time, at the start or later. */
  seat(world: World, seat: number): void;
  step(world: World): void;
  callWave(world: World): Refusal | null;
}
