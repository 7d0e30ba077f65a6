import { clamp } from '../../netcode/clamp.ts';
import { AbilityKind } from '../../rules/abilities.ts';
import { sideOf } from '../../rules/match.ts';
import { length, ticks } from '../../rules/scale.ts';
import { isUnit, NO_TARGET, slotOf, unitTarget } from '../../rules/targets.ts';
import { UnitKind, type UnitName } from '../../rules/units.ts';
import { isInReach } from '../../sim/combat/targeting.ts';
import { heal, spawnUnit, tally } from '../../sim/lifecycle.ts';
import type { NavigationCache } from '../../sim/navigation-cache.ts';
import { finishOrder, setGoal } from '../../sim/orders.ts';
import { refer, resolve } from '../../sim/references.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { around } from '../../terrain/layouts.ts';
import { cellAt, type Point } from '../../terrain/mesh.ts';
import { BAND_SLOTS, chieftainSlot, skirmishRules } from './rules.ts';
import type { SkirmishWorld } from './world.ts';

/** Followers look to their Chieftain this often. */
const REVIEW_TICKS = 6;
/** And at home, a band that is short gains a man this often. */
const HEAL_EVERY_TICKS = ticks(1 / 3);
/** Followers make for where he will be in so many seconds, and hurry at this speed when they are so far behind. */
const LEAD_SECONDS = 0.6;
const HURRY = { speed: 5.8, metres: 4 };
/** One who stands stays where he is while he is this near to his place, or with a foe to throw at, to his Chieftain. */
const SLACK_METRES = 3;
const FIGHTING_METRES = 13;
/** One who was sent farther off than this stands there a while before he comes back. */
const DETACHED = { metres: 19, ticks: ticks(5) };
/** Chieftains come home this far apart. */
const SPAWN_SPACING_METRES = 7;

/** Each follower's place beside his Chieftain, on a spiral of the golden angle. */
const FOLLOWER_OFFSETS = Array.from({ length: BAND_SLOTS }, (_, index) => {
  const [far, middle] = [around(index * 0.382, 100), around(0, 0)];
  const scale = Math.sqrt(index + 2) / 100;
  return { x: (far.x - middle.x) * scale, z: (far.z - middle.z) * scale };
});

/** The two sides mirror each other in everything. */
const mirrorOf = (seat: number): number => 1 - 2 * sideOf(seat);

function spawnPointOf({ terrain }: NavigationCache, seat: number): Point {
  const { x, z } = terrain.homes[sideOf(seat)];
  return { x, z: z + [0, -1, 1][seat >> 1] * SPAWN_SPACING_METRES * mirrorOf(seat) };
}

export function countFollowers({ units }: SkirmishWorld, seat: number): number {
  let count = 0;
  for (let place = 1; place < BAND_SLOTS; place++) count += units.alive[chieftainSlot(seat) + place];
  return count;
}

/** Adds a follower near a point, if the band has room. */
export function addFollower(world: SkirmishWorld, seat: number, name: UnitName, { x, z }: Point): void {
  const first = chieftainSlot(seat);
  const place = world.units.alive.subarray(first, first + BAND_SLOTS).indexOf(0, 1);
  if (place < 0) return;
  const [dx, dz] = [FOLLOWER_OFFSETS[place].x * mirrorOf(seat), FOLLOWER_OFFSETS[place].z * mirrorOf(seat)];
  spawnUnit(world, { kind: UnitKind[name], seat, x: x + dx, z: z + dz }, first + place);
  world.units.order[first + place] = Order.manoeuvre;
  setGoal(world, first + place, x + dx, z + dz, cellAt(x, z));
  tally(world, seat, 'recruited');
}

/** The Chieftain stands at his home, with as many followers as he has ever won, or as the hour allows him. */
export function spawnBand(world: SkirmishWorld, seat: number): void {
  const spawnPoint = spawnPointOf(navigationOf(world), seat);
  spawnUnit(world, { kind: UnitKind.chieftain, seat, ...spawnPoint }, chieftainSlot(seat));
  const { returnTick, strength } = world.bands;
  const { startingFollowers, catchUpTicks, maxFollowers } = skirmishRules(world.rules);
  const min = startingFollowers + Math.floor(now(world) / catchUpTicks);
  returnTick[seat] = 0;
  strength[seat] = clamp(min, strength[seat], maxFollowers);
  for (let count = countFollowers(world, seat); count < strength[seat]; count++)
    addFollower(world, seat, 'scotsman', spawnPoint);
}

