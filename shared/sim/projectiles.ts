import { BUILDINGS } from '../rules/buildings.ts';
import { PROJECTILES } from '../rules/projectiles.ts';
import { length, TICK_SECONDS, toSteps } from '../rules/scale.ts';
import { isBuilding, isUnit, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { MAX_UNIT_RADIUS, UNITS } from '../rules/units.ts';
import type { Throw } from '../rules/weapons.ts';
import { aim, beginFlight, flightTicks, fly, LIFT_STEPS_PER_METRE, type Launch } from '../terrain/flight.ts';
import { heightAt } from '../terrain/mesh.ts';
import { findStrike } from '../terrain/strike.ts';
import { clearSlot } from './columns.ts';
import { landOf } from './land.ts';
import { hurt } from './lifecycle.ts';
import { listOf } from './references.ts';
import { metresTo } from './targeting.ts';
import { now, spread, type World } from './world.ts';

/** Throws at where the target will be. Returns null, and throws nothing, if a hill is in the way. */
export function throwAt(world: World, thrower: number, weapon: Throw, target: number): Launch | null {
  const { units, projectiles } = world;
  const { terrain } = landOf(world);
  const from = listOf(world, thrower);
  const fromX = from.x[slotOf(thrower)];
  const fromZ = from.z[slotOf(thrower)];
  const slot = slotOf(target);
  let x = listOf(world, target).x[slot];
  let z = listOf(world, target).z[slot];
  const metres = length(x - fromX, z - fromZ);
  if (isUnit(target)) {
    const seconds = flightTicks(weapon.projectile, metres) * TICK_SECONDS;
    x += units.vx[slot] * seconds;
    z += units.vz[slot] * seconds;
  }
  x += spread(world, weapon.scatter * metres);
  z += spread(world, weapon.scatter * metres);

  const origin = {
    kind: weapon.projectile,
    team: from.team[slotOf(thrower)],
    tick: now(world),
    x: toSteps(fromX),
    z: toSteps(fromZ),
    lift: Math.round((heightOf(world, thrower) + (isUnit(thrower) ? 0 : 1)) * LIFT_STEPS_PER_METRE),
  };
  const launch = aim(terrain, origin, x, heightAt(terrain, x, z) + heightOf(world, target) * 0.45, z);
  const free = projectiles.alive.indexOf(0);
  if (!launch || free < 0) return null;
  beginFlight(terrain, projectiles, free, launch);
  return launch;
}

const heightOf = (world: World, target: number): number =>
  (isUnit(target) ? UNITS : BUILDINGS)[listOf(world, target).kind[slotOf(target)]].heightMetres;

export function stepProjectiles(world: World): void {
  const { projectiles } = world;
  const land = landOf(world);
  for (let slot = 0; slot < projectiles.alive.length; slot++) {
    if (!projectiles.alive[slot]) continue;
    const fromX = projectiles.x[slot];
    const fromZ = projectiles.z[slot];
    const flying = fly(land.terrain, projectiles, slot);
    const struck = findStrike(land, projectiles, slot, fromX, fromZ);
    if (flying && struck === NO_TARGET) continue;
    const rule = PROJECTILES[projectiles.kind[slot]];
    const splashes = rule.splashMetres > 0 && (struck !== NO_TARGET || rule.bounce === 0);
    if (splashes) splash(world, slot);
    if (isBuilding(struck) || (isUnit(struck) && !splashes)) hurt(world, struck, rule.damage);
    clearSlot(projectiles, slot);
  }
}

function splash(world: World, projectile: number): void {
  const { units, projectiles } = world;
  const { grid } = landOf(world);
  const { splashMetres, damage } = PROJECTILES[projectiles.kind[projectile]];
  const x = projectiles.x[projectile];
  const z = projectiles.z[projectile];
  for (let index = grid.near(x, z, splashMetres + MAX_UNIT_RADIUS) - 1; index >= 0; index--) {
    const unit = unitTarget(grid.found[index]);
    const isEnemy = units.team[slotOf(unit)] !== projectiles.team[projectile];
    if (isEnemy && metresTo(world, unit, x, z) <= splashMetres) hurt(world, unit, damage);
  }
}
