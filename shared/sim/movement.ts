import { length, TICK_SECONDS } from '../rules/scale.ts';
import { Activity, MAX_UNIT_RADIUS, UNITS } from '../rules/units.ts';
import { landOf, type Land } from './land.ts';
import { steer } from './steering.ts';
import type { World } from './world.ts';

/** Metres a second, gained or lost in one tick. */
const ACCELERATION = 0.8;
/** Overlap below this is let be, which is what lets a crowd come to rest. */
const SLACK_METRES = 0.04;
const MAX_PUSH_METRES = 0.12;

const push = { x: 0, z: 0 };

export function stepMovement(world: World): void {
  const { units } = world;
  const land = landOf(world);
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.activity[slot] === Activity.manning) continue;
    const walks = steer(world, land, slot);
    accelerate(world, slot, walks);
    separate(world, land, slot, walks);

    const fromX = units.x[slot];
    const fromZ = units.z[slot];
    slide(world, land, slot, units.vx[slot] * TICK_SECONDS + push.x, units.vz[slot] * TICK_SECONDS + push.z);
    const gained = (units.x[slot] - fromX) * units.vx[slot] + (units.z[slot] - fromZ) * units.vz[slot];
    const speed = UNITS[units.kind[slot]].speed;
    const getsOn = walks && gained > 0.25 * speed * speed * TICK_SECONDS;
    units.stillTicks[slot] = getsOn ? 0 : Math.min(0xffff, units.stillTicks[slot] + 1);
  }
}

function accelerate({ units }: World, slot: number, walks: boolean): void {
  const dx = units.wayX[slot] - units.x[slot];
  const dz = units.wayZ[slot] - units.z[slot];
  const metres = length(dx, dz);
  // Slowing over the last stride lands a unit on its spot instead of beyond it.
  const pace = walks && metres > 0 ? Math.min(UNITS[units.kind[slot]].speed, metres * 7) / metres : 0;
  const changeX = dx * pace - units.vx[slot];
  const changeZ = dz * pace - units.vz[slot];
  const change = length(changeX, changeZ);
  const share = change > ACCELERATION ? ACCELERATION / change : 1;
  units.vx[slot] += changeX * share;
  units.vz[slot] += changeZ * share;
}

/** Sets `push` to the nudge that takes a unit out of its neighbours. One who stands gives way more. */
function separate({ units }: World, { grid }: Land, slot: number, walks: boolean): void {
  const x = units.x[slot];
  const z = units.z[slot];
  const radius = UNITS[units.kind[slot]].radiusMetres;
  push.x = push.z = 0;
  for (let index = grid.near(x, z, radius + MAX_UNIT_RADIUS) - 1; index >= 0; index--) {
    const other = grid.found[index];
    if (other === slot || !units.alive[other]) continue;
    const otherRadius = UNITS[units.kind[other]].radiusMetres;
    const apart = radius + otherRadius;
    let dx = x - units.x[other];
    let dz = z - units.z[other];
    if (dx * dx + dz * dz >= (apart - SLACK_METRES) * (apart - SLACK_METRES)) continue;
    if (dx === 0 && dz === 0) {
      dx = slot < other ? 0.01 : -0.01;
      dz = ((slot % 3) - 1) * 0.01;
    }
    const metres = length(dx, dz);
    const share = ((apart - metres) / metres) * (otherRadius / apart) * (walks ? 0.5 : 0.9);
    // A little to one side, so that two who meet head on pass each other.
    const aside = walks ? 0.3 : 0;
    push.x += (dx + dz * aside) * share;
    push.z += (dz - dx * aside) * share;
  }
  const metres = length(push.x, push.z);
  if (metres > MAX_PUSH_METRES) {
    push.x *= MAX_PUSH_METRES / metres;
    push.z *= MAX_PUSH_METRES / metres;
  }
}

/** Moves along each axis in turn, so that a unit slides along what it cannot enter. */
function slide({ units }: World, land: Land, slot: number, dx: number, dz: number): void {
  const x = Math.fround(units.x[slot] + dx);
  if (land.isFreeAt(x, units.z[slot])) units.x[slot] = x;
  const z = Math.fround(units.z[slot] + dz);
  if (land.isFreeAt(units.x[slot], z)) units.z[slot] = z;
}
