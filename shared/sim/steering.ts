import { length, ticks } from '../rules/scale.ts';
import { isBuilding, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { cellAt, cellX, cellZ } from '../terrain/mesh.ts';
import { reachOf } from './combat.ts';
import { downhill } from './flow-field.ts';
import type { Land } from './land.ts';
import { giveOrder, setGoal } from './orders.ts';
import { listOf, resolve } from './references.ts';
import { metresTo } from './targeting.ts';
import { now, Order, type World } from './world.ts';

const PLAN_EVERY_TICKS = 10;
const ARRIVED_METRES = 0.05;
/** Beyond this, nobody checks for a straight way: the flow field knows better. */
const STRAIGHT_METRES = 40;
const LOOK_AHEAD_CELLS = 6;
/** Chasers share the flow field of a coarse square around their quarry. */
const CHASE_SQUARE_METRES = 8;
/** Held up for this long, this near to its place, a unit stays where it is. */
const SETTLE_TICKS = ticks(0.7);
const SETTLE_METRES = 4;

/** Decides whether a unit walks in this tick, and keeps its waypoint fresh if it does. */
export function steer(world: World, land: Land, slot: number): boolean {
  const { units } = world;
  const order = units.order[slot];
  if (order === Order.idle || units.activity[slot] !== Activity.none) return false;
  const x = units.x[slot];
  const z = units.z[slot];
  const plans =
    (now(world) + slot) % PLAN_EVERY_TICKS === 0 || length(units.wayX[slot] - x, units.wayZ[slot] - z) < 0.3;

  if (order === Order.move || order === Order.manoeuvre) {
    const metres = length(units.goalX[slot] - x, units.goalZ[slot] - z);
    if (metres < ARRIVED_METRES || (metres < SETTLE_METRES && units.stillTicks[slot] > SETTLE_TICKS)) {
      if (order === Order.move) giveOrder(world, slot, Order.idle);
      return false;
    }
    if (plans) planWay(world, land, slot, -1);
    return true;
  }

  const engaged = resolve(world, units.target[slot]);
  const quarry =
    order === Order.raid && engaged !== NO_TARGET ? engaged : resolve(world, units.orderTarget[slot]);
  if (quarry === NO_TARGET || metresTo(world, quarry, x, z) === Infinity) {
    if (order !== Order.raid) giveOrder(world, slot, Order.idle);
    return false;
  }
  const fights = order === Order.attack || order === Order.raid;
  if (fights && engaged === quarry && metresTo(world, quarry, x, z) <= reachOf(units.kind[slot]) * 0.9)
    return false;
  if (plans) chase(world, land, slot, quarry);
  return true;
}

function chase(world: World, land: Land, slot: number, quarry: number): void {
  const x = listOf(world, quarry).x[slotOf(quarry)];
  const z = listOf(world, quarry).z[slotOf(quarry)];
  const coarse = (metres: number): number =>
    (Math.floor(metres / CHASE_SQUARE_METRES) + 0.5) * CHASE_SQUARE_METRES;
  const shares = !isBuilding(quarry) && land.isClearWalk(x, z, coarse(x), coarse(z));
  setGoal(world, slot, x, z, shares ? cellAt(coarse(x), coarse(z)) : cellAt(x, z));
  planWay(world, land, slot, isBuilding(quarry) ? slotOf(quarry) : -1);
}

/** Straight to the goal if it can; else to the farthest cell in sight along the flow field. */
function planWay({ units }: World, land: Land, slot: number, goalBuilding: number): void {
  const x = units.x[slot];
  const z = units.z[slot];
  let wayX = units.goalX[slot];
  let wayZ = units.goalZ[slot];
  if (length(wayX - x, wayZ - z) > STRAIGHT_METRES || !land.isClearWalk(x, z, wayX, wayZ, goalBuilding)) {
    const costs = land.flowField(units.goalCell[slot]);
    let cell = cellAt(x, z);
    for (let step = 0; step < LOOK_AHEAD_CELLS; step++) {
      const next = downhill(land, costs, cell);
      if (next === cell || (step > 0 && !land.isClearWalk(x, z, cellX(next), cellZ(next)))) break;
      cell = next;
      wayX = cellX(cell);
      wayZ = cellZ(cell);
    }
  }
  units.wayX[slot] = wayX;
  units.wayZ[slot] = wayZ;
}