/** What home and a war cry do for a band, and how its followers keep with their Chieftain. */
export function stepBand(world: SkirmishWorld, navigation: NavigationCache, seat: number): void {
  const { units, bands, rules } = world;
  const { homeHealShare, warCry } = skirmishRules(rules);
  const cryMetres = rules.abilities[AbilityKind.warCry].radiusMetres;
  const chieftain = chieftainSlot(seat);
  const home = navigation.terrain.homes[sideOf(seat)];
  const isHealTick = now(world) % HEAL_EVERY_TICKS === 0;
  const isCryActive = units.alive[chieftain] === 1 && now(world) < bands.cryUntilTick[seat];
  if (isHealTick && units.sheltered[chieftain] && countFollowers(world, seat) < bands.strength[seat])
    addFollower(world, seat, 'scotsman', { x: units.x[chieftain], z: units.z[chieftain] });
  for (let slot = chieftain; slot < chieftain + BAND_SLOTS; slot++) {
    if (!units.alive[slot]) continue;
    const x = units.x[slot];
    const z = units.z[slot];
    const isHome = length(x - home.x, z - home.z) < home.metres;
    const isInCryRange = isCryActive && length(x - units.x[chieftain], z - units.z[chieftain]) < cryMetres;
    units.sheltered[slot] = Number(isHome);
    units.hasted[slot] = Number(isInCryRange);
    if (isHealTick && (isHome || isInCryRange))
      heal(world, slot, isHome ? homeHealShare : warCry.healShare, HEAL_EVERY_TICKS);

    const target = resolve(world, units.orderTarget[slot]);
    if (isUnit(target) && units.sheltered[slotOf(target)]) finishOrder(world, slot);
    if (slot !== chieftain && now(world) % REVIEW_TICKS === 0) follow(world, navigation, seat, slot);

    const lags =
      units.order[slot] === Order.manoeuvre &&
      length(x - units.goalX[slot], z - units.goalZ[slot]) > HURRY.metres;
    units.pace[slot] =
      (lags ? HURRY.speed : rules.units[units.kind[slot]].speed) * (isInCryRange ? warCry.speedShare : 1);
  }
}

/** With no order of his own, a follower keeps his place by his Chieftain, or goes home to wait for him. */
function follow(world: SkirmishWorld, navigation: NavigationCache, seat: number, slot: number): void {
  const { units } = world;
  const isIdle = units.order[slot] === Order.idle;
  if (!isIdle && units.order[slot] !== Order.manoeuvre) return;
  const chieftain = chieftainSlot(seat);
  const hasChieftain = units.alive[chieftain] === 1;
  const { x, z } = hasChieftain
    ? { x: units.x[chieftain], z: units.z[chieftain] }
    : spawnPointOf(navigation, seat);
  const metres = length(units.x[slot] - x, units.z[slot] - z);
  if (hasChieftain && isIdle && metres > DETACHED.metres && units.stillTicks[slot] < DETACHED.ticks) return;
  if (hasChieftain) shareTarget(world, navigation, chieftain, slot);

  const team = units.team[slot];
  const place = FOLLOWER_OFFSETS[slot - chieftain];
  const placeX = x + place.x * mirrorOf(seat) + units.vx[chieftain] * LEAD_SECONDS;
  const placeZ = z + place.z * mirrorOf(seat) + units.vz[chieftain] * LEAD_SECONDS;
  const hasRoom = navigation.isClearWalk(team, x, z, placeX, placeZ);
  const [goalX, goalZ] = hasRoom ? [placeX, placeZ] : [x, z];
  const isMarching = units.order[chieftain] === Order.move;
  const fights = hasChieftain && !isMarching && units.target[slot] !== NO_TARGET && metres < FIGHTING_METRES;
  const slack = !hasRoom ? 2 * SLACK_METRES : isIdle || units.stillTicks[slot] > 0 ? SLACK_METRES : 1;
  const isPlaced = !isMarching && length(units.x[slot] - goalX, units.z[slot] - goalZ) < slack;
  units.order[slot] = fights || isPlaced ? Order.idle : Order.manoeuvre;
  if (fights || isPlaced) return;
  if (isIdle) units.stillTicks[slot] = 0;
  setGoal(world, slot, goalX, goalZ, navigation.cellToward(team, x, z));
  // A unit that stands on its waypoint looks for the next at once.
  if (isIdle || metres < FIGHTING_METRES)
    [units.wayX[slot], units.wayZ[slot]] = [units.x[slot], units.z[slot]];
}

/** All throw at a Chieftain whom their own attacks. At anyone else, only those who have nothing better. */
function shareTarget(
  world: SkirmishWorld,
  navigation: NavigationCache,
  chieftain: number,
  slot: number,
): void {
  const { units, rules } = world;
  const { weapon } = rules.units[units.kind[slot]];
  const target = resolve(world, units.orderTarget[chieftain]);
  if (!weapon || !isUnit(target)) return;
  const isWanted =
    units.kind[slotOf(target)] === UnitKind.chieftain || resolve(world, units.target[slot]) === NO_TARGET;
  if (isWanted && isInReach(world, navigation, unitTarget(slot), weapon, target))
    units.target[slot] = refer(world, target);
}
