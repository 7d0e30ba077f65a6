import { touchesFlyers } from '../../rules/projectiles.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { MAX_RANGE_SHARE, rangeFrom, type Weapon } from '../../rules/weapons.ts';
import { metresFromWall } from '../../terrain/footprints.ts';
import { heightAt } from '../../terrain/mesh.ts';
import { hasLineOfFire } from '../../terrain/projectile-hits.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { listOf } from '../references.ts';
import type { World } from '../world.ts';
import { aimAt } from './aim.ts';

/** At most this many of the nearest enemies are tested for line of fire. */
const MAX_TRIES = 6;

/** The distance from a point to a target's edge. Infinity for a unit in a tower, which cannot be attacked. */
export function metresTo(world: World, target: number, x: number, z: number): number {
  const slot = slotOf(target);
  if (!isUnit(target)) return metresFromWall(world.rules, world.buildings, slot, x, z);
  const { units, rules } = world;
  if (units.activity[slot] === Activity.manning) return Infinity;
  return length(units.x[slot] - x, units.z[slot] - z) - rules.units[units.kind[slot]].radiusMetres;
}

/** Whether a target is within the range of a unit's or tower's weapon. Height extends a throw's range. */
export function isInReach(
  world: World,
  { terrain, rules }: NavigationCache,
  attacker: number,
  weapon: Weapon,
  target: number,
): boolean {
  const from = listOf(world, attacker);
  const x = from.x[slotOf(attacker)];
  const z = from.z[slotOf(attacker)];
  const metres =
    metresTo(world, target, x, z) -
    (isUnit(attacker) ? rules.units[from.kind[slotOf(attacker)]].radiusMetres : 0);
  if (weapon.type === 'blow') return metres <= weapon.rangeMetres;
  const isFlyer = isUnit(target) && rules.derived.flies[world.units.kind[slotOf(target)]] === 1;
  if (isFlyer && !touchesFlyers(rules.projectiles[weapon.projectile])) return false;
  if (weapon.minRangeMetres > 0 && metres < weapon.minRangeMetres) return false;
  if (metres <= rangeFrom(weapon.rangeMetres, -Infinity)) return true;
  const to = listOf(world, target);
  const above = heightAt(terrain, x, z) - heightAt(terrain, to.x[slotOf(target)], to.z[slotOf(target)]);
  return metres <= rangeFrom(weapon.rangeMetres, above * rules.ground.rangePerMetreAbove);
}

/** Whether the target is unobstructed: a throw needs a line of fire, and a blow needs a clear straight path. */
export function isExposed(
  world: World,
  navigation: NavigationCache,
  attacker: number,
  weapon: Weapon,
  target: number,
): boolean {
  if (weapon.type === 'throw')
    return hasLineOfFire(navigation, aimAt(world, attacker, weapon, target, 0, 0), target);
  const { x, z, team, kind } = world.units;
  const slot = slotOf(attacker);
  if (world.rules.derived.flies[kind[slot]] === 1) return true;
  const to = listOf(world, target);
  return navigation.isClearWalk(
    team[slot],
    x[slot],
    z[slot],
    to.x[slotOf(target)],
    to.z[slotOf(target)],
    target,
  );
}

/** The distance at which a unit with this weapon notices enemies. */
export const sightOf = (weapon: Weapon, meleeMetres: number): number =>
  weapon.type === 'blow' ? meleeMetres : weapon.rangeMetres * MAX_RANGE_SHARE;

/** The nearest enemy unit that a throw could hit, or that a melee unit could walk to within `sight`. */
export function findEnemy(
  world: World,
  navigation: NavigationCache,
  attacker: number,
  weapon: Weapon,
  sight: number,
  isLargeOnly = weapon.type === 'throw' && weapon.prefersLarge,
): number {
  const { units } = world;
  const { grid } = navigation;
  const from = listOf(world, attacker);
  const x = from.x[slotOf(attacker)];
  const z = from.z[slotOf(attacker)];
  let minMetres = weapon.type === 'throw' ? weapon.minRangeMetres : 0;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const slot = grid.nearestFoe(units, from.team[slotOf(attacker)], x, z, minMetres, sight, isLargeOnly);
    if (slot < 0) break;
    const nearest = unitTarget(slot);
    const metres = length(units.x[slot] - x, units.z[slot] - z);
    const isNearEnough = weapon.type === 'blow' || isInReach(world, navigation, attacker, weapon, nearest);
    if (isNearEnough && isExposed(world, navigation, attacker, weapon, nearest)) return nearest;
    if (!isNearEnough && metres > weapon.rangeMetres) break;
    // Its neighbours are probably hidden too, so each try looks farther on.
    minMetres = metres + 0.01 + tries;
  }
  return isLargeOnly ? findEnemy(world, navigation, attacker, weapon, sight, false) : NO_TARGET;
}

/** The nearest enemy building within `sight` of a unit. A wall counts as `wallMetres` farther than it is. */
export function nearestEnemyBuilding(world: World, unit: number, sight: number, wallMetres: number): number {
  const { buildings, units, rules } = world;
  let nearest = NO_TARGET;
  let nearestMetres = Infinity;
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot] || buildings.team[slot] === units.team[unit]) continue;
    const metres = metresFromWall(rules, buildings, slot, units.x[unit], units.z[unit]);
    const counted = metres + (rules.buildings[buildings.kind[slot]].wall ? wallMetres : 0);
    if (metres > sight || counted >= nearestMetres) continue;
    nearest = buildingTarget(slot);
    nearestMetres = counted;
  }
  return nearest;
}
