import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { DEFAULT_UNITS } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { cellAt, heightAt, inSteps } from '../../terrain/mesh.ts';
import { plot, Scenario } from '../../testing/scenario.ts';
import { applyDamage } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { navigationOf } from '../world.ts';
import { UNREACHED } from '../../terrain/flow-field.ts';

const block = (count, make, x, z) =>
  Array.from({ length: count }, (_, index) => make(x + (index % 6) * 1.5, z + Math.floor(index / 6) * 1.5));
const men = (scenario, count, x, z) =>
  block(count, (...place) => scenario.friend('scotsman', ...place), x, z);
const raid = (scenario, slots) =>
  slots.forEach((slot) => giveOrder(scenario.world, slot, { order: Order.raid }));

/** Dykes across the whole clearing at x = 129, but for the rows that `others` names. */
function wallAcross(scenario, others = {}) {
  const { open } = navigationOf(scenario.world).terrain;
  const slots = {};
  for (let z = 85; z < 180; z += 2) {
    if (open[cellAt(129, z)] && others[z] !== 'gap')
      slots[z] = scenario.building(others[z] ?? 'dyke', 129, z);
  }
  for (let x = 129; x < 145; x += 2) if (open[cellAt(x, 181)]) scenario.building('dyke', x, 181);
  return slots;
}

function ring(scenario, x, z, half) {
  const slots = [];
  for (let dx = -half; dx <= half; dx += 2) {
    for (let dz = -half; dz <= half; dz += 2)
      if (Math.abs(dx) === half || Math.abs(dz) === half)
        slots.push(scenario.building('dyke', x + dx, z + dz));
  }
  return slots;
}

test('a blocked unit keeps its order, and idle friends make way', () => {
  const scenario = Scenario.quiet();
  const walls = ring(scenario, 129, 129, 8);
  applyDamage(scenario.world, buildingTarget(walls[4]), 9999);
  const walker = scenario.friend('scotsman', 108, 129);
  const plug = [128.4, 129.6].flatMap((z) => [120.4, 121.6].map((x) => scenario.friend('scotsman', x, z)));
  scenario.order({ type: 'hold', units: plug });
  scenario.order({ type: 'move', units: [walker], ...inSteps({ x: 133, z: 129 }) });
  scenario.run(20);
  expect([scenario.world.units.order[walker], scenario.world.units.x[walker] < 121]).toEqual([
    Order.move,
    true,
  ]);
  scenario.order({ type: 'stop', units: plug });
  expect(scenario.until(() => scenario.metresFrom(walker, 133, 129) < 0.2, 10)).toBe(true);
});

test('a group queues through a gap, and does not take a long detour', () => {
  const scenario = Scenario.quiet();
  wallAcross(scenario, { 129: 'gap', 105: 'gap' });
  const units = men(scenario, 40, 110, 124);
  scenario.order({ type: 'move', units, ...inSteps({ x: 145, z: 129 }) });
  const { x, z } = scenario.world.units;
  let farthest = 0;
  const isThrough = () => {
    farthest = Math.max(farthest, ...units.map((slot) => Math.abs(z[slot] - 129)));
    return units.every((slot) => x[slot] > 134);
  };
  expect(scenario.until(isThrough, 30)).toBe(true);
  expect(farthest).toBeLessThan(10);
});

