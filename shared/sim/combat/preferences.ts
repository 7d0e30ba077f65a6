import { BuildingKind } from '../../rules/buildings.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../rules/scale.ts';
import { buildingTarget, NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Preference, type Throw } from '../../rules/weapons.ts';
import { findBuilding } from '../../terrain/footprints.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import type { World } from '../world.ts';
import { isExposed, isInReach } from './targeting.ts';

/** At most this many of the best enemies are tested for line of fire. */
const MAX_TRIES = 3;
/** A crowd is counted in squares of this side. Those this near a hidden enemy are taken to be hidden too. */
const CROWD_METRES = 5;
/** Of a very large crowd, an even sample of at most this many is compared. */
const MAX_COMPARED = 128;

/** Returns a function that is highest for the enemy that a preference would choose. */
function scorer(
  { units, buildings }: World,
  preference: number,
  enemies: number[],
): (slot: number) => number {
  if (preference === Preference.strongest) return (slot) => units.health[slot];
  if (preference === Preference.first) {
    const factory = findBuilding(buildings, BuildingKind.factory);
    const [x, z] = factory < 0 ? [MAP_MIDDLE, MAP_MIDDLE] : [buildings.x[factory], buildings.z[factory]];
    return (slot) => -length(units.x[slot] - x, units.z[slot] - z);
  }
  const squareOf = (slot: number): number =>
    Math.floor(units.x[slot] / CROWD_METRES) * MAP_METRES + Math.floor(units.z[slot] / CROWD_METRES);
  const counts = new Map<number, number>();
  for (const slot of enemies) counts.set(squareOf(slot), (counts.get(squareOf(slot)) ?? 0) + 1);
  return (slot) => counts.get(squareOf(slot)) ?? 0;
}

/** The enemy that a tower prefers. None if it prefers the nearest, or can hit none of its first choices. */
export function findPreferred(
  world: World,
  navigation: NavigationCache,
  slot: number,
  weapon: Throw,
): number {
  const { units, buildings, rules } = world;
  const [{ grid }, tower] = [navigation, buildingTarget(slot)];
  if (buildings.preference[slot] === Preference.nearest) return NO_TARGET;
  const count = grid.foesNear(buildings.team[slot], buildings.x[slot], buildings.z[slot], weapon.rangeMetres);
  const stride = Math.ceil(count / MAX_COMPARED);
  let enemies: number[] = [];
  for (let index = 0; index < count; index++) {
    const enemy = grid.found[index];
    const isCompared = index % stride === 0 || rules.derived.isLarge[units.kind[enemy]] === 1;
    const isTarget = units.alive[enemy] && !units.passive[enemy] && !units.sheltered[enemy];
    if (isCompared && isTarget && isInReach(world, navigation, tower, weapon, unitTarget(enemy)))
      enemies.push(enemy);
  }
  const scoreOf = scorer(world, buildings.preference[slot], enemies);
  for (let tries = 0; tries < MAX_TRIES && enemies.length > 0; tries++) {
    const best = enemies.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
    if (isExposed(world, navigation, tower, weapon, unitTarget(best))) return unitTarget(best);
    enemies = enemies.filter(
      (each) => length(units.x[each] - units.x[best], units.z[each] - units.z[best]) > CROWD_METRES,
    );
  }
  return NO_TARGET;
}
