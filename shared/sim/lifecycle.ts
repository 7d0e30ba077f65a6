import { clearSlot } from '../netcode/codec/columns.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { QUEUED_ORDERS } from '../rules/economy.ts';
import { tallyIndex, type Tally } from '../rules/match.ts';
import { MAX_SEATS, percent, Team, TICK_HZ } from '../rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity, isOffTheField } from '../rules/units.ts';
import { cellsUnder } from '../terrain/footprints.ts';
import { cellAt } from '../terrain/mesh.ts';
import { listOf, resolve } from './references.ts';
import { navigationOf, type World } from './world.ts';

export interface Spawn {
  kind: number;
  seat: number;
  x: number;
  z: number;
}

export function tally({ tallies }: World, seat: number, what: Tally, amount = 1): void {
  if (seat < MAX_SEATS) tallies.count[tallyIndex(seat, what)] += amount;
}

export function countUnits({ units }: World, team: number): number {
  let count = 0;
  for (let slot = 0; slot < units.alive.length; slot++)
    if (units.alive[slot] && units.team[slot] === team) count++;
  return count;
}

function occupy(world: World, list: World['units'] | World['buildings'], slot: number, who: Spawn): void {
  list.alive[slot] = 1;
  list.generation[slot]++;
  list.bornTick[slot] = world.match.tick;
  list.kind[slot] = who.kind;
  list.seat[slot] = who.seat;
  list.x[slot] = who.x;
  list.z[slot] = who.z;
}

/** Returns the new unit's slot, or -1 if the register is full. */
export function spawnUnit(world: World, who: Spawn, slot = world.units.alive.indexOf(0)): number {
  if (slot < 0) return -1;
  const { units } = world;
  const rule = world.rules.units[who.kind];
  occupy(world, units, slot, who);
  units.team[slot] = world.simulation.teamOfUnit?.(who.seat) ?? rule.team;
  units.health[slot] = rule.health;
  moveToFreeGround(world, slot, who.x, who.z);
  return slot;
}

/** Returns the new building's slot, or -1 if the list is full. Units under it are moved out. */
export const placeBuilding = (world: World, what: Spawn, finished: boolean): number =>
  placeBuildings(world, [what], finished)[0];

/** The same for several at once, such as a wall, so that a unit is moved only once, to the nearer side. */
export function placeBuildings(world: World, list: readonly Spawn[], finished: boolean): number[] {
  const { buildings, units, rules } = world;
  const navigation = navigationOf(world);
  const covered = new Set<number>();
  const slots = list.map((what) => {
    const slot = buildings.alive.indexOf(0);
    if (slot < 0) return -1;
    const rule = rules.buildings[what.kind];
    occupy(world, buildings, slot, what);
    buildings.team[slot] = Team.clans;
    buildings.health[slot] = finished ? rule.health : Math.round(rule.health * rules.economy.siteHealthShare);
    buildings.workTicks[slot] = finished ? rule.workTicks : 0;
    navigation.addBuilding(slot);
    for (const cell of cellsUnder(rules, what.kind, what.x, what.z)) {
      world.ruins.wall[cell] = 0;
      covered.add(cell);
    }
    return slot;
  });
  for (let unit = 0; unit < units.alive.length; unit++) {
    if (!units.alive[unit] || isOffTheField(units.activity[unit]) || rules.units[units.kind[unit]].flies)
      continue;
    const [grid, x, z] = [navigation.walking[units.team[unit]], units.x[unit], units.z[unit]];
    if (grid.isFreeAt(x, z)) continue;
    // A foe leaves by the way that was open a moment ago, or else goes outside. It never crosses an older wall.
    const isFoe = units.team[unit] !== Team.clans;
    const to =
      isFoe && (grid.wayOut(x, z, covered) ?? grid.nearestFree(x, z, navigation.terrain.spawnZones.at(0)));
    moveToFreeGround(world, unit, to ? to.x : x, to ? to.z : z);
  }
  return slots;
}

/** Puts a unit on the nearest free ground. For the clans, that is never an enclosed pocket inside a thick wall. */
export function moveToFreeGround(world: World, slot: number, x: number, z: number): void {
  const { units } = world;
  const { walking, terrain } = navigationOf(world);
  const team = units.team[slot];
  const free = walking[team].nearestFree(x, z, team === Team.clans ? terrain.spawnZones.at(0) : undefined);
  units.x[slot] = free.x;
  units.z[slot] = free.z;
  units.resting[slot] = 0;
}

export const isFinished = ({ buildings, rules }: World, slot: number): boolean =>
  buildings.workTicks[slot] >= rules.buildings[buildings.kind[slot]].workTicks;

