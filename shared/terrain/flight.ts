import { FALL_PER_TICK } from '../rules/derived.ts';
import { ProjectileKind } from '../rules/projectiles.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, MAP_METRES, TICK_SECONDS } from '../rules/scale.ts';
import { startOf, type Launch } from './launch.ts';
import { castDown, cellAt, WATER_LEVEL } from './mesh.ts';
import { cellBetween, type Flights, type StaticObstacles } from './obstacles.ts';

export const MIN_PROJECTILE_SLOTS = 1024;

/** The number of projectile slots for a register of a given size. */
export const projectileSlots = (registerSlots: number): number =>
  Math.min(4096, Math.max(MIN_PROJECTILE_SLOTS, 2 * registerSlots));

/** A projectile on the ground that is slower than this, in metres a second, has stopped. */
const REST_SPEED = 1.5;
/** How far each shard veers from its stone's course, in metres a metre. One more goes straight on. */
const SHARD_SLOPES = [-0.3, -0.15, 0.15, 0.3];

export function beginFlight(
  { rules, terrain, scratch }: StaticObstacles,
  flights: Flights,
  slot: number,
  launch: Launch,
): void {
  const start = startOf(rules, terrain, launch, scratch.start);
  flights.alive[slot] = 1;
  flights.kind[slot] = launch.kind;
  flights.team[slot] = launch.team;
  flights.age[slot] = 0;
  flights.x[slot] = start.x;
  flights.y[slot] = start.y;
  flights.z[slot] = start.z;
  flights.vx[slot] = start.vx;
  flights.vy[slot] = start.vy;
  flights.vz[slot] = start.vz;
}

/** Turns a projectile into a fan of shards, and returns the slots of the new ones. Replicas do the same, unasked. */
export function split(flights: Flights, slot: number): number[] {
  const { vx, vz } = flights;
  flights.kind[slot] = ProjectileKind.shard;
  return SHARD_SLOPES.flatMap((slope) => {
    const shard = flights.alive.indexOf(0);
    if (shard < 0) return [];
    for (const name of ['alive', 'kind', 'team', 'age', 'x', 'y', 'z', 'vy'] as const)
      flights[name][shard] = flights[name][slot];
    [vx[shard], vz[shard]] = [vx[slot] - vz[slot] * slope, vz[slot] + vx[slot] * slope];
    return shard;
  });
}

const keptOnIce = ({ ground: { ice } }: Ruleset, speedShare: number): number =>
  speedShare < ice.maxShare ? 1 + ice.gain : 1;

/**
 * Advances one projectile by one tick, and returns whether it is still in flight. The master and every replica call
 * this with the same launch, which is why a launch is all that needs sending.
 */
export function fly(
  { rules, terrain, footprints, scratch }: StaticObstacles,
  flights: Flights,
  slot: number,
): boolean {
  const rule = rules.projectiles[flights.kind[slot]];
  const fromX = (scratch.from.x = flights.x[slot]);
  const fromZ = (scratch.from.z = flights.z[slot]);
  let vx = flights.vx[slot] * (1 - rule.drag);
  let vy = flights.vy[slot] * (1 - rule.drag) - FALL_PER_TICK;
  let vz = flights.vz[slot] * (1 - rule.drag);
  let x = fromX + vx * TICK_SECONDS;
  let z = fromZ + vz * TICK_SECONDS;
  let y = flights.y[slot] + vy * TICK_SECONDS;

  // A stone starts inside its chute, so it rebounds only from a building that it enters from outside.
  if (
    rule.slides &&
    !(rule.hops && flights.age[slot] < rule.minFlightTicks) &&
    footprints[cellAt(fromX, fromZ)] < 0
  ) {
    const between = cellBetween(fromX, fromZ, x, z);
    const met = footprints[between] >= 0 ? between : cellAt(x, z);
    if (footprints[met] >= 0) {
      const cameAlongX = met === between ? met === cellAt(x, fromZ) : between === cellAt(fromX, z);
      vx *= cameAlongX ? -rule.rebound : rule.rebound;
      vz *= cameAlongX ? rule.rebound : -rule.rebound;
      x = fromX;
      z = fromZ;
    }
  }

  let flying = ++flights.age[slot] < rule.lifeTicks && x > 0 && z > 0 && x < MAP_METRES && z < MAP_METRES;
  const { y: groundY, slopeX, slopeZ } = castDown(terrain, x, z, scratch.ground);
  if (y < WATER_LEVEL) flying = false;
  if (y <= groundY + rule.radiusMetres) {
    y = groundY + rule.radiusMetres;
    // Only the velocity normal to the slope is reflected. The tangential part is kept, so projectiles roll downhill.
    const into = Math.min(0, (vy - vx * slopeX - vz * slopeZ) / (1 + slopeX * slopeX + slopeZ * slopeZ));
    const kick = -into * (1 + rule.bounce);
    const isOnIce = rule.slides && terrain.ice[cellAt(x, z)] === 1;
    const kept = isOnIce ? keptOnIce(rules, length(vx, vz) / rule.groundSpeed) : 1 - rule.friction;
    vx = (vx - kick * slopeX) * kept;
    vy = (vy + kick) * kept;
    vz = (vz - kick * slopeZ) * kept;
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
