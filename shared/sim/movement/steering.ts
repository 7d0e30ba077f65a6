import { randomAt } from '../../netcode/random.ts';
import { Stage } from '../../rules/match.ts';
import { length, Team, ticks } from '../../rules/scale.ts';
import { buildingTarget, isBuilding, NO_TARGET, slotOf, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { UNREACHED, type FlowField } from '../../terrain/flow-field.ts';
import { cellAt, cellX, cellZ } from '../../terrain/mesh.ts';
import { isInReach, metresTo } from '../combat/targeting.ts';
import { CHASE_SQUARE_METRES, type NavigationCache } from '../navigation-cache.ts';
import { finishOrder, setGoal } from '../orders.ts';
import { listOf, refer, resolve } from '../references.ts';
import { now, type World } from '../world.ts';
import { raidTarget } from './raiding.ts';

const PLAN_EVERY_TICKS = 10;
const RAID_REVIEW_TICKS = 60;
const ARRIVED_METRES = 0.05;
const WAYPOINT_METRES = 0.3;
/** With another order queued, a goal counts as reached at this distance, so that the unit does not stop. */
const PASSED_METRES = 1.5;
/** Beyond this distance, units use the flow field without checking for a straight path. */
const STRAIGHT_METRES = 40;
const LOOK_AHEAD_CELLS = 6;
/** A unit that has made no progress for this long may be stuck on a corner, and follows the flow field cell by cell. */
const STUCK_TICKS = 8;
/**
 * A raider keeps up to `FAN_METRES` to one side of the best path, until it is within `FAN_UNTIL_METRES` of its target.
 */
const FAN_METRES = 5;
const FAN_UNTIL_METRES = 14;
/**
 * A unit that is blocked for `SETTLE_TICKS` within `SETTLE_METRES` of its goal stops there. Farther away, it keeps
 * trying.
 */
const SETTLE_TICKS = ticks(0.7);
const SETTLE_METRES = 4;

/** Sets `walks` for each unit that is on its feet. */
export function steerUnits(world: World, navigation: NavigationCache, walks: Uint8Array): void {
  const { alive, activity, team, order, stuckTicks, reelTicks, stillTicks } = world.units;
  const { x, z, wayX, wayZ, goalX, goalZ } = world.units;
  const isTruce = world.match.stage === Stage.truce;
  const tick = now(world);
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0 || activity[slot] === Activity.manning) continue;
    reelTicks[slot] -= +(reelTicks[slot] > 0);
    const isHeld = stuckTicks[slot] > 0 || (isTruce && team[slot] === Team.horde);
    // Most marchers have nothing to decide in most ticks.
    const walksOn =
      (order[slot] === Order.manoeuvre || order[slot] === Order.move) &&
      activity[slot] === Activity.none &&
      (tick + slot) % PLAN_EVERY_TICKS !== 0 &&
      stillTicks[slot] <= SETTLE_TICKS &&
      Math.abs(wayX[slot] - x[slot]) + Math.abs(wayZ[slot] - z[slot]) > 1.5 * WAYPOINT_METRES &&
      Math.abs(goalX[slot] - x[slot]) + Math.abs(goalZ[slot] - z[slot]) > 1.5 * PASSED_METRES;
    walks[slot] = !isHeld && (walksOn || steer(world, navigation, slot)) ? 1 : 0;
  }
}

/** Decides whether a unit walks in this tick, and updates its waypoint if it does. */
function steer(world: World, navigation: NavigationCache, slot: number): boolean {
  const { units } = world;
  const order = units.order[slot];
  if (order === Order.swarm)
    return (
      units.passive[slot] === 0 &&
      units.activity[slot] === Activity.none &&
      followSwarm(world, navigation, slot)
    );
  if (order === Order.raid && crossesAnyGround(world, slot)) return raidStraight(world, navigation, slot);
  if (order === Order.hold || units.activity[slot] !== Activity.none)
    return units.activity[slot] === Activity.charging;
  const isPlanTick = (now(world) + slot) % PLAN_EVERY_TICKS === 0;

  const fights =
    order === Order.idle || order === Order.attack || order === Order.attackMove || order === Order.raid;
  const engaged = fights ? resolve(world, units.target[slot]) : NO_TARGET;
  // A unit that is attacking a wall still replans periodically, in case a path has opened.
  if (engaged !== NO_TARGET && !(isPlanTick && units.target[slot] === units.breach[slot])) {
    return closeIn(world, navigation, slot, engaged);
  }
  if (order === Order.idle) return false;

  const plans =
    isPlanTick ||
    length(units.wayX[slot] - units.x[slot], units.wayZ[slot] - units.z[slot]) < WAYPOINT_METRES;
  const hasTarget =
    order === Order.attack ||
    order === Order.raid ||
    order === Order.work ||
    order === Order.man ||
    order === Order.charge;
  return hasTarget ? pursue(world, navigation, slot, plans) : march(world, navigation, slot, plans);
}

