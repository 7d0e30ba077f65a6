import fc from 'fast-check';
import { expect, test } from 'vitest';
import { terrainOf, DEFAULT_SETTINGS } from '../../modes/registry.ts';
import { CAMP_COUNT, DEFAULT_SKIRMISH, MONSTER_SLOTS } from '../../modes/skirmish/rules.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { FIELD_METRES } from '../../rules/economy.ts';
import { RULES } from '../../testing/scenario.ts';
import { cellAt, cellX, cellZ, heightAt } from '../mesh.ts';
import { planPlots } from '../placement.ts';

const NO_SITES = { alive: [], kind: [], team: [], x: [], z: [] };

function expectPlayable(settings) {
  const terrain = terrainOf({ ...DEFAULT_SETTINGS, ...settings });
  const { open, heights, spawnZones, fields } = terrain;
  const cells = [...open.keys()];
  // `open` marks the cells from which a unit can walk to the middle.
  const isOpenAround =
    (metres) =>
    ({ x, z }) =>
      cells.every((cell) => open[cell] || Math.hypot(cellX(cell) - x, cellZ(cell) - z) > metres);
  expect(spawnZones.length).toBeGreaterThanOrEqual(3);
  expect(spawnZones.every(isOpenAround(9))).toBe(true);
  expect(fields.every(isOpenAround(FIELD_METRES))).toBe(true);
  expect(isOpenAround(28)({ x: 128, z: 128 })).toBe(true);
  expect(Math.min(...spawnZones.map(({ x, z }) => Math.hypot(x - 128, z - 128)))).toBeGreaterThan(95);
  expect(fields.map((field) => [field.yield, Math.hypot(field.x - 128, field.z - 128) > 55])).toEqual([
    [1, false],
    [1, false],
    [2, true],
    [2, true],
    [2, true],
  ]);
  for (const [kind, x, z] of [
    [BuildingKind.factory, 128, 128],
    [BuildingKind.bothy, 115, 129],
  ]) {
    expect(planPlots(RULES, terrain, NO_SITES, kind, { x, z })[0].error).toBeNull();
  }

  expect(heights.filter((height) => height < 0).length, 'water').toBeGreaterThan(40);
  expect(cells.filter((cell) => !open[cell]).length, 'crags').toBeGreaterThan(2000);
  const widthAt = ([{ x, z }, next]) => {
    const [dx, dz] = [next.x - x, next.z - z].map((part) => part / Math.hypot(next.x - x, next.z - z));
    const reach = (side) =>
      [...Array(60).keys()].findIndex(
        (metres) => !open[cellAt(x + dz * side * metres, z - dx * side * metres)],
      ) >>> 0;
    return reach(1) + reach(-1);
  };
  expect(Math.min(...terrain.roads.map((road) => widthAt(road.slice(-2)))), 'a chokepoint').toBeLessThan(26);
}

test.each(['pass', 'loch', 'hilltop'])('the %s map is playable, and the same whatever the seed', (map) => {
  expectPlayable({ map });
  const [a, b] = [1, 2].map((seed) => terrainOf({ ...DEFAULT_SETTINGS, map, seed }).heights.join());
  expect(a === b).toBe(true);
});

test('the Skirmish map is exactly the same from either home, with room in every camp', () => {
  const terrain = terrainOf({ ...DEFAULT_SETTINGS, mode: 'skirmish' });
  const { heights, open, camps, homes } = terrain;
  const turned = (place) => ({ ...place, x: 256 - place.x, z: 256 - place.z });
  expect(heights.toReversed().join() === heights.join()).toBe(true);
  expect(open.toReversed().join() === open.join()).toBe(true);
  // This holds within a cell too, since a 180 degree rotation preserves the cell's diagonal.
  expect(heightAt(terrain, 71.5, 100.25)).toBeCloseTo(heightAt(terrain, 184.5, 155.75), 5);
  expect(homes[1]).toEqual(turned(homes[0]));
  expect(new Set(camps.map(turned))).toEqual(new Set(camps));

  const sizes = camps.map(({ kind }) => DEFAULT_SKIRMISH.camps[kind].monsters.length);
  expect([camps.length, sizes.reduce((all, size) => all + size), Math.max(...sizes)]).toEqual([
    CAMP_COUNT,
    61,
    MONSTER_SLOTS,
  ]);
  const closed = [...open.keys()].filter((cell) => !open[cell]);
  const roomAt = ({ x, z }) =>
    Math.min(...closed.map((cell) => Math.hypot(cellX(cell) - x, cellZ(cell) - z)));
  expect(camps.filter((camp) => roomAt(camp) < camp.metres + 3)).toEqual([]);
  expect(roomAt(homes[0])).toBeGreaterThan(homes[0].metres);
  expect(closed.length / open.length, 'crags and water').toBeGreaterThan(0.4);
  expect(heights.filter((height) => height < 0).length, 'water').toBeGreaterThan(200);
});

test('every seed is playable', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 0xffffffff }), (seed) => expectPlayable({ map: 'random', seed })),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 100), endOnFailure: true },
  );
});
