import { PROJECTILES } from '../rules/projectiles.ts';
import { length, TICK_SECONDS } from '../rules/scale.ts';
import { heightAt, type Terrain } from './mesh.ts';

/** A launch's numbers are whole, in steps of these fractions of a metre. */
export const ORIGIN_STEPS = 4;
export const AIM_STEPS = 2;
export const LIFT_STEPS = 8;

export const FALL_PER_TICK = 9.81 * TICK_SECONDS;

/**
 * All that is ever sent of a projectile, already rounded as the wire has it. Its velocity is given as
 * the point that it will pass through, which takes far fewer bits than three components would.
 */
export interface Launch {
  kind: number;
  team: number;
  /** In ticks of play, which stand still during a pause. It first moves in the tick after. */
  tick: number;
  /** The unit or tower, as a target. The flight does not depend on it. */
  thrower: number;
  x: number;
  z: number;
  /** Heights are above the ground. */
  lift: number;
  aimX: number;
  aimZ: number;
  aimLift: number;
}

/** Where a flight begins, in metres, and how fast, in metres a second. It reaches its aim after `ticks`. */
export interface Start {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  ticks: number;
}

/** Free flight is linear in its velocity: after n ticks it has gone `velocity * carry[n]`, less `drop[n]` in height. */
export const ARCS = PROJECTILES.map(({ drag, lifeTicks }) => {
  const carry = [0];
  const drop = [0];
  for (let tick = 1, kept = 1, falling = 0; tick < lifeTicks; tick++) {
    kept *= 1 - drag;
    falling = falling * (1 - drag) + FALL_PER_TICK;
    carry.push(carry[tick - 1] + kept * TICK_SECONDS);
    drop.push(drop[tick - 1] + falling * TICK_SECONDS);
  }
  return { carry, drop };
});

export function flightTicks(kind: number, metres: number): number {
  const { minFlightTicks, groundSpeed, lifeTicks } = PROJECTILES[kind];
  return Math.min(lifeTicks - 1, Math.max(minFlightTicks, Math.round(metres / groundSpeed / TICK_SECONDS)));
}

const start: Start = { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, ticks: 0 };

/** The velocity that a launch stands for. The answer is always the same object. */
export function startOf(terrain: Terrain, launch: Launch): Start {
  const { carry, drop } = ARCS[launch.kind];
  const aimX = launch.aimX / AIM_STEPS;
  const aimZ = launch.aimZ / AIM_STEPS;
  start.x = launch.x / ORIGIN_STEPS;
  start.z = launch.z / ORIGIN_STEPS;
  start.y = heightAt(terrain, start.x, start.z) + launch.lift / LIFT_STEPS;
  const ticks = (start.ticks = flightTicks(launch.kind, length(aimX - start.x, aimZ - start.z)));
  const aimY = heightAt(terrain, aimX, aimZ) + launch.aimLift / LIFT_STEPS;
  start.vx = (aimX - start.x) / carry[ticks];
  start.vy = PROJECTILES[launch.kind].slides ? 0 : (aimY - start.y + drop[ticks]) / carry[ticks];
  start.vz = (aimZ - start.z) / carry[ticks];
  return start;
}

/** The `lift` from which a thrower of some height lets go, and the one at which it is aimed at. */
export const throwLift = (kind: number, heightMetres: number, isTower: boolean): number =>
  Math.round((PROJECTILES[kind].slides ? 0.6 : heightMetres + Number(isTower)) * LIFT_STEPS);
export const aimLift = (heightMetres: number): number => Math.round(heightMetres * 0.45 * LIFT_STEPS);
