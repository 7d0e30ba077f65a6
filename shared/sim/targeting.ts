import { length } from '../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { Activity, UNITS } from '../rules/units.ts';
import { metresFromWall } from '../terrain/footprints.ts';
import { landOf } from './land.ts';
import type { World } from './world.ts';

/** From a point to the edge of a target. A man in a tower is out of everyone's reach. */
export function metresTo(world: World, target: number, x: number, z: number): number {
  const slot = slotOf(target);
  if (!isUnit(target)) return metresFromWall(world.buildings, slot, x, z);
  const { units } = world;
  if (units.activity[slot] === Activity.manning) return Infinity;
  return length(units.x[slot] - x, units.z[slot] - z) - UNITS[units.kind[slot]].radiusMetres;
}

/** The nearest enemy unit from `least` to `most` metres away, other than `except`. */
export function nearestEnemy(
  world: World,
  team: number,
  x: number,
  z: number,
  least: number,
  most: number,
  except = NO_TARGET,
): number {
  const { units } = world;
  const { grid } = landOf(world);
  let nearest = NO_TARGET;
  let nearestMetres = most;
  for (let index = grid.near(x, z, most) - 1; index >= 0; index--) {
    const slot = grid.found[index];
    if (units.team[slot] === team || !units.alive[slot] || unitTarget(slot) === except) continue;
    const metres = length(units.x[slot] - x, units.z[slot] - z);
    if (metres < least || metres >= nearestMetres) continue;
    nearest = unitTarget(slot);
    nearestMetres = metres;
  }
  return nearest;
}

export function nearestEnemyBuilding(world: World, team: number, x: number, z: number, most: number): number {
  const { buildings } = world;
  let nearest = NO_TARGET;
  let nearestMetres = most;
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot] || buildings.team[slot] === team) continue;
    const metres = metresFromWall(buildings, slot, x, z);
    if (metres >= nearestMetres) continue;
    nearest = buildingTarget(slot);
    nearestMetres = metres;
  }
  return nearest;
}
