import type { RangeCoder } from '../codec/range-coder.ts';
import { NO_SEAT, SEAT_BITS } from '../seats.ts';
import { within } from './column-formats.ts';

/**
 * A tolerance is how far a moving unit's decoded position may be from the true one. Level 0 is exact, and level 1
 * within 9.5 steps. Each level after that is three times looser, and is used only on a link that is too thin.
 */
const MAX_TOLERANCE = 4;

/** The focus is where a player looks. It is sent as a square of a 64 by 64 grid over the 16-bit map. */
export const FOCUS_BITS = 6;
export const FOCUS_STEPS = 1 << (16 - FOCUS_BITS);
/** Anything within this many squares of the focus, along both axes, is in focus. */
const FOCUS_SQUARES = 11;

export interface Focus {
  focusX: number;
  focusZ: number;
}

export const MIDDLE_FOCUS: Focus = { focusX: 1 << (FOCUS_BITS - 1), focusZ: 1 << (FOCUS_BITS - 1) };

/** The tolerances of one snapshot: `near` for what is in focus and for the units of `seat`, and `far` for the rest. */
export interface Tolerances extends Focus {
  near: number;
  far: number;
  seat: number;
}

export const uniformTolerance = (tolerance: number): Tolerances => ({
  near: tolerance,
  far: tolerance,
  seat: NO_SEAT,
  focusX: 0,
  focusZ: 0,
});

/** `x` and `z` are in steps. */
export function isInFocus({ focusX, focusZ }: Focus, x: number, z: number): boolean {
  const steps = Math.max(Math.abs(x - focusX * FOCUS_STEPS), Math.abs(z - focusZ * FOCUS_STEPS));
  return steps <= FOCUS_SQUARES * FOCUS_STEPS;
}

const [NEAR_CONTEXT, FAR_CONTEXT] = [0, 8];
export const TOLERANCE_CONTEXTS = 16;

export function codeTolerances(coder: RangeCoder, wanted: Tolerances): Tolerances {
  const near = within(coder.symbol(NEAR_CONTEXT, 3, wanted.near), MAX_TOLERANCE);
  const far = within(coder.symbol(FAR_CONTEXT, 3, wanted.far), MAX_TOLERANCE);
  if (near === far) return uniformTolerance(near);
  const seat = coder.raw(SEAT_BITS, wanted.seat);
  return {
    near,
    far,
    seat,
    focusX: coder.raw(FOCUS_BITS, wanted.focusX),
    focusZ: coder.raw(FOCUS_BITS, wanted.focusZ),
  };
}
