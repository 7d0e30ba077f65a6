import { Stage } from '../../rules/match.ts';
import { length, STEPS_PER_METRE, Team, TICK_SECONDS, toSteps } from '../../rules/scale.ts';
import { NO_TARGET, slotOf } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { listOf, resolve } from '../references.ts';
import type { World } from '../world.ts';
import { steer } from './steering.ts';

/** Metres a second, gained or lost in one tick. */
const ACCELERATION = 0.8;
const MAX_PUSH_METRES = 0.17;
/** The minimum distance from a unit's centre to a wall or a cliff. */
const MARGIN_METRES = 0.45;
const STEP_METRES = 1 / STEPS_PER_METRE;

/** Steers and accelerates every unit, resolves collisions, and then moves every unit. */
export function stepMovement(world: World, navigation: NavigationCache): void {
  const { units } = world;
  const { alive, activity, slowTicks, reelTicks } = units;
  const { collisions } = navigation;
  navigation.searchBudget.reset();
  const isTruce = world.match.stage === Stage.truce;
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0 || activity[slot] === Activity.manning) continue;
    if (slowTicks[slot] > 0) slowTicks[slot]--;
    if (reelTicks[slot] > 0) reelTicks[slot]--;
    const walks = !(isTruce && units.team[slot] === Team.horde) && steer(world, navigation, slot);
    collisions.walks[slot] = walks ? 1 : 0;
    accelerate(world, slot, walks ? speedOf(world, slot) : 0);
  }
  collisions.resolve(navigation.grid);
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 1 && activity[slot] !== Activity.manning) move(world, navigation, slot);
  }
}

const speedOf = ({ units, rules }: World, slot: number): number =>
  (units.pace[slot] > 0 ? units.pace[slot] : rules.derived.speeds[units.kind[slot]]) *
  (units.slowTicks[slot] > 0 ? rules.combat.slowedShare : 1);

function move(world: World, navigation: NavigationCache, slot: number): void {
  const { units, rules } = world;
  const pushX = navigation.collisions.pushX[slot];
  const pushZ = navigation.collisions.pushZ[slot];
  const walks = navigation.collisions.walks[slot] === 1;
  const kept = pushX === 0 && pushZ === 0 ? 0 : Math.min(1, MAX_PUSH_METRES / length(pushX, pushZ));
  const fromX = units.x[slot];
  const fromZ = units.z[slot];
  const vx = units.vx[slot];
  const vz = units.vz[slot];
  slide(world, navigation, slot, vx * TICK_SECONDS + pushX * kept, vz * TICK_SECONDS + pushZ * kept);

  const dx = units.x[slot] - fromX;
  const dz = units.z[slot] - fromZ;
  const hasStepped = Math.abs(dx) + Math.abs(dz) > 2 * STEP_METRES;
  units.resting[slot] =
    !hasStepped && toSteps(fromX + dx) === toSteps(fromX) && toSteps(fromZ + dz) === toSteps(fromZ) ? 1 : 0;
  const speed = speedOf(world, slot);
  // A unit that has stopped to fight or work does not count as blocked.
  const isStill = walks
    ? dx * vx + dz * vz <= 0.25 * speed * speed * TICK_SECONDS
    : units.order[slot] === Order.idle;
  if (isStill) units.stillTicks[slot] = Math.min(0xffff, units.stillTicks[slot] + 1);
  else if (walks || units.order[slot] !== Order.manoeuvre) units.stillTicks[slot] = 0;
  if (rules.units[units.kind[slot]].shield) face(world, slot, walks);
}

function accelerate({ units }: World, slot: number, speed: number): void {
  const dx = units.wayX[slot] - units.x[slot];
  const dz = units.wayZ[slot] - units.z[slot];
  const metres = length(dx, dz);
  // Slowing down near the waypoint prevents overshoot.
  const pace = metres > 0 ? Math.min(speed, metres * 7) / metres : 0;
  const changeX = dx * pace - units.vx[slot];
  const changeZ = dz * pace - units.vz[slot];
  const change = length(changeX, changeZ);
  const share = change > ACCELERATION ? ACCELERATION / change : 1;
  units.vx[slot] += changeX * share;
  units.vz[slot] += changeZ * share;
}

/** Moves along each axis in turn, so that a unit slides along what it cannot enter. */
function slide({ units }: World, navigation: NavigationCache, slot: number, dx: number, dz: number): void {
  const pathGrid = navigation.walking[units.team[slot]];
  const x = Math.fround(units.x[slot] + dx);
  if (dx !== 0 && pathGrid.isFreeAt(dx > 0 ? x + MARGIN_METRES : x - MARGIN_METRES, units.z[slot]))
    units.x[slot] = x;
  const z = Math.fround(units.z[slot] + dz);
  if (dz !== 0 && pathGrid.isFreeAt(units.x[slot], dz > 0 ? z + MARGIN_METRES : z - MARGIN_METRES))
    units.z[slot] = z;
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
