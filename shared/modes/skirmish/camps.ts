import { NO_SEAT } from '../../netcode/seats.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { length, MAP_MIDDLE } from '../../rules/scale.ts';
import { isUnit, slotOf, unitTarget } from '../../rules/targets.ts';
import { UnitKind } from '../../rules/units.ts';
import { heal, spawnUnit } from '../../sim/lifecycle.ts';
import type { NavigationCache } from '../../sim/navigation-cache.ts';
import { startTask } from '../../sim/orders.ts';
import { resolve } from '../../sim/references.ts';
import { now } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { around } from '../../terrain/maps/layouts.ts';
import { cellAt, type Camp, type Point } from '../../terrain/mesh.ts';
import { FIRST_MONSTER_SLOT, MONSTER_SLOTS, monsterSlot, skirmishRules } from './rules.ts';
import type { SkirmishWorld } from './world.ts';

const REVIEW_TICKS = 10;
/** The first monster of a camp stands in its middle, and the rest at this share of its radius. */
const RING_SHARE = 0.6;
/** A monster keeps its target unless another is this much nearer. */
const RETARGET_METRES = 3;

function postOf(rules: Ruleset, camp: Camp, place: number): Point {
  if (place === 0) return { x: camp.x, z: camp.z };
  const { x, z } = around(place / (skirmishRules(rules).camps[camp.kind].monsters.length - 1), 100);
  // The matching camp on the other side is rotated by 180 degrees, like the rest of the map.
  const mirror = Math.sign(MAP_MIDDLE - camp.x || MAP_MIDDLE - camp.z || 1);
  const scale = (mirror * camp.metres * RING_SHARE) / 100;
  return { x: camp.x + (x - MAP_MIDDLE) * scale, z: camp.z + (z - MAP_MIDDLE) * scale };
}

function sendToPost(world: SkirmishWorld, camp: Camp, slot: number, place: number): void {
  const { x, z } = postOf(world.rules, camp, place);
  startTask(world, slot, { order: Order.manoeuvre, x, z, cell: cellAt(camp.x, camp.z) });
  world.units.passive[slot] = 1;
}

/** Respawns a camp's monsters when due. They attack when provoked, and otherwise return to their posts and heal. */
export function stepCamp(world: SkirmishWorld, navigation: NavigationCache, index: number): void {
  const { units, camps, rules } = world;
  const { camps: campRules, monsterHealShare } = skirmishRules(rules);
  const camp = navigation.terrain.camps[index];
  const { monsters } = campRules[camp.kind];
  const first = monsterSlot(index);
  if (camps.returnTick[index] > now(world)) return;
  if (camps.returnTick[index] > 0) {
    camps.returnTick[index] = 0;
    monsters.forEach((name, place) => {
      spawnUnit(world, { kind: UnitKind[name], seat: NO_SEAT, ...postOf(rules, camp, place) }, first + place);
      sendToPost(world, camp, first + place, place);
    });
  }
  if (now(world) % REVIEW_TICKS !== 0) return;

  const living = monsters.map((_, place) => first + place).filter((slot) => units.alive[slot]);
  const intruders = withinLeash(world, camp);
  const isProvoked =
    intruders.length > 0 &&
    (living.some(
      (slot) => !units.passive[slot] || units.health[slot] < rules.units[units.kind[slot]].health,
    ) ||
      intruders.some((slot) => provokes(world, camp, first, slot)));
  for (const slot of living) {
    if (isProvoked) attackNearest(world, slot, intruders);
    else if (!units.passive[slot]) sendToPost(world, camp, slot, slot - first);
    else heal(world, slot, monsterHealShare, REVIEW_TICKS);
  }
}

function withinLeash({ units, rules }: SkirmishWorld, { x, z }: Camp): number[] {
  const { leashMetres } = skirmishRules(rules);
  const slots: number[] = [];
  for (let slot = 0; slot < FIRST_MONSTER_SLOT; slot++) {
    if (!units.alive[slot] || units.sheltered[slot]) continue;
    if (length(units.x[slot] - x, units.z[slot] - z) < leashMetres) slots.push(slot);
  }
  return slots;
}

/**
 * A unit provokes a camp by stopping in it, attack-moving into it or targeting its monsters, but not by walking
 * through.
 */
function provokes(world: SkirmishWorld, camp: Camp, first: number, slot: number): boolean {
  const { units } = world;
  const isInside = (x: number, z: number): boolean => length(x - camp.x, z - camp.z) < camp.metres;
  const order = units.order[slot];
  const target = resolve(world, units.target[slot]);
  if (isUnit(target) && slotOf(target) >= first && slotOf(target) < first + MONSTER_SLOTS) return true;
  if (order === Order.attackMove) return isInside(units.goalX[slot], units.goalZ[slot]);
  return (order === Order.idle || order === Order.hold) && isInside(units.x[slot], units.z[slot]);
}

function attackNearest(world: SkirmishWorld, monster: number, intruders: readonly number[]): void {
  const { units } = world;
  const current = resolve(world, units.orderTarget[monster]);
  const cost = (slot: number): number =>
    length(units.x[slot] - units.x[monster], units.z[slot] - units.z[monster]) -
    (unitTarget(slot) === current ? RETARGET_METRES : 0);
  const nearest = unitTarget(intruders.reduce((best, slot) => (cost(slot) < cost(best) ? slot : best)));
  units.passive[monster] = 0;
  if (nearest !== current) startTask(world, monster, { order: Order.attack, target: nearest });
}
