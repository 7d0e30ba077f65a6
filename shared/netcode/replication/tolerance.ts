import { NO_SEAT, STEPS_PER_METRE } from '../../rules/scale.ts';

/**
 * How near to the truth a moving unit's position must be. Grain 0 is exact, and grain 1 within 4 cm. Each
 * grain after that is three times coarser, and is used only where a link is too thin for the match.
 */
export const MAX_TOLERANCE = 4;
export const FOCUS_METRES = 4;
/** A player cares most for their own units, and for those this near to where they look. */
const NEAR_METRES = 44;

export interface Tolerances {
  near: number;
  far: number;
  seat: number;
  /** In steps of 4 m. */
  focusX: number;
  focusZ: number;
}

export const uniformTolerance = (tolerance: number): Tolerances => ({
  near: tolerance,
  far: tolerance,
  seat: NO_SEAT,
  focusX: 0,
  focusZ: 0,
});

/** Whether a position, in steps of 3.9 mm, is about where the player looks. */
export function isInFocus(
  { focusX, focusZ }: Pick<Tolerances, 'focusX' | 'focusZ'>,
  x: number,
  z: number,
): boolean {
  const dx = Math.abs(x - focusX * FOCUS_METRES * STEPS_PER_METRE);
  const dz = Math.abs(z - focusZ * FOCUS_METRES * STEPS_PER_METRE);
  return Math.max(dx, dz) <= NEAR_METRES * STEPS_PER_METRE;
}