test.each([
  [30, 140, 132],
  [100, 130, 130],
  [56, 88, 126],
])(
  'a group of %i arrives in a formation and comes to a complete rest: no shaking, no stacking',
  (count, ...goal) => {
    const scenario = Scenario.quiet();
    const units = men(scenario, count, 106, 118);
    scenario.order({ type: 'move', units, ...inSteps({ x: goal[0], z: goal[1] }) });
    scenario.run(30);
    const { x, z, order } = scenario.world.units;
    const places = () => units.map((slot) => [x[slot], z[slot], order[slot]]);
    const before = places();
    scenario.run(2);
    expect(places()).toEqual(before.map(([x, z]) => [x, z, Order.idle]));
    const gaps = units.flatMap((a) =>
      units.filter((b) => b > a).map((b) => scenario.metresFrom(a, x[b], z[b])),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(2 * DEFAULT_UNITS[0].radiusMetres - 0.1);
    expect(Math.max(...units.map((slot) => scenario.metresFrom(slot, ...goal)))).toBeLessThan(
      Math.sqrt(count) * 2,
    );
  },
);

test('walled out, the horde breaks the cheapest wall', () => {
  const scenario = Scenario.quiet();
  const factory = scenario.building('factory', 130, 130);
  const walls = ring(scenario, 129, 129, 10);
  const { buildings } = scenario.world;
  const weak = walls.find((slot) => buildings.x[slot] === 123 && buildings.z[slot] === 139);
  applyDamage(scenario.world, buildingTarget(weak), 320);
  raid(
    scenario,
    block(3, (...place) => scenario.foe('redcap', ...place), 100, 128),
  );
  expect(
    scenario.until(() => buildings.health[factory] < DEFAULT_BUILDINGS[BuildingKind.factory].health),
  ).toBe(true);
  expect(
    walls.filter((slot) => buildings.health[slot] < DEFAULT_BUILDINGS[BuildingKind.dyke].health),
  ).toEqual([weak]);
});

test('paths update as walls are built and destroyed, and a gate admits only allies', () => {
  const scenario = Scenario.quiet();
  const walker = scenario.friend('scotsman', 104, 129);
  scenario.order({ type: 'move', units: [walker], ...inSteps({ x: 150, z: 129 }) });
  scenario.run(1);
  const walls = wallAcross(scenario, { 141: 'gate' });
  expect(scenario.until(() => scenario.metresFrom(walker, 129, 141) < 1.5, 10)).toBe(true);
  expect(scenario.until(() => scenario.metresFrom(walker, 150, 129) < 0.2, 10)).toBe(true);
  applyDamage(scenario.world, unitTarget(walker), 9999);

  const foe = scenario.foe('kelpie', 110, 141, 1);
  scenario.order({ type: 'move', units: [foe], ...inSteps({ x: 140, z: 141 }) }, 1);
  expect(scenario.until(() => scenario.world.units.x[foe] > 128, 4)).toBe(false);
  applyDamage(scenario.world, buildingTarget(walls[121]), 9999);
  scenario.order({ type: 'move', units: [foe], ...inSteps({ x: 140, z: 141 }) }, 1);
  expect(scenario.until(() => scenario.metresFrom(foe, 140, 141) < 0.3, 15)).toBe(true);
});

test.each(['pass', 'loch', 'hilltop', 'random'])(
  'on the %s map no stuck unit stalls a wave: every kind gets to the factory through walls',
  (map) => {
    const scenario = Scenario.quiet({ map, seed: 7 });
    const { units, buildings } = scenario.world;
    const factory = scenario.building('factory', 130, 130);
    ring(scenario, 129, 129, 12);
    // Marks the unit that keeps the match open as in a tower, so that nothing can attack it.
    units.activity[255] = 2;
    const kinds = ['redcap', 'redcap', 'bogle', 'trow', 'kelpie', 'giant'];
    const horde = navigationOf(scenario.world).terrain.spawnZones.flatMap(({ x, z }) =>
      Array.from({ length: 24 }, (_, index) =>
        scenario.foe(kinds[index % 6], x + (index % 5) * 2 - 4, z + Math.floor(index / 5) * 2 - 4),
      ),
    );
    raid(scenario, horde);
    const isThere = (slot) =>
      scenario.metresFrom(slot, 130, 130) <
      Math.max(18, DEFAULT_UNITS[units.kind[slot]].weapon.rangeMetres * 1.35 + 8);
    expect(
      scenario.until(() => buildings.health.fill(3000, factory, factory + 1) && horde.every(isThere), 90),
    ).toBe(true);
  },
);

test('an unreachable goal means the nearest reachable point', () => {
  const scenario = Scenario.quiet();
  const man = scenario.friend('scotsman', 128, 110);
  scenario.order({ type: 'move', units: [man], ...inSteps({ x: 128, z: 82 }) });
  expect(scenario.until(() => scenario.world.units.order[man] === Order.idle, 15)).toBe(true);
  expect(scenario.metresFrom(man, 128, 82)).toBeLessThan(16);
  applyDamage(scenario.world, unitTarget(man), 9999);

  ring(scenario, 129, 139, 6);
  const foe = scenario.foe('redcap', 110, 120, 1);
  scenario.order({ type: 'move', units: [foe], ...inSteps({ x: 133, z: 139 }) }, 1);
  expect(scenario.until(() => scenario.world.units.order[foe] === Order.idle, 20)).toBe(true);
  expect(scenario.metresFrom(foe, 137, 139)).toBeLessThan(1.5);
});

test('nobody keeps throwing at a target behind a hill, and a unit ordered to attack it walks round', () => {
  const scenario = Scenario.quiet();
  const { terrain } = navigationOf(scenario.world);
  for (let row = 60; row <= 68; row++) terrain.heights[row * 129 + 64] += 14;
  const [man, foe] = [scenario.friend('scotsman', 118, 128), scenario.foe('trow', 138, 128)];
  scenario.run(5);
  expect([scenario.launches, scenario.world.units.target[man], heightAt(terrain, 128, 128) > 14]).toEqual([
    [],
    0,
    true,
  ]);
  const seen = scenario.foe('redcap', 118, 151);
  expect(scenario.until(() => !scenario.world.units.alive[seen], 15)).toBe(true);
  const thrown = scenario.launches.length;
  scenario.order({ type: 'attack', units: [man], target: unitTarget(foe) });
  expect(scenario.until(() => scenario.launches.length > thrown, 10)).toBe(true);
  expect(scenario.metresFrom(man, 118, 128)).toBeGreaterThan(1);
});

test('throwers lead a moving target', () => {
  const scenario = Scenario.quiet();
  scenario.friend('scotsman', 128, 118);
  const runner = scenario.foe('redcap', 106, 134, 1);
  scenario.order({ type: 'move', units: [runner], ...inSteps({ x: 152, z: 134 }) }, 1);
  scenario.run(8);
  expect(scenario.world.units.health[runner]).toBeLessThan(
    DEFAULT_UNITS[scenario.world.units.kind[runner] || 3].health - 20,
  );
});

test('a building never traps a unit, nor stands on water, a cliff or a spawn zone', () => {
  const place = fc.integer({ min: 108, max: 148 });
  const builds = fc.array(fc.tuple(fc.constantFrom(0, 4, 4, 4, 4, 6), place, place, place, place), {
    minLength: 25,
    maxLength: 40,
  });
  let gates = 0;
  fc.assert(
    fc.property(builds, fc.constantFrom(0, -40), (orders, shift) => {
      const scenario = Scenario.quiet();
      const { world } = scenario;
      const units = men(scenario, 18, 122, 124);
      world.match.money = 100_000;
      for (const [kind, x, z, toX, toZ] of orders)
        scenario.order({ type: 'build', units, kind, ...plot(x + shift, z, toX + shift, toZ) });
      const { terrain, walking, footprints } = navigationOf(world);
      const out = walking[0].flowField(cellAt(terrain.spawnZones[0].x, terrain.spawnZones[0].z));
      expect(
        units.filter((slot) => out.costAt(cellAt(world.units.x[slot], world.units.z[slot])) === UNREACHED),
      ).toEqual([]);
      expect(footprints.some((slot, cell) => slot >= 0 && !terrain.open[cell])).toBe(false);
      gates += world.buildings.kind.filter((kind) => kind === BuildingKind.gate).length;
    }),
    { seed: 3, numRuns: 12, endOnFailure: true },
  );
  expect(gates).toBeGreaterThan(20);
});
