import { weaponOf } from '../../rules/building-stats.ts';
import { NO_AFFLICTIONS } from '../../rules/projectiles.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, isBuilding, isUnit, NO_TARGET, slotOf, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import type { Blow, Throw, Weapon } from '../../rules/weapons.ts';
import { Order } from '../../state/orders.ts';
import { beginFlight } from '../../terrain/flight.ts';
import type { Launch } from '../../terrain/launch.ts';
import { hasLineOfFire } from '../../terrain/projectile-hits.ts';
import { applyDamage } from '../lifecycle.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { listOf, refer, resolve } from '../references.ts';
import { now, spread, type World } from '../world.ts';
import { aimAt } from './aim.ts';
import { splash } from './impacts.ts';
import { findPreferred } from './preferences.ts';
import { findEnemy, isExposed, isInReach, nearestEnemyBuilding, sightOf } from './targeting.ts';

/** Each unit scans for targets this often, staggered by slot. It must be a power of two. */
const SCAN_EVERY_TICKS = 8;
/** The distance at which a melee unit engages enemies when it has a hold or move order. */
const HOLD_SIGHT_METRES = 3;
/** A unit that has been blocked this long attacks the wall beside it. */
const BLOCKED_TICKS = 15;

const scansAt = (tick: number, slot: number): boolean => ((tick + slot) & (SCAN_EVERY_TICKS - 1)) === 0;

/** Chooses targets and uses weapons, for units and towers. Throws are added to `launches`. */
export function stepCombat(world: World, navigation: NavigationCache, launches: Launch[]): void {
  const { units, buildings, rules } = world;
  const { alive, activity, passive, stuckTicks, reloadTicks, orderTarget, target: targets } = units;
  const tick = now(world);
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0 || activity[slot] !== Activity.none || passive[slot] + stuckTicks[slot] > 0)
      continue;
    const isLoaded = (reloadTicks[slot] -= +(reloadTicks[slot] > 0)) === 0;
    const isBusy = orderTarget[slot] !== NO_TARGET || (isLoaded && targets[slot] !== NO_TARGET);
    const weapon = isBusy || scansAt(tick, slot) ? rules.units[units.kind[slot]].weapon : null;
    if (!weapon) continue;
    const target = chooseTarget(world, navigation, slot, weapon);
    units.target[slot] = refer(world, target);
    if (isLoaded && target !== NO_TARGET)
      useWeapon(world, navigation, unitTarget(slot), weapon, target, launches);
  }
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    const weapon = buildings.alive[slot]
      ? weaponOf(rules, buildings.kind[slot], buildings.level[slot])
      : null;
    if (!weapon) continue;
    const tower = buildingTarget(slot);
    const crew = resolve(world, buildings.crew[slot]);
    let target = isUnit(crew) ? resolve(world, buildings.target[slot]) : NO_TARGET;
    if (isUnit(crew) && scansAt(tick, slot))
      target =
        findPreferred(world, navigation, slot, weapon) ||
        findEnemy(world, navigation, tower, weapon, sightOf(weapon, 0));
    buildings.target[slot] = refer(world, target);
    if (isUnit(crew)) units.target[slotOf(crew)] = buildings.target[slot];
    if (buildings.reloadTicks[slot] > 0 && --buildings.reloadTicks[slot] > 0) continue;
    if (target !== NO_TARGET) useWeapon(world, navigation, tower, weapon, target, launches);
  }
}

function chooseTarget(world: World, navigation: NavigationCache, slot: number, weapon: Weapon): number {
  const { units, rules } = world;
  const self = unitTarget(slot);
  const order = units.order[slot];
  const { prey } = rules.units[units.kind[slot]];

  const ordered = resolve(world, units.orderTarget[slot]);
  if (order === Order.attack || (prey === 'harvesters' && isUnit(ordered))) {
    return ordered !== NO_TARGET && isInReach(world, navigation, self, weapon, ordered)
      ? ordered
      : resolve(world, units.breach[slot]);
  }
  const current = resolve(world, units.target[slot]);
  if (!scansAt(now(world), slot)) return current;
  // Thousands cannot each look at every building. The swarm finds the one that is in their way.
  if (order === Order.swarm && weapon.type === 'blow')
    return (
      findEnemy(world, navigation, self, weapon, HOLD_SIGHT_METRES) || resolve(world, units.breach[slot])
    );

  // Keeping the current target spreads throws across the enemy line, and avoids replicating a target change.
  const keeps =
    current !== NO_TARGET &&
    !(isUnit(current) && units.sheltered[slotOf(current)]) &&
    isInReach(world, navigation, self, weapon, current);
  if (keeps && isUnit(current) !== (prey === 'buildings' && world.buildings.alive.length > 0)) return current;

  const isPassing = order === Order.move || order === Order.hold;
  const sight = sightOf(weapon, isPassing ? HOLD_SIGHT_METRES : world.rules.combat.meleeSightMetres);
  const building = (metres: number, wallMetres: number): number => {
    const found = nearestEnemyBuilding(world, slot, metres, wallMetres);
    if (
      found === NO_TARGET ||
      (weapon.type === 'throw' && !isInReach(world, navigation, self, weapon, found))
    )
      return NO_TARGET;
    return isExposed(world, navigation, self, weapon, found) ? found : NO_TARGET;
  };
  const wall =
    keeps && isBuilding(current) && current !== resolve(world, units.breach[slot]) ? current : NO_TARGET;
  return (
    (prey === 'buildings' && building(sight, 25)) ||
    findEnemy(world, navigation, self, weapon, sight) ||
    building(sight, Infinity) ||
    resolve(world, units.breach[slot]) ||
    wall ||
    (order !== Order.idle && units.stillTicks[slot] > BLOCKED_TICKS
      ? building(HOLD_SIGHT_METRES, 0)
      : NO_TARGET)
  );
}

