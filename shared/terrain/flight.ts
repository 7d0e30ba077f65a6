import { PROJECTILES } from '../rules/projectiles.ts';
import { clamp, length, MAP_METRES, TICK_SECONDS, toMetres } from '../rules/scale.ts';
import { castDown, heightAt, WATER_LEVEL, type GroundHit, type Terrain } from './mesh.ts';

export const PROJECTILE_SLOTS = 1024;
export const LIFT_STEPS_PER_METRE = 8;
export const SPEED_STEPS = 32;
/** Each part of a launch's velocity is a signed integer of this many bits: up to 64 m/s. */
export const SPEED_BITS = 12;

const FALL_PER_TICK = 9.81 * TICK_SECONDS;
const MAX_SPEED_STEPS = (1 << (SPEED_BITS - 1)) - 1;
/** A projectile on the ground that is slower than this, in metres a second, has stopped. */
const REST_SPEED = 1.5;

/** All that is ever sent of a projectile. Every number is already rounded, as the wire has it. */
export interface Launch {
  kind: number;
  team: number;
  /** In ticks of play, which stand still during a pause. It first moves in the tick after. */
  tick: number;
  x: number;
  z: number;
  /** The origin's height above the ground. */
  lift: number;
  vx: number;
  vy: number;
  vz: number;
}

export interface Flights {
  alive: Uint8Array;
  kind: Uint8Array;
  team: Uint8Array;
  age: Uint16Array;
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  vz: Float32Array;
}

const originY = (terrain: Terrain, launch: Pick<Launch, 'x' | 'z' | 'lift'>): number =>
  heightAt(terrain, toMetres(launch.x), toMetres(launch.z)) + launch.lift / LIFT_STEPS_PER_METRE;

export function beginFlight(terrain: Terrain, flights: Flights, slot: number, launch: Launch): void {
  flights.alive[slot] = 1;
  flights.kind[slot] = launch.kind;
  flights.team[slot] = launch.team;
  flights.age[slot] = 0;
  flights.x[slot] = toMetres(launch.x);
  flights.y[slot] = originY(terrain, launch);
  flights.z[slot] = toMetres(launch.z);
  flights.vx[slot] = launch.vx / SPEED_STEPS;
  flights.vy[slot] = launch.vy / SPEED_STEPS;
  flights.vz[slot] = launch.vz / SPEED_STEPS;
}

const ground: GroundHit = { y: 0, slopeX: 0, slopeZ: 0 };

/**
 * Moves one projectile on by one tick, and says whether it flies on. The master and every replica
 * call this with the same launch, which is why a launch is all that needs sending.
 */
export function fly(terrain: Terrain, flights: Flights, slot: number): boolean {
  const rule = PROJECTILES[flights.kind[slot]];
  let vx = flights.vx[slot] * (1 - rule.drag);
  let vy = flights.vy[slot] * (1 - rule.drag) - FALL_PER_TICK;
  let vz = flights.vz[slot] * (1 - rule.drag);
  const x = flights.x[slot] + vx * TICK_SECONDS;
  const z = flights.z[slot] + vz * TICK_SECONDS;
  let y = flights.y[slot] + vy * TICK_SECONDS;
  let flying = ++flights.age[slot] < rule.lifeTicks && x > 0 && z > 0 && x < MAP_METRES && z < MAP_METRES;

  const { y: groundY, slopeX, slopeZ } = castDown(terrain, x, z, ground);
  if (y < WATER_LEVEL) flying = false;
  if (y <= groundY + rule.radiusMetres) {
    y = groundY + rule.radiusMetres;
    // Only the speed into the slope is turned back. What runs along it stays, so things roll downhill.
    const into = Math.min(0, (vy - vx * slopeX - vz * slopeZ) / (1 + slopeX * slopeX + slopeZ * slopeZ));
    const kick = -into * (1 + rule.bounce);
    vx = (vx - kick * slopeX) * (1 - rule.friction);
    vy = (vy + kick) * (1 - rule.friction);
    vz = (vz - kick * slopeZ) * (1 - rule.friction);
    if (rule.bounce === 0 || vx * vx + vy * vy + vz * vz < REST_SPEED * REST_SPEED) flying = false;
  }
  flights.x[slot] = x;
  flights.y[slot] = y;
  flights.z[slot] = z;
  flights.vx[slot] = vx;
  flights.vy[slot] = vy;
  flights.vz[slot] = vz;
  return flying;
}

export function flightTicks(kind: number, metres: number): number {
  const rule = PROJECTILES[kind];
  return Math.max(rule.minFlightTicks, Math.round(metres / rule.groundSpeed / TICK_SECONDS));
}

/** The launch from `origin` that passes through (x, y, z), or null if a hill is in the way. */
export function aim(
  terrain: Terrain,
  origin: Omit<Launch, 'vx' | 'vy' | 'vz'>,
  x: number,
  y: number,
  z: number,
): Launch | null {
  const fromX = toMetres(origin.x);
  const fromY = originY(terrain, origin);
  const fromZ = toMetres(origin.z);
  const duration = flightTicks(origin.kind, length(x - fromX, z - fromZ));
  const { carry, drop } = ARCS[origin.kind];
  if (duration >= carry.length) return null;
  const vx = (x - fromX) / carry[duration];
  const vy = (y - fromY + drop[duration]) / carry[duration];
  const vz = (z - fromZ) / carry[duration];
  for (let tick = 2; tick < duration; tick += 3) {
    const below = heightAt(terrain, fromX + vx * carry[tick], fromZ + vz * carry[tick]);
    if (fromY + vy * carry[tick] - drop[tick] < below) return null;
  }
  const round = (speed: number): number =>
    clamp(Math.round(speed * SPEED_STEPS), -MAX_SPEED_STEPS, MAX_SPEED_STEPS) | 0;
  return { ...origin, vx: round(vx), vy: round(vy), vz: round(vz) };
}

/** Free flight is linear in its velocity: after n ticks it has gone `velocity * carry[n]`, less `drop[n]` in height. */
const ARCS = PROJECTILES.map(({ drag, lifeTicks }) => {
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
