import { expect, test } from 'vitest';
import { Scenario } from '../../testing/scenario.ts';

function threeTowers() {
  const scenario = Scenario.quiet();
  const buildings = [116, 128, 140].map((x) => scenario.building('slinger', x, 124));
  return { scenario, world: scenario.world, buildings };
}

test('each empty tower gets its nearest man, and asking again sends no second one', () => {
  const { scenario, world, buildings } = threeTowers();
  const units = [140, 128, 116, 127].map((x, index) => scenario.friend('scotsman', x, 130 + index));
  const command = { type: 'manMany', units, buildings: [...buildings, 200] };
  expect([scenario.order(command), scenario.order(command)]).toEqual([null, 'manned']);
  scenario.run(5);
  expect(buildings.map((slot) => (world.buildings.crew[slot] & 0xffff) >> 2)).toEqual(
    [2, 1, 0].map((at) => units[at]),
  );
  expect(scenario.order(command)).toBe('manned');
});

test('towers are upgraded for as long as the purse lasts', () => {
  const { scenario, world, buildings } = threeTowers();
  world.match.money = 250;
  const command = { type: 'upgradeMany', buildings };
  expect([scenario.order(command), scenario.order(command)]).toEqual([null, 'tooDear']);
  expect([world.match.money, ...buildings.map((slot) => world.buildings.level[slot])]).toEqual([50, 1, 1, 0]);
});

test('selling many spares the factory, and what a guarded seat did not build', () => {
  const { scenario, world, buildings } = threeTowers();
  const spared = [scenario.building('factory', 128, 140), scenario.building('dyke', 117, 135, 1)];
  Object.assign(world.match, { money: 0, guardedMask: 1 });
  expect(scenario.order({ type: 'sellMany', buildings: [...buildings, ...spared, 1023] })).toBeNull();
  expect([...world.buildings.alive.keys()].filter((slot) => world.buildings.alive[slot])).toEqual(spared);
  expect(world.match.money).toBe(180);
  expect(scenario.order({ type: 'sellMany', buildings: [] })).toBe('gone');
});
