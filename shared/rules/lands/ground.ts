import type { LandName } from '../settings.ts';

/** The rules of the ground that a match is played on. */
export const DEFAULT_GROUND = {
  land: 'highlands' as LandName,
  /** The range that a throw gains for each metre by which it starts above its target. */
  rangePerMetreAbove: 1,
  /** On ice a sliding projectile gains `gain` of its speed each tick, up to `maxShare` of the speed that it began with. */
  ice: { gain: 0.03, maxShare: 1.6 },
};