export const percentBuilt = ({ buildings, rules }: World, slot: number): number =>
  percent(buildings.workTicks[slot], rules.buildings[buildings.kind[slot]].workTicks);

export function clearOrderQueue({ units, plans }: World, slot: number): void {
  for (; units.queued[slot] > 0; units.queued[slot]--)
    clearSlot(plans, slot * QUEUED_ORDERS + units.queued[slot] - 1);
}

export function removeUnit(world: World, slot: number): void {
  clearOrderQueue(world, slot);
  clearSlot(world.units, slot);
}

/** A tower's crew survives, and is left standing where the tower stood. */
export function removeBuilding(world: World, slot: number): void {
  const crew = resolve(world, world.buildings.crew[slot]);
  if (isUnit(crew)) world.units.activity[slotOf(crew)] = Activity.none;
  navigationOf(world).removeBuilding(slot);
  clearSlot(world.buildings, slot);
}

/** A wall leaves a ruin, which `mendAll` rebuilds. */
function destroyBuilding(world: World, slot: number): void {
  const { buildings, ruins, match, rules } = world;
  const [kind, x, z] = [buildings.kind[slot], buildings.x[slot], buildings.z[slot]];
  if (rules.buildings[kind].wall) {
    ruins.wall[cellAt(x, z)] = kind + 1;
    if (isFinished(world, slot)) [match.breaches, match.breachX, match.breachZ] = [match.breaches + 1, x, z];
  }
  removeBuilding(world, slot);
}

/** Heals a unit by `share` of its full health for each second of `forTicks`. */
export function heal({ units, rules }: World, slot: number, share: number, forTicks = TICK_HZ): void {
  const { health } = rules.units[units.kind[slot]];
  units.health[slot] = Math.min(
    health,
    units.health[slot] + Math.ceil((health * share * forTicks) / TICK_HZ),
  );
}

function damageTaken(world: World, slot: number, damage: number): number {
  const { units, rules } = world;
  if (units.team[slot] !== Team.horde) return damage;
  const { slowedDamageShare, heavyDamageShare, finishShare } = rules.effects;
  const { mass, health, armour } = rules.units[units.kind[slot]];
  const dealt = Math.round(
    (damage / (world.simulation.toughness?.(world) ?? 1)) *
      (armour && units.traitTicks[slot] === 0 ? armour.share : 1) *
      (units.chillTicks[slot] > 0 ? rules.combat.chilledDamageShare : 1) *
      (units.slowTicks[slot] > 0 ? slowedDamageShare : 1) *
      (mass >= rules.combat.heavyMass ? heavyDamageShare : 1),
  );
  return dealt > 0 && units.health[slot] - dealt < health * finishShare ? health : dealt;
}

/** False unless the unit is one that rises, and can. */
function lieDown({ units, rules }: World, slot: number): boolean {
  const { rises, health } = rules.units[units.kind[slot]];
  if (!rises || units.isTraitSpent[slot] === 1 || units.burnTicks[slot] > 0) return false;
  units.isTraitSpent[slot] = units.sheltered[slot] = 1;
  units.activity[slot] = Activity.lying;
  units.traitTicks[slot] = rises.ticks;
  units.health[slot] = Math.ceil(health * rises.healthShare);
  units.target[slot] = NO_TARGET;
  return true;
}

/** Damages a unit or building, and removes it at zero health. `bySeat` is credited with a kill. */
export function applyDamage(world: World, target: number, damage: number, bySeat = NO_SEAT): void {
  const { match, rules } = world;
  const list = listOf(world, target);
  const slot = slotOf(target);
  if (!list.alive[slot] || (isUnit(target) && world.units.sheltered[slot])) return;
  const dealt = isUnit(target) ? damageTaken(world, slot, damage) : damage;
  if (list.health[slot] > dealt) return void (list.health[slot] -= dealt);
  if (!isUnit(target)) return destroyBuilding(world, slot);
  if (lieDown(world, slot)) return;

  const isHorde = list.team[slot] === Team.horde;
  const { bounty } = rules.units[list.kind[slot]];
  const { earnsBounties } = rules.economy;
  if (isHorde) match.kills++;
  if (isHorde && earnsBounties.clans) match.money += Math.round(bounty * rules.effects.bountyShare);
  if (!isHorde && earnsBounties.horde) match.points += bounty;
  tally(world, bySeat, 'felled');
  tally(world, list.seat[slot], 'lost');
  navigationOf(world).killedBy[slot] = bySeat;
  removeUnit(world, slot);
}