function useWeapon(
  world: World,
  navigation: NavigationCache,
  attacker: number,
  weapon: Weapon,
  target: number,
  launches: Launch[],
): void {
  const { musicReloadShare, hastedReloadShare } = world.rules.combat;
  const list = listOf(world, attacker);
  const slot = slotOf(attacker);
  const inReach = isInReach(world, navigation, attacker, weapon, target);
  if (weapon.type === 'blow') {
    if (!inReach) return;
    strike(world, navigation, slot, weapon, target);
  } else if (!inReach || !throwVolley(world, navigation, attacker, weapon, target, launches)) {
    // The target is out of range or behind a hill. Dropping it lets a raider walk on, and other units scan again.
    list.target[slot] = NO_TARGET;
    return;
  }
  const share = isNearMusic(world, navigation, list.team[slot], list.x[slot], list.z[slot])
    ? musicReloadShare
    : 1;
  const man = isUnit(attacker) ? attacker : resolve(world, world.buildings.crew[slot]);
  const haste = world.units.hasted[slotOf(man)] === 1 ? hastedReloadShare : 1;
  list.reloadTicks[slot] = Math.round(weapon.reloadTicks * share * haste);
  if (weapon.type === 'blow' && isBuilding(target))
    applyDamage(world, attacker, Math.floor(weapon.damage * world.rules.effects.thornShare));
}

function strike(
  world: World,
  navigation: NavigationCache,
  slot: number,
  { damage, sweepMetres }: Blow,
  target: number,
): void {
  const { x, z, team, seat } = world.units;
  if (sweepMetres === 0 || !isUnit(target)) applyDamage(world, target, damage, seat[slot]);
  if (sweepMetres === 0) return;
  const splashMetres = world.rules.units[world.units.kind[slot]].radiusMetres + sweepMetres;
  const blast = { ...NO_AFFLICTIONS, damage, splashMetres, knockBack: world.rules.combat.sweepKnockBack };
  splash(world, navigation, blast, x[slot], z[slot], team[slot], seat[slot]);
}

/** False if nothing could be thrown. */
function throwVolley(...what: Parameters<typeof throwAt>): boolean {
  const [, , , weapon] = what;
  let hasThrown = false;
  for (let left = weapon.volley; left > 0; left--) hasThrown = throwAt(...what) || hasThrown;
  return hasThrown;
}

function throwAt(
  world: World,
  navigation: NavigationCache,
  attacker: number,
  weapon: Throw,
  target: number,
  launches: Launch[],
): boolean {
  const { projectiles, units, buildings } = world;
  const launch = aimAt(world, attacker, weapon, target, spread(world, 1), spread(world, 1));
  const free = projectiles.alive.indexOf(0);
  if (free < 0 || !hasLineOfFire(navigation, launch, target)) return false;
  beginFlight(navigation, projectiles, free, launch);
  // A tower's kills are credited to its crew's seat.
  projectiles.seat[free] =
    units.seat[slotOf(isUnit(attacker) ? attacker : resolve(world, buildings.crew[slotOf(attacker)]))];
  launches.push(launch);
  return true;
}

function isNearMusic(
  { units, rules }: World,
  { grid }: NavigationCache,
  team: number,
  x: number,
  z: number,
): boolean {
  if (rules.derived.maxMusicMetres === 0) return false;
  for (let index = grid.near(team, x, z, rules.derived.maxMusicMetres) - 1; index >= 0; index--) {
    const slot = grid.found[index];
    if (length(units.x[slot] - x, units.z[slot] - z) < rules.units[units.kind[slot]].musicMetres) return true;
  }
  return false;
}
