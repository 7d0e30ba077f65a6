import { expect, test } from 'vitest';
import { hashWorld } from '../../master/checkpoint.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { Scenario } from '../../testing/scenario.ts';
import { execute } from '../commands/execute.ts';
import { applyDamage } from '../lifecycle.ts';

function walled() {
  const scenario = Scenario.quiet();
  const wall = Array.from({ length: 12 }, (_, index) =>
    scenario.building(index === 5 ? 'gate' : 'dyke', 117 + 2 * index, 121),
  );
  const units = [126, 130].map((x) => scenario.friend('scotsman', x, 128));
  const hurt = (slot, damage) => applyDamage(scenario.world, buildingTarget(slot), damage);
  return { scenario, world: scenario.world, wall, units, hurt };
}

test('menders rebuild a breach as it was, repair all that is damaged however far apart, and then stand idle', () => {
  const { scenario, world, wall, units, hurt } = walled();
  const tower = scenario.building('mortar', 128, 150);
  for (const slot of [wall[4], wall[5]]) hurt(slot, 1000);
  for (const slot of [wall[0], wall[11], tower]) hurt(slot, 40);
  expect(world.match).toMatchObject({ breaches: 2, breachX: 127, breachZ: 121 });
  world.match.money = 100;

  expect(scenario.order({ type: 'mendAll', units })).toBeNull();
  expect(world.match.money).toBe(100 - 6 - 15);
  expect(world.units.orderTarget[units[0]]).not.toBe(world.units.orderTarget[units[1]]);
  expect(scenario.until(() => units.every((slot) => world.units.order[slot] === Order.idle))).toBe(true);
  const { kind, x, health } = world.buildings;
  expect(wall.map((slot) => [x[slot], health[slot]]).sort(([a], [b]) => a - b)).toEqual(
    wall.map((_, index) => [117 + 2 * index, index === 5 ? 340 : 420]),
  );
  expect([kind[x.indexOf(127)], health[tower]]).toEqual([BuildingKind.gate, 620]);
});

test('a sold stone is no breach, and an order with nothing to do changes nothing', () => {
  const { scenario, world, wall, units, hurt } = walled();
  scenario.order({ type: 'sell', building: wall[0] });
  const mend = () => execute(world, { seat: 0, seenTick: 9, command: { type: 'mendAll', units } });
  expect([world.match.breaches, mend()]).toEqual([0, 'nothingToMend']);
  hurt(wall[1], 1000);
  world.match.money = 5;
  const before = hashWorld(world);
  expect([mend(), hashWorld(world)]).toEqual(['tooDear', before]);
});

test('a mender stays inside a ring, even for its corners and its gate', () => {
  const scenario = Scenario.quiet();
  const ring = [];
  for (let x = 119; x <= 137; x += 2) {
    for (let z = 119; z <= 137; z += 2)
      if ([x, z].some((at) => at === 119 || at === 137))
        ring.push(scenario.building(x === 121 && z === 119 ? 'gate' : 'dyke', x, z));
  }
  for (const slot of ring) applyDamage(scenario.world, buildingTarget(slot), 5);
  const man = scenario.friend('scotsman', 128, 128);
  scenario.order({ type: 'mendAll', units: [man] });
  const { x, z, order } = scenario.world.units;
  const isOutside = () => Math.max(Math.abs(x[man] - 128), Math.abs(z[man] - 128)) > 8;
  scenario.until(() => isOutside() || order[man] === Order.idle, 200);
  expect(isOutside()).toBe(false);
  expect(new Set(ring.map((slot) => scenario.world.buildings.health[slot]))).toEqual(new Set([420, 340]));
});

test('a short purse goes to the stone nearest the middle, and a scratch takes only a few men', () => {
  const { scenario, world, wall, units, hurt } = walled();
  for (const slot of [wall[0], wall[6]]) hurt(slot, 1000);
  units.push(...[1, 2, 3, 4, 5, 6].map((more) => scenario.friend('scotsman', 124 + more, 132)));
  world.match.money = 6;
  expect(scenario.order({ type: 'mendAll', units })).toBeNull();
  expect([world.buildings.x[wall[0]], world.buildings.alive[wall[6]]]).toEqual([129, 0]);
  expect(units.filter((slot) => world.units.order[slot] === Order.mend)).toHaveLength(4);
});
