import { clearSlot } from '../../netcode/codec/columns.ts';
import { touchesFlyers, type Afflictions, type ProjectileRule } from '../../rules/projectiles.ts';
import { length } from '../../rules/scale.ts';
import { isUnit, slotOf, unitTarget } from '../../rules/targets.ts';
import { fly, split } from '../../terrain/flight.ts';
import { findStrikes, isStoppedBy } from '../../terrain/projectile-hits.ts';
import { applyDamage } from '../lifecycle.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import type { World } from '../world.ts';
import { afflict, expose, isHeavy } from './afflictions.ts';

/** Longer than any piercing projectile takes to pass through a unit. */
const REEL_TICKS = 20;
/** Knock-back is capped at this speed, in metres a second, so that no unit is pushed through a wall. */
const MAX_SPEED = 13;

/** An aura is applied this often. */
const AURA_TICKS = 4;

type Blast = Afflictions & Pick<ProjectileRule, 'damage' | 'splashMetres' | 'knockBack'>;

/** Moves every projectile, and applies its hits. The only other sources of damage are melee blows and charges. */
export function stepProjectiles(world: World, navigation: NavigationCache): void {
  const { projectiles, buildings, rules } = world;
  const { alive, age, x, z, team, seat } = projectiles;
  const { hasMoved } = navigation.freeFlight;
  navigation.freeFlight.advance(navigation, projectiles);
  for (let slot = 0; slot < alive.length; slot++) {
    if (hasMoved[slot] === 1 || alive[slot] === 0) continue;
    const kind = projectiles.kind[slot];
    const rule = rules.projectiles[kind];
    const flying = fly(navigation, projectiles, slot);
    let isStopped = false;
    for (let index = findStrikes(navigation, projectiles, slot) - 1; index >= 0; index--) {
      const target = navigation.scratch.hits[index];
      if (isStoppedBy(navigation, kind, target)) isStopped = true;
      if (isUnit(target)) {
        if (rule.splashMetres === 0) hitUnit(world, slot, slotOf(target));
      } else if (buildings.team[slotOf(target)] !== projectiles.team[slot]) {
        applyDamage(world, target, Math.round(rule.damage * rule.siege));
      }
    }
    if (rule.auraMetres > 0 && age[slot] % AURA_TICKS === 0) {
      const aura = { ...rule, splashMetres: rule.auraMetres, damage: 0, knockBack: 0 };
      splash(world, navigation, aura, x[slot], z[slot], team[slot], seat[slot]);
    }
    if (flying && !isStopped) {
      if (age[slot] === rule.splitTicks)
        for (const shard of split(projectiles, slot)) seat[shard] = seat[slot];
      continue;
    }
    if (rule.splashMetres > 0 && (isStopped || rule.bounce === 0))
      splash(
        world,
        navigation,
        rule,
        x[slot],
        z[slot],
        team[slot],
        seat[slot],
        rules.derived.isTowerShot[kind],
      );
    clearSlot(projectiles, slot);
  }
}

/** A unit remembers only one projectile, so those of a volley count as one. Otherwise they would hit it in turn, in every tick. */
function isSameThrow({ projectiles: { kind, age }, rules }: World, one: number, other: number): boolean {
  return (
    one === other ||
    (kind[one] === kind[other] &&
      rules.derived.comesInVolleys[kind[one]] &&
      Math.abs(age[one] - age[other]) <= 1)
  );
}

function hitUnit(world: World, projectile: number, unit: number): void {
  const { units, projectiles, rules } = world;
  const rule = rules.projectiles[projectiles.kind[projectile]];
  const { damage, knockBack, pierces, ploughs, slides, groundSpeed } = rule;
  const vx = projectiles.vx[projectile];
  const vz = projectiles.vz[projectile];
  const speed = length(vx, vz);
  if (pierces) {
    if (units.reelTicks[unit] > 0 && isSameThrow(world, units.struckBy[unit], projectile)) return;
    units.struckBy[unit] = projectile;
    units.reelTicks[unit] = REEL_TICKS;
  }
  const isFromAhead =
    -(vx * units.faceX[unit] + vz * units.faceZ[unit]) > world.rules.combat.shieldCosine * speed;
  const isShielded = rules.units[units.kind[unit]].shield && isFromAhead && !slides && !ploughs;
  const isTowerShot = rules.derived.isTowerShot[projectiles.kind[projectile]];
  if (!(isShielded && isTowerShot && rules.combat.shieldsBrace))
    applyKnockBack(world, unit, vx, vz, knockBack);
  if (isShielded && rules.effects.shieldedShare === 0) return;
  const share =
    (slides ? speed / groundSpeed : 1) *
    (isHeavy(world, unit) ? rule.heavyShare : 1) *
    (isShielded ? rules.effects.shieldedShare : 1) *
    (isTowerShot ? rules.units[units.kind[unit]].towerShare : 1);
  const dealt = Math.ceil(damage * share);
  afflict(world, unit, rule, projectiles.seat[projectile]);
  applyDamage(world, unitTarget(unit), dealt, projectiles.seat[projectile]);
}

/** Damages every enemy of `team` on the ground around a point, whichever way it faces. */
export function splash(
  world: World,
  { grid }: NavigationCache,
  blast: Blast,
  x: number,
  z: number,
  team: number,
  seat: number,
  isFromTower = false,
): void {
  const { units, rules } = world;
  for (let index = grid.foesNear(team, x, z, blast.splashMetres) - 1; index >= 0; index--) {
    const unit = grid.found[index];
    const dx = units.x[unit] - x;
    const dz = units.z[unit] - z;
    if (
      !units.alive[unit] ||
      length(dx, dz) - rules.units[units.kind[unit]].radiusMetres > blast.splashMetres
    )
      continue;
    const { flies, towerShare } = rules.units[units.kind[unit]];
    if (units.sheltered[unit] || (flies && !touchesFlyers(blast))) continue;
    afflict(world, unit, blast, seat);
    applyKnockBack(world, unit, dx, dz, blast.knockBack);
    applyDamage(
      world,
      unitTarget(unit),
      isFromTower ? Math.ceil(blast.damage * towerShare) : blast.damage,
      seat,
    );
  }
}

export function applyKnockBack(world: World, unit: number, dx: number, dz: number, knockBack: number): void {
  const { units, rules } = world;
  const metres = length(dx, dz);
  if (knockBack === 0 || metres === 0) return;
  expose(world, unit, 'knockBack');
  const gain = knockBack / rules.units[units.kind[unit]].mass / metres;
  const vx = units.vx[unit] + dx * gain;
  const vz = units.vz[unit] + dz * gain;
  const kept = Math.min(1, MAX_SPEED / length(vx, vz));
  units.vx[unit] = vx * kept;
  units.vz[unit] = vz * kept;
}
