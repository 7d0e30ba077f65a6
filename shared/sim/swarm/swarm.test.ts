import { describe, expect, test } from 'vitest';
import { hashWorld, loadCheckpoint, saveCheckpoint } from '../../master/checkpoint.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { length, Team, ticks } from '../../rules/scale.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { plot, Scenario } from '../../testing/scenario.ts';
import { applyDamage, removeUnit } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { step } from '../step.ts';
import { navigationOf } from '../world.ts';

const SIZE = 10_240;
const STRONG = {
  chieftain: { isPresent: false },
  buildings: { dyke: { health: 8000 }, factory: { health: 8000 } },
};

/** A Siege by day, with nobody at home. */
function emptySiege(patch = {}) {
  const scenario = new Scenario({ mode: 'siege', units: SIZE, leaderless: 'on' }, [patch]);
  scenario.world.units.alive.forEach((_, slot) => removeUnit(scenario.world, slot));
  scenario.world.match.phaseEndTick = ticks(9999);
  return scenario;
}

/** A square of dyke around the factory, but for the stones that `isGap` picks. Returns the slots. */
function ring(scenario, half, isGap = () => false) {
  const slots = [];
  for (let dx = -half; dx <= half; dx += 2) {
    for (let dz = -half; dz <= half; dz += 2)
      if (Math.max(Math.abs(dx), Math.abs(dz)) === half && !isGap(dx, dz))
        slots.push(scenario.building('dyke', 128 + dx, 128 + dz));
  }
  return slots;
}

/** Puts redcaps on the open ground that `isWanted` picks, nearest the middle first. */
function release(scenario, count, isWanted) {
  const { world } = scenario;
  const places = [];
  for (let x = 4.5; x < 250; x += 1.2) {
    for (let z = 4.5; z < 250; z += 1.2)
      if (navigationOf(world).walking[Team.horde].isFreeAt(x, z) && isWanted(x - 128, z - 128))
        places.push([x, z]);
  }
  places.sort((a, b) => length(a[0] - 128, a[1] - 128) - length(b[0] - 128, b[1] - 128));
  expect(places.length).toBeGreaterThanOrEqual(count);
  return places.slice(0, count).map(([x, z]) => {
    const slot = scenario.foe('redcap', x, z);
    giveOrder(world, slot, { order: Order.swarm });
    return slot;
  });
}

const beyond = (metres) => (dx, dz) => Math.max(Math.abs(dx), Math.abs(dz)) > metres;
const within = ({ units }, slots, metres) =>
  slots.filter((slot) => !beyond(metres)(units.x[slot] - 128, units.z[slot] - 128));
const inWalls = (world, slots) =>
  slots.filter(
    (slot) => navigationOf(world).footprints[cellAt(world.units.x[slot], world.units.z[slot])] >= 0,
  );

