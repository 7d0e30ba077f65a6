import { BUILDINGS, SITE_HEALTH_SHARE } from '../rules/buildings.ts';
import { Team } from '../rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity, UNITS } from '../rules/units.ts';
import { clearSlot } from './columns.ts';
import { landOf } from './land.ts';
import { listOf, resolve } from './references.ts';
import type { World } from './world.ts';

export interface Newcomer {
  kind: number;
  seat: number;
  team: number;
  x: number;
  z: number;
}

function occupy(world: World, list: World['units'] | World['buildings'], slot: number, who: Newcomer): void {
  list.alive[slot] = 1;
  list.generation[slot]++;
  list.bornTick[slot] = world.match.tick;
  list.kind[slot] = who.kind;
  list.seat[slot] = who.seat;
  list.team[slot] = who.team;
  list.x[slot] = who.x;
  list.z[slot] = who.z;
}

/** Returns the new unit's slot, or -1 if the register is full. */
export function spawnUnit(world: World, who: Newcomer, slot = world.units.alive.indexOf(0)): number {
  if (slot < 0) return -1;
  occupy(world, world.units, slot, { ...who, ...landOf(world).nearestFree(who.x, who.z) });
  world.units.health[slot] = UNITS[who.kind].health;
  return slot;
}

/** Returns the new building's slot, or -1 if the list is full. */
export function placeBuilding(world: World, what: Newcomer, finished: boolean): number {
  const { buildings, units } = world;
  const slot = buildings.alive.indexOf(0);
  if (slot < 0) return -1;
  const rule = BUILDINGS[what.kind];
  occupy(world, buildings, slot, what);
  buildings.health[slot] = finished ? rule.health : Math.round(rule.health * SITE_HEALTH_SHARE);
  buildings.workTicks[slot] = finished ? rule.workTicks : 0;
  const land = landOf(world);
  land.buildingsChanged();
  for (let unit = 0; unit < units.alive.length; unit++) {
    if (units.alive[unit] && units.activity[unit] !== Activity.manning)
      stepOut(world, unit, units.x[unit], units.z[unit]);
  }
  return slot;
}

/** Puts a unit on the free ground nearest to a point. */
export function stepOut(world: World, slot: number, x: number, z: number): void {
  const free = landOf(world).nearestFree(x, z);
  world.units.x[slot] = free.x;
  world.units.z[slot] = free.z;
}

export const isFinished = ({ buildings }: World, slot: number): boolean =>
  buildings.workTicks[slot] >= BUILDINGS[buildings.kind[slot]].workTicks;

export function hurt(world: World, target: number, damage: number): void {
  const list = listOf(world, target);
  const slot = slotOf(target);
  if (!list.alive[slot]) return;
  if (list.health[slot] > damage) {
    list.health[slot] -= damage;
  } else if (isUnit(target)) {
    if (list.team[slot] === Team.horde) {
      world.match.money += UNITS[list.kind[slot]].bounty;
      world.match.kills++;
    }
    clearSlot(list, slot);
  } else {
    // The man inside falls with the tower, and is left standing where it stood.
    const crew = resolve(world, world.buildings.crew[slot]);
    if (crew !== NO_TARGET) world.units.activity[slotOf(crew)] = Activity.none;
    clearSlot(list, slot);
    landOf(world).buildingsChanged();
  }
}
