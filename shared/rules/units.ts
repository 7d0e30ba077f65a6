import { kindTable } from './kinds.ts';
import { ProjectileKind } from './projectiles.ts';
import { ticks } from './scale.ts';
import type { Weapon } from './weapons.ts';

interface UnitRule {
  title: string;
  health: number;
  /** Metres a second. */
  speed: number;
  radiusMetres: number;
  heightMetres: number;
  weapon: Weapon;
  /** Builds, repairs and mans towers. */
  handy: boolean;
  bounty: number;
}

export type UnitName = 'scotsman' | 'redcap' | 'bogle' | 'giant';

export const { rules: UNITS, kinds: UnitKind } = kindTable<UnitName, UnitRule>({
  scotsman: {
    title: 'Scotsman',
    health: 120,
    speed: 4.6,
    radiusMetres: 0.6,
    heightMetres: 2.2,
    weapon: {
      type: 'throw',
      projectile: ProjectileKind.porridge,
      rangeMetres: 26,
      minRangeMetres: 0,
      reloadTicks: ticks(1.4),
      scatter: 0.04,
    },
    handy: true,
    bounty: 0,
  },
  redcap: {
    title: 'Redcap',
    health: 40,
    speed: 4.2,
    radiusMetres: 0.5,
    heightMetres: 1.6,
    weapon: { type: 'blow', damage: 8, rangeMetres: 0.6, reloadTicks: ticks(0.9) },
    handy: false,
    bounty: 4,
  },
  bogle: {
    title: 'Bogle',
    health: 70,
    speed: 3.8,
    radiusMetres: 0.55,
    heightMetres: 2.1,
    weapon: {
      type: 'throw',
      projectile: ProjectileKind.pebble,
      rangeMetres: 24,
      minRangeMetres: 0,
      reloadTicks: ticks(1.6),
      scatter: 0.05,
    },
    handy: false,
    bounty: 7,
  },
  giant: {
    title: 'Stone giant',
    health: 900,
    speed: 2.4,
    radiusMetres: 1.3,
    heightMetres: 5,
    weapon: {
      type: 'throw',
      projectile: ProjectileKind.boulder,
      rangeMetres: 30,
      minRangeMetres: 0,
      reloadTicks: ticks(4.5),
      scatter: 0.06,
    },
    handy: false,
    bounty: 50,
  },
});

export const MAX_UNIT_RADIUS = Math.max(...UNITS.map((unit) => unit.radiusMetres));
export const MAX_UNIT_HEIGHT = Math.max(...UNITS.map((unit) => unit.heightMetres));

/** What a unit is seen to be doing, beyond walking and fighting. */
export const Activity = { none: 0, working: 1, manning: 2 } as const;