describe('ten thousand', { timeout: 120_000 }, () => {
  test('pile against a closed ring, attack nearly all of it, come to rest, and never pass through', () => {
    const scenario = emptySiege(STRONG);
    const { units, buildings } = scenario.world;
    const wall = ring(scenario, 25);
    const horde = release(scenario, 10_000, beyond(30));
    scenario.run(45);
    const path = new Float64Array(SIZE);
    const [startX, startZ] = [units.x.slice(), units.z.slice()];
    for (let left = ticks(2); left > 0; left--) {
      const [x, z] = [units.x.slice(), units.z.slice()];
      step(scenario.world);
      for (const slot of horde) path[slot] += length(units.x[slot] - x[slot], units.z[slot] - z[slot]);
    }
    const jitters = (slot) =>
      path[slot] > 0.3 &&
      length(units.x[slot] - startX[slot], units.z[slot] - startZ[slot]) < 0.3 * path[slot];
    expect(within(scenario.world, horde, 26)).toEqual([]);
    expect(wall.filter((slot) => buildings.health[slot] < 8000).length).toBeGreaterThan(0.95 * wall.length);
    expect(horde.filter((slot) => path[slot] < 0.05).length).toBeGreaterThan(9000);
    expect(horde.filter(jitters).length).toBeLessThan(10);
  });

  test('are moved aside by a wall that is built among them, pour through one that is sold, and resume alike from a checkpoint', () => {
    const scenario = emptySiege(STRONG);
    const { world } = scenario;
    const wall = ring(scenario, 25);
    const horde = release(scenario, 10_000, beyond(27));
    scenario.run(8);
    const units = [scenario.friend('scotsman', 128, 140)];
    expect(
      scenario.order({
        type: 'build',
        kind: BuildingKind.dyke,
        units,
        queue: false,
        ...plot(103, 155, 153, 155),
      }),
    ).toBeNull();
    expect([inWalls(world, horde), within(world, horde, 26)]).toEqual([[], []]);

    const buildings = wall.filter(
      (slot) => world.buildings.z[slot] === 103 && Math.abs(world.buildings.x[slot] - 128) < 8,
    );
    expect(scenario.order({ type: 'sellMany', buildings })).toBeNull();
    scenario.run(2.1);
    const copy = loadCheckpoint(world, saveCheckpoint(world));
    scenario.run(8);
    while (copy.match.tick < world.match.tick) step(copy);
    expect(hashWorld(copy)).toBe(hashWorld(world));
    expect(within(world, horde, 24).length).toBeGreaterThan(200);
    expect(inWalls(world, horde)).toEqual([]);
  });

  test('find their way through a maze', () => {
    const scenario = emptySiege(STRONG);
    ring(scenario, 19, (dx, dz) => dz > 0 && Math.abs(dx) < 4);
    ring(scenario, 27, (dx, dz) => dz < 0 && Math.abs(dx) < 4);
    const horde = release(scenario, 10_000, beyond(30));
    expect(scenario.until(() => within(scenario.world, horde, 17).length > 100, 70)).toBe(true);
    expect([scenario.world.match.breaches, inWalls(scenario.world, horde)]).toEqual([0, []]);
  });
});

test('a horde breaks the weakest stone, though others are nearer', () => {
  const scenario = emptySiege();
  const { buildings, match } = scenario.world;
  const weak = ring(scenario, 21).find((slot) => buildings.x[slot] === 141 && buildings.z[slot] === 107);
  applyDamage(scenario.world, buildingTarget(weak), 300);
  release(scenario, 12, (dx, dz) => dz < -50 && Math.abs(dx) < 4);
  expect(scenario.until(() => match.breaches > 0, 120)).toBe(true);
  expect([match.breachX, match.breachZ]).toEqual([141, 107]);
});

test.each(['pass', 'loch', 'hilltop', ...[1, 2, 3, 4]])(
  'on the map %s, nothing is left behind from any spawn zone',
  (map) => {
    const scenario = new Scenario(
      { mode: 'siege', units: 1024, ...(map > 0 ? { map: 'random', seed: map } : { map }) },
      [STRONG],
    );
    const { world } = scenario;
    world.units.alive.forEach((_, slot) => removeUnit(world, slot));
    const { spawnZones } = navigationOf(world).terrain;
    const isAtZone = (dx, dz) =>
      spawnZones.some(({ x, z }) => Math.max(Math.abs(128 + dx - x), Math.abs(128 + dz - z)) < 13);
    const horde = release(
      scenario,
      400,
      (dx, dz) => isAtZone(dx, dz) && Math.round((dx + 7 * dz) / 1.2) % 5 === 0,
    );
    scenario.run(40);
    expect(within(world, horde, 25)).toHaveLength(horde.length);
  },
);

test('stones that fill a dead end put nobody inside the wall beside it', () => {
  const scenario = emptySiege(STRONG);
  ring(scenario, 25);
  const horde = release(scenario, 600, (dx, dz) => dx > 26 && Math.abs(dz) < 24);
  const units = [scenario.friend('scotsman', 128, 140)];
  for (const line of [plot(157, 105, 157, 151), plot(155, 151), plot(155, 105, 155, 149)])
    expect(
      scenario.order({ type: 'build', kind: BuildingKind.dyke, units, queue: false, ...line }),
    ).toBeNull();
  expect([inWalls(scenario.world, horde), within(scenario.world, horde, 26)]).toEqual([[], []]);
});
