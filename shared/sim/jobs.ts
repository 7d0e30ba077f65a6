import { BUILDINGS, REPAIR_TICKS_PER_HEALTH, SITE_HEALTH_SHARE } from '../rules/buildings.ts';
import { buildingTarget, isBuilding, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { isFinished } from './lifecycle.ts';
import { giveOrder } from './orders.ts';
import { refer, resolve } from './references.ts';
import { metresTo } from './targeting.ts';
import { now, Order, type World } from './world.ts';

export const WORK_REACH_METRES = 1.6;

/** Building, mending and manning, for those who have walked up to their building. */
export function stepJobs(world: World): void {
  const { units, buildings } = world;
  for (let slot = 0; slot < units.alive.length; slot++) {
    const order = units.order[slot];
    if ((order !== Order.work && order !== Order.man) || units.activity[slot] === Activity.manning) continue;
    const target = resolve(world, units.orderTarget[slot]);
    if (!isBuilding(target)) {
      giveOrder(world, slot, Order.idle);
      continue;
    }
    const building = slotOf(target);
    // One who is at work stays at it when a neighbour nudges him.
    const reach = WORK_REACH_METRES + (units.activity[slot] === Activity.working ? 1 : 0);
    if (metresTo(world, target, units.x[slot], units.z[slot]) > reach) {
      units.activity[slot] = Activity.none;
    } else if (!isFinished(world, building)) {
      raise(world, slot, building);
    } else if (
      order === Order.work &&
      buildings.health[building] < BUILDINGS[buildings.kind[building]].health
    ) {
      beginWork(world, slot, building);
      if (now(world) % REPAIR_TICKS_PER_HEALTH === 0) buildings.health[building]++;
    } else if (order === Order.man && resolve(world, buildings.crew[building]) === NO_TARGET) {
      climb(world, slot, building);
    } else {
      giveOrder(world, slot, Order.idle);
    }
  }
}

function beginWork(world: World, slot: number, building: number): void {
  world.units.activity[slot] = Activity.working;
  world.units.target[slot] = refer(world, buildingTarget(building));
}

function raise(world: World, slot: number, building: number): void {
  const { buildings } = world;
  const rule = BUILDINGS[buildings.kind[building]];
  beginWork(world, slot, building);
  const toGain = rule.health - Math.round(rule.health * SITE_HEALTH_SHARE);
  const gained = (work: number): number => Math.floor((toGain * work) / rule.workTicks);
  const work = ++buildings.workTicks[building];
  buildings.health[building] = Math.min(
    rule.health,
    buildings.health[building] + gained(work) - gained(work - 1),
  );
}

function climb(world: World, slot: number, building: number): void {
  const { units, buildings } = world;
  buildings.crew[building] = refer(world, unitTarget(slot));
  units.activity[slot] = Activity.manning;
  units.target[slot] = NO_TARGET;
  units.x[slot] = buildings.x[building];
  units.z[slot] = buildings.z[building];
  units.vx[slot] = units.vz[slot] = 0;
}
