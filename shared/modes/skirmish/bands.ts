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
import { around } from '../../terrain/maps/layouts.ts';
import { cellAt, type Point } from '../../terrain/mesh.ts';
import { BAND_SLOTS, chieftainSlot, skirmishRules } from './rules.ts';
import type { SkirmishWorld } from './world.ts';

/** Followers update their goals this often. */
const REVIEW_TICKS = 6;
/** Healing is applied this often. At home, a band below its strength also gains a follower this often. */
const HEAL_EVERY_TICKS = ticks(1 / 3);
/** Followers head for where the Chieftain will be in this many seconds. */
const LEAD_SECONDS = 0.6;

/**
 * An idle follower stays put within `SLACK_METRES` of his formation position or, if he has a target, within
 * `FIGHTING_METRES` of his Chieftain.
 */
const SLACK_METRES = 3;
const FIGHTING_METRES = 13;
/** A follower who was sent farther away than `metres` waits for `ticks` before returning. */
const DETACHED = { metres: 19, ticks: ticks(5) };
/** A side's Chieftains spawn this far apart. */
const SPAWN_SPACING_METRES = 7;

/** Each follower's offset from his Chieftain, on a golden-angle spiral. */
const FOLLOWER_OFFSETS = Array.from({ length: BAND_SLOTS }, (_, index) => {
  const [far, middle] = [around(index * 0.382, 100), around(0, 0)];
  const scale = Math.sqrt(index + 2) / 100;
  return { x: (far.x - middle.x) * scale, z: (far.z - middle.z) * scale };
});

/** 1 for side 0 and -1 for side 1, whose offsets are mirrored. */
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

/** Spawns a Chieftain at home, with the followers that he has earned, or the catch-up minimum if that is more. */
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

/** Applies the effects of home and of a war cry to a band, and moves its followers. */
export function stepBand(world: SkirmishWorld, navigation: NavigationCache, seat: number): void {
  const { units, bands, rules } = world;
  const { hurry, limp, homeHealShare } = skirmishRules(rules);
  const { warCry } = rules.combat;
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
      length(x - units.goalX[slot], z - units.goalZ[slot]) > hurry.metres;
    const { speed, health } = rules.units[units.kind[slot]];
    const limps = slot === chieftain && units.health[slot] < health * limp.healthShare;
    units.pace[slot] =
      (lags ? hurry.speed : speed) * (isInCryRange ? warCry.speedShare : 1) * (limps ? limp.speedShare : 1);
  }
}

/** A follower with no order keeps formation with his Chieftain, or goes home if the Chieftain is dead. */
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
  // Setting the waypoint to the unit's own position makes it plan a new one at once.
  if (isIdle || metres < FIGHTING_METRES)
    [units.wayX[slot], units.wayZ[slot]] = [units.x[slot], units.z[slot]];
}

/**
 * If a Chieftain attacks an enemy Chieftain, all his followers in range do too. Any other target is taken only by
 * followers that have none.
 */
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
