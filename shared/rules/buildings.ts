import { kindTable } from './kinds.ts';
import { ProjectileKind } from './projectiles.ts';
import { ticks } from './scale.ts';
import type { Throw } from './weapons.ts';

interface BuildingRule {
  title: string;
  purpose: string;
  health: number;
  /** Half the side of its square footprint; a whole number of map cells. */
  halfMetres: number;
  /** For a tower, the height of the deck that its man stands on. */
  heightMetres: number;
  /** Null where players cannot build it. */
  cost: number | null;
  /** One man's work to raise it. */
  workTicks: number;
  /** A building with a weapon is a tower, and fires only while manned. */
  weapon: Throw | null;
}

export type BuildingName = 'factory' | 'slinger' | 'mortar';

export const { rules: BUILDINGS, kinds: BuildingKind } = kindTable<BuildingName, BuildingRule>({
  factory: {
    title: 'Haggis factory',
    purpose: 'Keep it standing.',
    health: 2400,
    halfMetres: 4,
    heightMetres: 6,
    cost: null,
    workTicks: ticks(120),
    weapon: null,
  },
  slinger: {
    title: 'Neep slinger',
    purpose: 'Fast, flat shots at one enemy.',
    health: 500,
    halfMetres: 2,
    heightMetres: 4,
    cost: 100,
    workTicks: ticks(16),
    weapon: {
      type: 'throw',
      projectile: ProjectileKind.neep,
      rangeMetres: 32,
      minRangeMetres: 0,
      reloadTicks: ticks(0.6),
      scatter: 0.015,
    },
  },
  mortar: {
    title: 'Porridge mortar',
    purpose: 'Lobs a pot that scalds a crowd. Cannot hit what is close.',
    health: 600,
    halfMetres: 2,
    heightMetres: 2.5,
    cost: 160,
    workTicks: ticks(24),
    weapon: {
      type: 'throw',
      projectile: ProjectileKind.pot,
      rangeMetres: 42,
      minRangeMetres: 8,
      reloadTicks: ticks(2.6),
      scatter: 0.03,
    },
  },
});

/** A new site has this share of its health, and gains the rest as it rises. */
export const SITE_HEALTH_SHARE = 0.2;
/** One man mends one point of health in this many ticks. */
export const REPAIR_TICKS_PER_HEALTH = 4;
