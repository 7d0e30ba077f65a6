import type { BuildingRule } from './buildings.ts';
import type { ForkRule } from './choices/forks.ts';
import { ProjectileKind, type ProjectileRule } from './projectiles.ts';
import { TICK_SECONDS } from './scale.ts';
import type { UnitRule } from './units.ts';
import type { Throw } from './weapons.ts';

/** How much downward speed gravity adds in one tick. */
export const FALL_PER_TICK = 9.81 * TICK_SECONDS;

/** The few units with a larger radius are searched separately, so that they do not widen every search. */
export const SMALL_RADIUS = 0.8;

/** Free flight is linear in its velocity: after n ticks it has gone `velocity * carry[n]`, less `drop[n]` in height. */
interface Arc {
  carry: number[];
  drop: number[];
}

/** Values that hot loops need, precomputed from a Ruleset. Arrays are indexed by kind. */
export interface Derived {
  radii: Float64Array;
  speeds: Float64Array;
  isLarge: Uint8Array;
  hasShield: Uint8Array;
  flies: Uint8Array;
  /** It has a trait that acts in each tick. */
  hasTraits: Uint8Array;
  maxRadius: number;
  maxHeight: number;
  maxSmallHeight: number;
  maxMusicMetres: number;
  /** By kind of building, and then by level. */
  towerWeapons: (Throw | null)[][];
  /** Whether several of a kind of projectile leave together. */
  comesInVolleys: boolean[];
  /** Whether a kind of projectile comes from a tower. */
  isTowerShot: boolean[];
  arcs: Arc[];
}

function arcOf({ drag, lifeTicks }: ProjectileRule): Arc {
  const carry = [0];
  const drop = [0];
  for (let tick = 1, kept = 1, falling = 0; tick < lifeTicks; tick++) {
    kept *= 1 - drag;
    falling = falling * (1 - drag) + FALL_PER_TICK;
    carry.push(carry[tick - 1] + kept * TICK_SECONDS);
    drop.push(drop[tick - 1] + falling * TICK_SECONDS);
  }
  return { carry, drop };
}

interface Tables {
  units: readonly UnitRule[];
  buildings: readonly BuildingRule[];
  forks: readonly ForkRule[];
  projectiles: readonly ProjectileRule[];
  effects: { towerRangeShare: number };
  economy: { upgrade: { range: number; reload: number } };
}

/** Another tower's fork counts as the upgrade. */
function weaponsByLevel(
  { buildings, forks, effects, economy: { upgrade } }: Tables,
  kind: number,
): (Throw | null)[] {
  const { weapon } = buildings[kind];
  const upgraded = weapon && {
    ...weapon,
    rangeMetres: weapon.rangeMetres * upgrade.range,
    reloadTicks: Math.round(weapon.reloadTicks * upgrade.reload),
  };
  return [weapon, upgraded, ...forks.map((fork) => (fork.tower === kind ? fork.weapon : upgraded))].map(
    (each) => each && { ...each, rangeMetres: each.rangeMetres * effects.towerRangeShare },
  );
}

export function derive(tables: Tables): Derived {
  const { units, buildings, projectiles } = tables;
  const maxOf = (of: (unit: UnitRule) => number): number => Math.max(...units.map(of));
  return {
    radii: Float64Array.from(units, ({ radiusMetres }) => radiusMetres),
    speeds: Float64Array.from(units, ({ speed }) => speed),
    isLarge: Uint8Array.from(units, ({ radiusMetres }) => Number(radiusMetres > SMALL_RADIUS)),
    hasShield: Uint8Array.from(units, ({ shield }) => Number(shield)),
    flies: Uint8Array.from(units, ({ flies }) => Number(flies)),
    hasTraits: Uint8Array.from(units, ({ rises, armour, burrows, aura }) =>
      Number(!!(rises || armour || burrows || aura)),
    ),
    maxRadius: maxOf(({ radiusMetres }) => radiusMetres),
    maxHeight: maxOf(({ heightMetres }) => heightMetres),
    maxSmallHeight: maxOf(({ radiusMetres, heightMetres }) =>
      radiusMetres > SMALL_RADIUS ? 0 : heightMetres,
    ),
    maxMusicMetres: maxOf(({ musicMetres }) => musicMetres),
    towerWeapons: buildings.map((_, kind) => weaponsByLevel(tables, kind)),
    comesInVolleys: projectiles.map(
      (_, kind) =>
        kind === ProjectileKind.shard ||
        [...units, ...buildings, ...tables.forks].some(
          ({ weapon }) => weapon?.type === 'throw' && weapon.projectile === kind && weapon.volley > 1,
        ),
    ),
    isTowerShot: projectiles.map(
      (_, kind) =>
        kind === ProjectileKind.shard ||
        [...buildings, ...tables.forks].some(({ weapon }) => weapon?.projectile === kind),
    ),
    arcs: projectiles.map(arcOf),
  };
}
