import { SLOWED_SHARE } from '../rules/projectiles.ts';
import { length, Team, TICK_SECONDS, toSteps } from '../rules/scale.ts';
import { NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity, MAX_UNIT_RADIUS, UNITS } from '../rules/units.ts';
import { Stage } from '../rules/versus.ts';
import type { Land } from './land.ts';
import { listOf, resolve } from './references.ts';
import { steer } from './steering.ts';
import { Order, type World } from './world.ts';

/** Metres a second, gained or lost in one tick. */
const ACCELERATION = 0.8;
/** Overlap below this is let be, which is what lets a crowd come to rest. */
const SLACK_METRES = 0.04;
const MAX_PUSH_METRES = 0.17;
/** How near a unit's middle walks to a wall or a cliff. */
const MARGIN_METRES = 0.45;

const RADII = Float64Array.from(UNITS, ({ radiusMetres }) => radiusMetres);
const push = { x: 0, z: 0 };

export function stepMovement(world: World, land: Land): void {
  const { units } = world;
  const isTruce = world.match.stage === Stage.truce;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.activity[slot] === Activity.manning) continue;
    const rule = UNITS[units.kind[slot]];
    const speed = units.slowTicks[slot] > 0 ? rule.speed * SLOWED_SHARE : rule.speed;
    if (units.slowTicks[slot] > 0) units.slowTicks[slot]--;
    if (units.reelTicks[slot] > 0) units.reelTicks[slot]--;
    const walks = !(isTruce && units.team[slot] === Team.horde) && steer(world, land, slot);
    accelerate(world, slot, walks ? speed : 0);
    separate(world, land, slot, walks);

    const fromX = units.x[slot];
    const fromZ = units.z[slot];
    slide(world, land, slot, units.vx[slot] * TICK_SECONDS + push.x, units.vz[slot] * TICK_SECONDS + push.z);
    const x = units.x[slot];
    const z = units.z[slot];
    units.resting[slot] = toSteps(x) === toSteps(fromX) && toSteps(z) === toSteps(fromZ) ? 1 : 0;
    const gained = (x - fromX) * units.vx[slot] + (z - fromZ) * units.vz[slot];
    // One who stands by choice, to fight or to work, is not held up.
    const isStill = walks ? gained <= 0.25 * speed * speed * TICK_SECONDS : units.order[slot] === Order.idle;
    if (isStill) units.stillTicks[slot] = Math.min(0xffff, units.stillTicks[slot] + 1);
    else if (walks || units.order[slot] !== Order.manoeuvre) units.stillTicks[slot] = 0;
    if (rule.shield) face(world, slot, walks);
  }
}

function accelerate({ units }: World, slot: number, speed: number): void {
  const dx = units.wayX[slot] - units.x[slot];
  const dz = units.wayZ[slot] - units.z[slot];
  const metres = length(dx, dz);
  // Slowing over the last stride lands a unit on its spot instead of beyond it.
  const pace = metres > 0 ? Math.min(speed, metres * 7) / metres : 0;
  const changeX = dx * pace - units.vx[slot];
  const changeZ = dz * pace - units.vz[slot];
  const change = length(changeX, changeZ);
  const share = change > ACCELERATION ? ACCELERATION / change : 1;
  units.vx[slot] += changeX * share;
  units.vz[slot] += changeZ * share;
}

/** Sets `push` to the nudge that takes a unit out of its neighbours. One who stands gives way more, unless he holds. */
function separate({ units }: World, { grid }: Land, slot: number, walks: boolean): void {
  const { x: xs, z: zs, kind, order } = units;
  const x = xs[slot];
  const z = zs[slot];
  const radius = RADII[kind[slot]];
  const reach = radius + MAX_UNIT_RADIUS;
  const holds = order[slot] === Order.hold;
  let pushX = 0;
  let pushZ = 0;
  for (let index = grid.near(1, x, z, reach, grid.near(0, x, z, reach)) - 1; index >= 0; index--) {
    const other = grid.found[index];
    const otherRadius = RADII[kind[other]];
    const apart = radius + otherRadius;
    let dx = x - xs[other];
    let dz = z - zs[other];
    if (dx * dx + dz * dz >= (apart - SLACK_METRES) * (apart - SLACK_METRES) || other === slot) continue;
    if (holds && order[other] !== Order.hold) continue;
    if (dx === 0 && dz === 0) {
      dx = slot < other ? 0.01 : -0.01;
      dz = ((slot % 3) - 1) * 0.01;
    }
    const metres = length(dx, dz);
    const yields = order[other] === Order.hold ? 1 : (otherRadius / apart) * (walks ? 0.5 : 0.9);
    const share = ((apart - metres) / metres) * yields;
    // A little to one side, so that two who meet head on pass each other.
    const aside = walks ? 0.3 : 0;
    pushX += (dx + dz * aside) * share;
    pushZ += (dz - dx * aside) * share;
  }
  const kept = pushX === 0 && pushZ === 0 ? 0 : Math.min(1, MAX_PUSH_METRES / length(pushX, pushZ));
  push.x = pushX * kept;
  push.z = pushZ * kept;
}

/** Moves along each axis in turn, so that a unit slides along what it cannot enter. */
function slide({ units }: World, land: Land, slot: number, dx: number, dz: number): void {
  const ways = land.walking[units.team[slot]];
  const x = Math.fround(units.x[slot] + dx);
  if (dx !== 0 && ways.isFreeAt(x + Math.sign(dx) * MARGIN_METRES, units.z[slot])) units.x[slot] = x;
  const z = Math.fround(units.z[slot] + dz);
  if (dz !== 0 && ways.isFreeAt(units.x[slot], z + Math.sign(dz) * MARGIN_METRES)) units.z[slot] = z;
}

/** A shield faces as a replica draws it: towards the target, or else along the walk. */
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
