import { clamp } from '../../netcode/clamp.ts';
import { length, MAP_METRES, STEPS_PER_METRE, TICK_SECONDS, toSteps } from '../../rules/scale.ts';
import { NO_TARGET, slotOf } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { listOf, resolve } from '../references.ts';
import { now, type World } from '../world.ts';
import { steerUnits } from './steering.ts';

/** Metres a second, gained or lost in one tick. */
const ACCELERATION = 0.8;
/** Near its waypoint, a unit's speed is at most this many times its distance from it. */
const BRAKING = 7;
const MAX_PUSH_METRES = 0.17;
/** The minimum distance from a unit's centre to a wall or a cliff. */
const MARGIN_METRES = 0.45;
const STEP_METRES = 1 / STEPS_PER_METRE;

/** Steers every unit, resolves collisions, and then accelerates and moves every unit. */
export function stepMovement(world: World, navigation: NavigationCache): void {
  navigation.searchBudget.reset();
  navigation.swarm?.update(now(world));
  steerUnits(world, navigation, navigation.collisions.walks);
  navigation.collisions.resolve(navigation.grid);
  moveUnits(world, navigation);
}

/** One loop with its columns in locals, since this runs for every unit in every tick. */
function moveUnits(world: World, { collisions, walking }: NavigationCache): void {
  const { units, rules } = world;
  const { alive, activity, kind, team, order, x, z, vx, vz, wayX, wayZ } = units;
  const { pace, slowTicks, stillTicks, resting } = units;
  const { pushX, pushZ } = collisions;
  const { speeds, hasShield, flies } = rules.derived;
  const { slowedShare } = rules.combat;
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0 || activity[slot] === Activity.manning) continue;
    const walks = collisions.walks[slot] === 1;
    const fromX = x[slot];
    const fromZ = z[slot];
    const speed =
      (pace[slot] > 0 ? pace[slot] : speeds[kind[slot]]) * (slowTicks[slot] > 0 ? slowedShare : 1);

    // Accelerates towards the waypoint. Slowing down near it prevents overshoot.
    const aheadX = wayX[slot] - fromX;
    const aheadZ = wayZ[slot] - fromZ;
    const metres = walks ? length(aheadX, aheadZ) : 0;
    const gain = metres === 0 ? 0 : metres * BRAKING < speed ? BRAKING : speed / metres;
    const changeX = aheadX * gain - vx[slot];
    const changeZ = aheadZ * gain - vz[slot];
    const share = shareWithin(changeX, changeZ, ACCELERATION);
    const speedX = (vx[slot] = Math.fround(vx[slot] + changeX * share));
    const speedZ = (vz[slot] = Math.fround(vz[slot] + changeZ * share));

    // Moves along each axis in turn, so that a unit slides along what it cannot enter.
    const kept = shareWithin(pushX[slot], pushZ[slot], MAX_PUSH_METRES);
    const stepX = speedX * TICK_SECONDS + pushX[slot] * kept;
    const stepZ = speedZ * TICK_SECONDS + pushZ[slot] * kept;
    const pathGrid = walking[team[slot]];
    let toX = Math.fround(fromX + stepX);
    let toZ = Math.fround(fromZ + stepZ);
    if (flies[kind[slot]] === 1 || activity[slot] === Activity.burrowing) {
      toX = clamp(toX, 0, MAP_METRES);
      toZ = clamp(toZ, 0, MAP_METRES);
    } else {
      if (!pathGrid.isFreeAt(stepX > 0 ? toX + MARGIN_METRES : toX - MARGIN_METRES, fromZ)) toX = fromX;
      if (!pathGrid.isFreeAt(toX, stepZ > 0 ? toZ + MARGIN_METRES : toZ - MARGIN_METRES)) toZ = fromZ;
    }
    x[slot] = toX;
    z[slot] = toZ;

    const dx = toX - fromX;
    const dz = toZ - fromZ;
    const hasStepped = Math.abs(dx) + Math.abs(dz) > 2 * STEP_METRES;
    resting[slot] = !hasStepped && toSteps(toX) === toSteps(fromX) && toSteps(toZ) === toSteps(fromZ) ? 1 : 0;

    // A unit that has stopped to fight or work does not count as blocked.
    const isStill = walks
      ? dx * speedX + dz * speedZ <= 0.25 * speed * speed * TICK_SECONDS
      : order[slot] === Order.idle;
    if (isStill) stillTicks[slot] = Math.min(0xffff, stillTicks[slot] + 1);
    else if (walks || order[slot] !== Order.manoeuvre) stillTicks[slot] = 0;
  }
  for (let slot = 0; slot < alive.length; slot++)
    if (hasShield[kind[slot]] === 1 && alive[slot] === 1) face(world, slot, collisions.walks[slot] === 1);
}

/** The factor that limits a vector to a length. */
function shareWithin(x: number, z: number, most: number): number {
  const squared = x * x + z * z;
  return squared > most * most ? most / Math.sqrt(squared) : 1;
}

/** A shield faces as a replica draws it: towards the target, or else in the direction of travel. */
function face(world: World, slot: number, walks: boolean): void {
  const { units } = world;
  const target = resolve(world, units.target[slot]);
  if (target === NO_TARGET && !walks) return;
  const dx = (target ? listOf(world, target).x[slotOf(target)] : units.wayX[slot]) - units.x[slot];
  const dz = (target ? listOf(world, target).z[slotOf(target)] : units.wayZ[slot]) - units.z[slot];
  const metres = length(dx, dz);
  if (metres === 0) return;
  units.faceX[slot] = dx / metres;
  units.faceZ[slot] = dz / metres;
}
