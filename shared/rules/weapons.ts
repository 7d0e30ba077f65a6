import { clamp } from '../netcode/clamp.ts';
import { ticks } from './scale.ts';

interface Reach {
  rangeMetres: number;
  reloadTicks: number;
}

export interface Blow extends Reach {
  type: 'blow';
  damage: number;
  /** If above zero, the blow damages every enemy unit within this distance of the attacker's edge. */
  sweepMetres: number;
}

export interface Throw extends Reach {
  type: 'throw';
  projectile: number;
  minRangeMetres: number;
  /** The maximum aim error, per metre of distance. */
  scatter: number;
  /** It is aimed at a large unit, if one is in range, before any that is nearer. */
  prefersLarge: boolean;
  /** How many it throws at once. */
  volley: number;
}

export type Weapon = Blow | Throw;

export const blow = (damage: number, reloadSeconds: number, sweepMetres = 0): Blow => ({
  type: 'blow',
  damage,
  sweepMetres,
  rangeMetres: 0.7,
  reloadTicks: ticks(reloadSeconds),
});

export const throwing = (
  projectile: number,
  rangeMetres: number,
  reloadSeconds: number,
  scatter: number,
  minRangeMetres = 0,
): Throw => ({
  type: 'throw',
  projectile,
  rangeMetres,
  minRangeMetres,
  reloadTicks: ticks(reloadSeconds),
  scatter,
  prefersLarge: false,
  volley: 1,
});

/** Which enemy a tower shoots at: the nearest to itself, the nearest to the factory, the healthiest, or one in a crowd. */
export const Preference = { nearest: 0, first: 1, strongest: 2, thickest: 3 } as const;
export const PREFERENCE_NAMES = Object.keys(Preference) as (keyof typeof Preference)[];

/** Height can extend a throw's range to at most this multiple. */
export const MAX_RANGE_SHARE = 1.35;

/** The range of a throw from ground that is `aboveMetres` higher than its target's. */
export const rangeFrom = (rangeMetres: number, aboveMetres: number): number =>
  clamp(rangeMetres + aboveMetres, rangeMetres * 0.8, rangeMetres * MAX_RANGE_SHARE);

export const DEFAULT_COMBAT = {
  /** The share of its speed that a slowed unit keeps. */
  slowedShare: 0.55,
  /** A burning unit takes `damage` this often. */
  burn: { damage: 4, everyTicks: 10 },
  /** A chilled unit is slowed, and the damage that it takes is multiplied by this. A stuck one neither walks nor fights. */
  chilledDamageShare: 1.35,
  /** Reload time multipliers: near a piper, and for a unit that is `hasted`. */
  musicReloadShare: 0.72,
  hastedReloadShare: 0.7,
  /** A unit of this mass stops a piercing shot, and is never stuck. */
  heavyMass: 5,
  /** The distance at which a melee unit engages enemies, unless it has a hold or move order. */
  meleeSightMetres: 12,
  sweepKnockBack: 10,
  /** A shield covers what comes from within the angle of this cosine, about 65 degrees, of straight ahead. */
  shieldCosine: 0.42,
  /** A tower's shot that a shield stops does not knock back. Enough launchers could otherwise hold one off for ever. */
  shieldsBrace: true,
  /** `speed` is in metres a second, as is `knockBack` for a unit of mass 1. A charge ends after `maxTicks`. */
  charge: { speed: 15, damage: 170, knockBack: 24, slowTicks: ticks(1.5), maxTicks: ticks(3) },
  /** `speedShare` multiplies speed, and `healShare` is of full health per second. Units in range are also `hasted`. */
  warCry: { ticks: ticks(6), speedShare: 1.35, healShare: 0.05 },
};