const crossesAnyGround = ({ units, rules }: World, slot: number): boolean =>
  units.activity[slot] === Activity.burrowing || rules.derived.flies[units.kind[slot]] === 1;

/** A raider in the air or underground needs no path. */
function raidStraight(world: World, navigation: NavigationCache, slot: number): boolean {
  const { units } = world;
  if ((now(world) + slot) % PLAN_EVERY_TICKS === 0)
    units.orderTarget[slot] = refer(world, raidTarget(world, slot));
  const target = resolve(world, units.target[slot]) || resolve(world, units.orderTarget[slot]);
  return target !== NO_TARGET && units.passive[slot] === 0 && closeIn(world, navigation, slot, target);
}

function followSwarm(world: World, navigation: NavigationCache, slot: number): boolean {
  const { units } = world;
  const target = units.target[slot];
  if (target !== NO_TARGET && target !== units.breach[slot] && resolve(world, target) !== NO_TARGET) {
    units.pace[slot] = 0;
    return closeIn(world, navigation, slot, resolve(world, target));
  }
  if (navigation.swarm && (now(world) + slot) % PLAN_EVERY_TICKS === 0) {
    const building = navigation.swarm.plan(slot, resolve(world, units.breach[slot]) !== NO_TARGET);
    units.target[slot] = units.breach[slot] = refer(world, building);
  }
  return units.pace[slot] > 0;
}

/** A ranged unit stands still to attack. A melee unit walks straight to its enemy. */
function closeIn(world: World, navigation: NavigationCache, slot: number, enemy: number): boolean {
  const { units, rules } = world;
  const { weapon } = rules.units[units.kind[slot]];
  if (weapon?.type !== 'blow' || isInReach(world, navigation, unitTarget(slot), weapon, enemy)) return false;
  units.wayX[slot] = listOf(world, enemy).x[slotOf(enemy)];
  units.wayZ[slot] = listOf(world, enemy).z[slotOf(enemy)];
  return true;
}

function march(world: World, navigation: NavigationCache, slot: number, plans: boolean): boolean {
  const { units } = world;
  const order = units.order[slot];
  const metres = length(units.goalX[slot] - units.x[slot], units.goalZ[slot] - units.z[slot]);
  const isThere = metres < (units.queued[slot] > 0 ? PASSED_METRES : ARRIVED_METRES);
  if (
    order !== Order.harvest &&
    order !== Order.mend &&
    (isThere || (metres < SETTLE_METRES && units.stillTicks[slot] > SETTLE_TICKS))
  ) {
    if (order !== Order.manoeuvre) finishOrder(world, slot);
    return false;
  }
  if (plans && !planPath(world, navigation, slot, NO_TARGET)) {
    const here = { x: units.x[slot], z: units.z[slot] };
    const { x, z } = navigation.walking[units.team[slot]].nearestFree(
      units.goalX[slot],
      units.goalZ[slot],
      here,
    );
    setGoal(world, slot, x, z, cellAt(x, z));
  }
  return true;
}

function pursue(world: World, navigation: NavigationCache, slot: number, plans: boolean): boolean {
  const { units } = world;
  const isRaid = units.order[slot] === Order.raid;
  let target = resolve(world, units.orderTarget[slot]);
  if (isRaid && (now(world) + slot) % (target === NO_TARGET ? PLAN_EVERY_TICKS : RAID_REVIEW_TICKS) === 0) {
    units.orderTarget[slot] = refer(world, (target = raidTarget(world, slot)));
  }
  const isGone = target === NO_TARGET || metresTo(world, target, 0, 0) === Infinity;
  if (!isGone && (!plans || chase(world, navigation, slot, target))) return true;
  if (isRaid) units.orderTarget[slot] = NO_TARGET;
  else finishOrder(world, slot);
  return false;
}

