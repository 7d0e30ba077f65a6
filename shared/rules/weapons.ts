import { clamp } from '../netcode/clamp.ts';

interface Reach {
  rangeMetres: number;
  reloadTicks: number;
}

export interface Blow extends Reach {
  type: 'blow';
  damage: number;
  /** Above zero, it also fells everyone this near to its target. */
  sweepMetres: number;
}

export interface Throw extends Reach {
  type: 'throw';
  projectile: number;
  minRangeMetres: number;
  /** How far a throw may stray, for each metre that it covers. */
  scatter: number;
}

export type Weapon = Blow | Throw;

/** No height makes a throw longer than this share of its range. */
export const MAX_RANGE_SHARE = 1.35;

/** How far a throw carries from ground that is `aboveMetres` higher than its target's. */
export const rangeFrom = (rangeMetres: number, aboveMetres: number): number =>
  clamp(rangeMetres + aboveMetres, rangeMetres * 0.8, rangeMetres * MAX_RANGE_SHARE);

export const DEFAULT_COMBAT = {
  /** The share of its speed that a scalded unit keeps. */
  slowedShare: 0.55,
  /** The share of its time that a reload takes near a piper, and for a unit that is `hasted`. */
  musicReloadShare: 0.72,
  hastedReloadShare: 0.7,
  /** A unit of this mass stops a piercing shot. */
  heavyMass: 5,
};
