import { startsLow } from '../rules/projectiles.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, TICK_SECONDS } from '../rules/scale.ts';
import { heightAt, type Terrain } from './mesh.ts';

/** A launch's coordinates are integers. These are their steps per metre. */
export const ORIGIN_STEPS = 4;
export const AIM_STEPS = 2;
export const LIFT_STEPS = 8;

/**
 * All that is ever sent of a projectile, already quantised for the wire. Its velocity is given as the point that it
 * will pass through, which takes far fewer bits than three components would.
 */
export interface Launch {
  kind: number;
  team: number;
  /** In ticks of play, which stop during a pause. It first moves in the tick after. */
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

export function flightTicks(rules: Ruleset, kind: number, metres: number): number {
  const { minFlightTicks, groundSpeed, lifeTicks } = rules.projectiles[kind];
  return Math.min(lifeTicks - 1, Math.max(minFlightTicks, Math.round(metres / groundSpeed / TICK_SECONDS)));
}

/** The velocity and origin of a launch. They are written into `start`. */
export function startOf(rules: Ruleset, terrain: Terrain, launch: Launch, start: Start): Start {
  const { carry, drop } = rules.derived.arcs[launch.kind];
  const aimX = launch.aimX / AIM_STEPS;
  const aimZ = launch.aimZ / AIM_STEPS;
  start.x = launch.x / ORIGIN_STEPS;
  start.z = launch.z / ORIGIN_STEPS;
  start.y = heightAt(terrain, start.x, start.z) + launch.lift / LIFT_STEPS;
  const ticks = (start.ticks = flightTicks(rules, launch.kind, length(aimX - start.x, aimZ - start.z)));
  const aimY = heightAt(terrain, aimX, aimZ) + launch.aimLift / LIFT_STEPS;
  start.vx = (aimX - start.x) / carry[ticks];
  start.vy = startsLow(rules.projectiles[launch.kind]) ? 0 : (aimY - start.y + drop[ticks]) / carry[ticks];
  start.vz = (aimZ - start.z) / carry[ticks];
  return start;
}

/**
 * The `lift` at which a thrower of a given height releases. `aimLift` is the one at which a target of a given height is
 * aimed at.
 */
export const throwLift = (rules: Ruleset, kind: number, heightMetres: number, isTower: boolean): number =>
  Math.round((startsLow(rules.projectiles[kind]) ? 0.6 : heightMetres + Number(isTower)) * LIFT_STEPS);
export const aimLift = (heightMetres: number): number => Math.round(heightMetres * 0.45 * LIFT_STEPS);
