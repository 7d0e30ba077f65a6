import { BUILDINGS } from '../rules/buildings.ts';
import { buildingTarget, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { Activity, UNITS } from '../rules/units.ts';
import type { Weapon } from '../rules/weapons.ts';
import type { Launch } from '../terrain/flight.ts';
import { hurt } from './lifecycle.ts';
import { throwAt } from './projectiles.ts';
import { listOf, refer, resolve } from './references.ts';
import { metresTo, nearestEnemy, nearestEnemyBuilding } from './targeting.ts';
import { now, Order, type World } from './world.ts';

/** Each looks around this often, in turn, rather than all in every tick. */
const LOOK_EVERY_TICKS = 8;
/** How far a raider leaves its way for a fight. */
const RAID_SIGHT_METRES = 12;

const looksNow = (world: World, slot: number): boolean => (now(world) + slot) % LOOK_EVERY_TICKS === 0;

/** How far from its middle a unit can strike. */
export const reachOf = (kind: number): number => UNITS[kind].weapon.rangeMetres + UNITS[kind].radiusMetres;

/** Chooses targets and uses weapons, for units and towers. Throws are added to `launches`. */
export function stepCombat(world: World, launches: Launch[]): void {
  const { units, buildings } = world;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.activity[slot] !== Activity.none) continue;
    const kind = units.kind[slot];
    units.target[slot] = refer(world, unitsTarget(world, slot));
    useWeapon(world, unitTarget(slot), UNITS[kind].weapon, reachOf(kind), launches);
  }
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    const weapon = buildings.alive[slot] ? BUILDINGS[buildings.kind[slot]].weapon : null;
    if (!weapon) continue;
    const crew = resolve(world, buildings.crew[slot]);
    if (crew === NO_TARGET) {
      buildings.target[slot] = NO_TARGET;
      continue;
    }
    if (looksNow(world, slot)) {
      const { team, x, z } = buildings;
      const enemy = nearestEnemy(
        world,
        team[slot],
        x[slot],
        z[slot],
        weapon.minRangeMetres,
        weapon.rangeMetres,
      );
      buildings.target[slot] = refer(world, enemy);
    }
    units.target[slotOf(crew)] = buildings.target[slot];
    useWeapon(world, buildingTarget(slot), weapon, weapon.rangeMetres, launches);
  }
}

function unitsTarget(world: World, slot: number): number {
  const { units } = world;
  const order = units.order[slot];
  const x = units.x[slot];
  const z = units.z[slot];
  const reach = reachOf(units.kind[slot]);
  const sight = order === Order.raid ? Math.max(reach, RAID_SIGHT_METRES) : reach;

  if (order === Order.attack) {
    const ordered = resolve(world, units.orderTarget[slot]);
    return ordered !== NO_TARGET && metresTo(world, ordered, x, z) <= sight ? ordered : NO_TARGET;
  }
  const held = resolve(world, units.target[slot]);
  if (!looksNow(world, slot)) return held;
  // Keeping to one enemy spreads the throws over the line, and spares the wire a change of target.
  if (held !== NO_TARGET && order !== Order.raid && metresTo(world, held, x, z) <= sight) return held;
  const enemy = nearestEnemy(world, units.team[slot], x, z, 0, sight);
  return enemy !== NO_TARGET ? enemy : nearestEnemyBuilding(world, units.team[slot], x, z, sight);
}

function useWeapon(world: World, user: number, weapon: Weapon, reach: number, launches: Launch[]): void {
  const list = listOf(world, user);
  const slot = slotOf(user);
  if (list.reloadTicks[slot] > 0 && --list.reloadTicks[slot] > 0) return;
  const target = resolve(world, list.target[slot]);
  if (target === NO_TARGET || metresTo(world, target, list.x[slot], list.z[slot]) > reach) return;
  if (weapon.type === 'blow') {
    hurt(world, target, weapon.damage);
  } else {
    const launch = throwAt(world, user, weapon, target);
    if (!launch) {
      // Out of sight behind a hill: let it go, so that a raider walks on and others look again.
      list.target[slot] = NO_TARGET;
      return;
    }
    launches.push(launch);
  }
  list.reloadTicks[slot] = weapon.reloadTicks;
}
