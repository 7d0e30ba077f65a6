import { clamp } from '../../netcode/clamp.ts';
import { length, MAP_METRES, TICK_SECONDS } from '../../rules/scale.ts';
import { isUnit, slotOf } from '../../rules/targets.ts';
import type { Throw } from '../../rules/weapons.ts';
import {
  AIM_STEPS,
  aimLift,
  flightTicks,
  ORIGIN_STEPS,
  throwLift,
  type Launch,
} from '../../terrain/launch.ts';
import { listOf } from '../references.ts';
import { now, type World } from '../world.ts';

const heightOf = (world: World, target: number): number =>
  (isUnit(target) ? world.rules.units : world.rules.buildings)[listOf(world, target).kind[slotOf(target)]]
    .heightMetres;

const rounded = (metres: number, steps: number): number =>
  Math.round(clamp(metres, 0, MAP_METRES - 1) * steps);

/** A launch that leads its target. `scatterX` and `scatterZ`, from -1 to 1, scale the weapon's scatter. */
export function aimAt(
  world: World,
  thrower: number,
  weapon: Throw,
  target: number,
  scatterX: number,
  scatterZ: number,
): Launch {
  const { units, rules } = world;
  const kind = weapon.projectile;
  const from = listOf(world, thrower);
  const fromX = from.x[slotOf(thrower)];
  const fromZ = from.z[slotOf(thrower)];
  const slot = slotOf(target);
  let x = listOf(world, target).x[slot];
  let z = listOf(world, target).z[slot];
  const metres = length(x - fromX, z - fromZ);
  if (isUnit(target)) {
    // The flight time depends on where the target will be, so the lead is computed in two passes.
    const lead = (seconds: number): number =>
      length(x + units.vx[slot] * seconds - fromX, z + units.vz[slot] * seconds - fromZ);
    const seconds =
      flightTicks(rules, kind, lead(flightTicks(rules, kind, metres) * TICK_SECONDS * 0.85)) * TICK_SECONDS;
    x += units.vx[slot] * seconds;
    z += units.vz[slot] * seconds;
  }
  x += scatterX * weapon.scatter * metres;
  z += scatterZ * weapon.scatter * metres;
  return launchTo(world, thrower, kind, x, z, heightOf(world, target));
}

/** A launch at a target of a given height at (x, z). */
export function launchTo(
  world: World,
  thrower: number,
  kind: number,
  x: number,
  z: number,
  heightMetres: number,
): Launch {
  const from = listOf(world, thrower);
  return {
    kind,
    team: from.team[slotOf(thrower)],
    tick: now(world),
    thrower,
    x: rounded(from.x[slotOf(thrower)], ORIGIN_STEPS),
    z: rounded(from.z[slotOf(thrower)], ORIGIN_STEPS),
    lift: throwLift(world.rules, kind, heightOf(world, thrower), !isUnit(thrower)),
    aimX: rounded(x, AIM_STEPS),
    aimZ: rounded(z, AIM_STEPS),
    aimLift: aimLift(heightMetres),
  };
}
