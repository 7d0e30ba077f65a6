import { BuildingKind } from '../../rules/buildings.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { metresTo, nearestEnemyBuilding } from '../combat/targeting.ts';
import { resolve } from '../references.ts';
import type { World } from '../world.ts';

/** A unit that hunts harvesters keeps chasing one who has stopped harvesting, while it is within this distance. */
const PURSUIT_METRES = 16;

function nearestEnemy({ units }: World, raider: number, isWanted: (activity: number) => boolean): number {
  let nearest = NO_TARGET;
  let nearestMetres = Infinity;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.team[slot] === units.team[raider] || !isWanted(units.activity[slot]))
      continue;
    const metres = length(units.x[slot] - units.x[raider], units.z[slot] - units.z[raider]);
    if (metres < nearestMetres) [nearest, nearestMetres] = [unitTarget(slot), metres];
  }
  return nearest;
}

function nearestFactory({ units, buildings }: World, raider: number): number {
  let [nearest, nearestMetres] = [NO_TARGET, Infinity];
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot] || buildings.kind[slot] !== BuildingKind.factory) continue;
    const metres = length(buildings.x[slot] - units.x[raider], buildings.z[slot] - units.z[raider]);
    if (metres < nearestMetres) [nearest, nearestMetres] = [buildingTarget(slot), metres];
  }
  return nearest;
}

/** A raider's target, by priority: its preferred prey, the mode's choice, the nearest factory, any other building, or any remaining unit. */
export function raidTarget(world: World, slot: number): number {
  const { units, rules } = world;
  if (rules.units[units.kind[slot]].prey === 'harvesters') {
    const current = resolve(world, units.orderTarget[slot]);
    if (isUnit(current) && metresTo(world, current, units.x[slot], units.z[slot]) < PURSUIT_METRES)
      return current;
    const harvester = nearestEnemy(world, slot, (activity) => activity === Activity.harvesting);
    if (harvester !== NO_TARGET) return harvester;
  }
  return (
    world.simulation.raidTarget?.(world, slot) ||
    nearestFactory(world, slot) ||
    nearestEnemyBuilding(world, slot, Infinity, Infinity) ||
    nearestEnemy(world, slot, (activity) => activity !== Activity.manning)
  );
}
