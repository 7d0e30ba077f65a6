import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { ticks } from '../../shared/rules/scale.ts';
import type { World } from '../../shared/sim/world.ts';

export interface Job {
  part: 'served' | 'far' | 'step' | 'detour';
  units: number;
  seconds: number;
}

/** By then the horde is all round the fort, and the first stones are falling. */
export const HEIGHT_TICK = ticks(150);
export const SEATS = [0, 1, 2, 3];

/** The last night at tick 0. Nobody gives an order, so it is the same in every run. */
export const createSiege = (units: number): World =>
  createWorld({ ...DEFAULT_SETTINGS, mode: 'siege', start: 'last', map: 'pass', units });