function chase(world: World, navigation: NavigationCache, slot: number, target: number): boolean {
  const x = listOf(world, target).x[slotOf(target)];
  const z = listOf(world, target).z[slotOf(target)];
  const isFar = length(x - world.units.x[slot], z - world.units.z[slot]) > 2 * CHASE_SQUARE_METRES;
  setGoal(
    world,
    slot,
    x,
    z,
    isFar && !isBuilding(target) ? navigation.cellToward(Team.horde, x, z) : cellAt(x, z),
  );
  return planPath(world, navigation, slot, target);
}

/**
 * Sets the waypoint: the goal if the line to it is clear, or else the farthest visible cell along the flow field. False
 * if there is no path.
 */
function planPath(world: World, navigation: NavigationCache, slot: number, target: number): boolean {
  const { units } = world;
  const x = units.x[slot];
  const z = units.z[slot];
  const team = units.team[slot];
  const goalX = units.goalX[slot];
  const goalZ = units.goalZ[slot];
  const metres = length(goalX - x, goalZ - z);
  const isStuck = units.stillTicks[slot] > STUCK_TICKS && metres > SETTLE_METRES;
  const isStraight =
    !isStuck && metres <= STRAIGHT_METRES && navigation.isClearWalk(team, x, z, goalX, goalZ, target);
  // Over its seat's budget, a unit keeps its old waypoint, and plans again when it is there.
  if (!isStraight && !navigation.searchBudget.allows(units.seat[slot], units.goalCell[slot])) return true;
  units.wayX[slot] = goalX;
  units.wayZ[slot] = goalZ;
  if (units.target[slot] === units.breach[slot]) units.target[slot] = NO_TARGET;
  units.breach[slot] = NO_TARGET;
  if (isStraight) return true;

  const order = units.order[slot];
  const breaksIn = team === Team.horde && order !== Order.move && order !== Order.manoeuvre;
  const pathGrid = breaksIn ? navigation.breaching : navigation.walking[team];
  const field = pathGrid.flowField(units.goalCell[slot]);
  let cell = cellAt(x, z);
  if (field.costAt(cell) === UNREACHED) return false;
  if (order === Order.raid && !isStuck && metres > FAN_UNTIL_METRES && fanOut(world, navigation, slot, field))
    return true;
  for (let step = 0; step < (isStuck ? 1 : LOOK_AHEAD_CELLS); step++) {
    const next = field.next(cell);
    if (next === cell || (step > 0 && !navigation.isClearWalk(team, x, z, cellX(next), cellZ(next)))) break;
    cell = next;
    units.wayX[slot] = cellX(cell);
    units.wayZ[slot] = cellZ(cell);
    if (pathGrid.penalties[cell] === 0) continue;
    if (breaksIn && navigation.footprints[cell] >= 0) {
      units.target[slot] = units.breach[slot] = refer(world, buildingTarget(navigation.footprints[cell]));
    }
    break;
  }
  return true;
}

/**
 * A shared flow field would put a whole wave in single file, so where there is room each unit follows it at an offset.
 */
function fanOut({ units }: World, navigation: NavigationCache, slot: number, field: FlowField): boolean {
  const team = units.team[slot];
  const offX = (randomAt(slot, 0) * 2 - 1) * FAN_METRES;
  const offZ = (randomAt(slot, 1) * 2 - 1) * FAN_METRES;
  const [x, z] = [units.x[slot], units.z[slot]];
  const here = field.costAt(cellAt(x, z));
  let cell = navigation.isClearWalk(team, x, z, x - offX, z - offZ)
    ? cellAt(x - offX, z - offZ)
    : cellAt(x, z);
  for (let step = 0; step < LOOK_AHEAD_CELLS; step++) cell = field.next(cell);
  const [wayX, wayZ] = [cellX(cell) + offX, cellZ(cell) + offZ];
  if (
    !navigation.isClearWalk(team, x, z, wayX, wayZ) ||
    field.costAt(cellAt(wayX, wayZ)) > here - LOOK_AHEAD_CELLS
  )
    return false;
  units.wayX[slot] = wayX;
  units.wayZ[slot] = wayZ;
  return true;
}
