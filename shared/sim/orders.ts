import { BUILDINGS } from '../rules/buildings.ts';
import { clamp, length, MAP_METRES } from '../rules/scale.ts';
import { isBuilding, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { cellAt, type Point } from '../terrain/mesh.ts';
import { landOf } from './land.ts';
import { stepOut } from './lifecycle.ts';
import { refer, resolve } from './references.ts';
import { Order, type World } from './world.ts';

const FORMATION_METRES = 1.7;

/** Replaces whatever a unit was doing. A man in a tower climbs down first. */
export function giveOrder(world: World, slot: number, order: number, target = NO_TARGET): void {
  const { units, buildings } = world;
  const tower = resolve(world, units.orderTarget[slot]);
  if (units.activity[slot] === Activity.manning && isBuilding(tower)) {
    if (order === Order.man && target === tower) return;
    buildings.crew[slotOf(tower)] = NO_TARGET;
    stepOut(
      world,
      slot,
      units.x[slot],
      units.z[slot] + BUILDINGS[buildings.kind[slotOf(tower)]].halfMetres + 0.7,
    );
  }
  units.order[slot] = order;
  units.orderTarget[slot] = refer(world, target);
  units.activity[slot] = Activity.none;
  units.target[slot] = NO_TARGET;
  units.stillTicks[slot] = 0;
  forgetWay(world, slot);
}

/** A unit that stands on its waypoint looks for the next at once. */
export function forgetWay({ units }: World, slot: number): void {
  units.wayX[slot] = units.x[slot];
  units.wayZ[slot] = units.z[slot];
}

export function setGoal({ units }: World, slot: number, x: number, z: number, cell: number): void {
  units.goalX[slot] = clamp(x, 0, MAP_METRES);
  units.goalZ[slot] = clamp(z, 0, MAP_METRES);
  units.goalCell[slot] = cell;
}

/** Sends a group to stand in a block around a point, facing the way it came, without crossing paths. */
export function marchTo(world: World, slots: readonly number[], wanted: Point): void {
  const { units } = world;
  const land = landOf(world);
  const goal = land.nearestFree(wanted.x, wanted.z);
  const mean = (values: Float32Array): number =>
    slots.reduce((sum, slot) => sum + values[slot], 0) / slots.length;
  const dx = goal.x - mean(units.x);
  const dz = goal.z - mean(units.z);
  const metres = length(dx, dz);
  const aheadX = metres > 0 ? dx / metres : 0;
  const aheadZ = metres > 0 ? dz / metres : 1;
  const ahead = (slot: number): number => units.x[slot] * aheadX + units.z[slot] * aheadZ;
  const across = (slot: number): number => units.x[slot] * aheadZ - units.z[slot] * aheadX;

  const width = Math.ceil(Math.sqrt(slots.length));
  const ranks = Math.ceil(slots.length / width);
  const frontFirst = [...slots].sort((a, b) => ahead(b) - ahead(a) || a - b);
  for (let rank = 0; rank < ranks; rank++) {
    const row = frontFirst
      .slice(rank * width, (rank + 1) * width)
      .sort((a, b) => across(a) - across(b) || a - b);
    row.forEach((slot, file) => {
      const forward = ((ranks - 1) / 2 - rank) * FORMATION_METRES;
      const sideways = (file - (row.length - 1) / 2) * FORMATION_METRES;
      const x = goal.x + aheadX * forward + aheadZ * sideways;
      const z = goal.z + aheadZ * forward - aheadX * sideways;
      const spot = land.isClearWalk(goal.x, goal.z, x, z) ? { x, z } : goal;
      giveOrder(world, slot, Order.move);
      setGoal(world, slot, spot.x, spot.z, cellAt(goal.x, goal.z));
    });
  }
}
