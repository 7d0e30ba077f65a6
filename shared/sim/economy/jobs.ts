import { buildingTarget, isBuilding, NO_TARGET, slotOf, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { UNREACHED } from '../../terrain/flow-field.ts';
import { metresFromWall } from '../../terrain/footprints.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { isFinished, tally } from '../lifecycle.ts';
import { finishOrder, giveOrder, hasOrder, startTask } from '../orders.ts';
import { refer, resolve } from '../references.ts';
import { navigationOf, now, type World } from '../world.ts';
import { stepHarvest } from './harvest.ts';
import { isDamaged, MendingJobs } from './mending.ts';

const WORK_REACH_METRES = 1.6;
/** A mender who has been blocked this long works over the shoulders of the others. */
const CROWDED_TICKS = 10;
/** How far a worker who has finished looks for the next wall segment or construction site. */
const NEXT_SITE_METRES = 14;

/** Advances building, repair, manning and harvesting, for units that have reached their job. */
export function stepJobs(world: World): void {
  const { units, buildings, rules } = world;
  let mendingJobs: MendingJobs | undefined;
  const mendNext = (slot: number): void => {
    const task = (mendingJobs ??= new MendingJobs(world)).take(slot);
    if (task) startTask(world, slot, task);
    else finishOrder(world, slot);
  };
  for (let slot = 0; slot < units.alive.length; slot++) {
    const order = units.order[slot];
    if (order === Order.harvest) stepHarvest(world, slot);
    const hasJob = order === Order.work || order === Order.man || order === Order.mend;
    if (!hasJob || units.activity[slot] === Activity.manning || units.stuckTicks[slot] > 0) continue;
    const target = resolve(world, units.orderTarget[slot]);
    if (!isBuilding(target)) {
      if (order === Order.mend) mendNext(slot);
      else finishOrder(world, slot);
      continue;
    }
    const building = slotOf(target);
    const needsCrew =
      !!rules.buildings[buildings.kind[building]].weapon && !resolve(world, buildings.crew[building]);
    const needsWork = !isFinished(world, building) || (order !== Order.man && isDamaged(world, building));
    // A unit that is already working gets a longer reach, so that a push from a neighbour does not interrupt it.
    const isCrowded = order === Order.mend && units.stillTicks[slot] > CROWDED_TICKS;
    const reach = WORK_REACH_METRES + (units.activity[slot] === Activity.working || isCrowded ? 1 : 0);
    if (!needsWork && !(order === Order.man && needsCrew)) {
      if (order === Order.mend) mendNext(slot);
      else findNextJob(world, slot, building);
    } else if (metresFromWall(rules, buildings, building, units.x[slot], units.z[slot]) > reach) {
      units.activity[slot] = Activity.none;
    } else if (needsWork) {
      work(world, slot, building);
    } else if (units.queued[slot] > 0) {
      // Manning a tower never ends, so he does his other jobs first.
      finishOrder(world, slot);
      if (!hasOrder(world, slot, Order.man)) giveOrder(world, slot, { order: Order.man, target }, true);
    } else {
      enterTower(world, slot, building);
    }
  }
}

function work(world: World, slot: number, building: number): void {
  const { units, buildings, rules } = world;
  const rule = rules.buildings[buildings.kind[building]];
  units.activity[slot] = Activity.working;
  units.target[slot] = refer(world, buildingTarget(building));
  if (isFinished(world, building)) {
    if (now(world) % rules.economy.repairTicksPerHealth === 0) buildings.health[building]++;
    return;
  }
  const toGain = rule.health - Math.round(rule.health * rules.economy.siteHealthShare);
  const gained = (ticks: number): number => Math.floor((toGain * ticks) / rule.workTicks);
  const done = ++buildings.workTicks[building];
  buildings.health[building] = Math.min(
    rule.health,
    buildings.health[building] + gained(done) - gained(done - 1),
  );
  if (done === rule.workTicks) tally(world, buildings.seat[building], 'built');
}

/**
 * A worker continues along a wall, building and repairing. With no queued orders, he also takes any nearby construction
 * site.
 */
function findNextJob(world: World, slot: number, last: number): void {
  const { units, buildings, rules } = world;
  const isAtWall = rules.buildings[buildings.kind[last]].wall;
  let next = -1;
  let nearest = NEXT_SITE_METRES;
  for (let other = 0; other < buildings.alive.length; other++) {
    if (!buildings.alive[other]) continue;
    const isOfWall = isAtWall && rules.buildings[buildings.kind[other]].wall;
    const isWanted = isFinished(world, other)
      ? isOfWall && isDamaged(world, other)
      : isOfWall || units.queued[slot] === 0;
    const metres = metresFromWall(rules, buildings, other, units.x[slot], units.z[slot]);
    if (isWanted && metres < nearest && isApproachable(world, slot, other)) [next, nearest] = [other, metres];
  }
  if (next < 0) finishOrder(world, slot);
  else startTask(world, slot, { order: Order.work, target: buildingTarget(next) });
}

/** False for a segment in the middle of a thick wall. */
function isApproachable(world: World, slot: number, building: number): boolean {
  const { units, buildings } = world;
  const field = navigationOf(world).walking[units.team[slot]].flowField(
    cellAt(buildings.x[building], buildings.z[building]),
  );
  return field.costAt(cellAt(units.x[slot], units.z[slot])) !== UNREACHED;
}

export function enterTower(world: World, slot: number, building: number): void {
  const { units, buildings } = world;
  buildings.crew[building] = refer(world, unitTarget(slot));
  units.activity[slot] = Activity.manning;
  units.target[slot] = NO_TARGET;
  units.x[slot] = buildings.x[building];
  units.z[slot] = buildings.z[building];
  units.vx[slot] = units.vz[slot] = 0;
  units.resting[slot] = 1;
}
