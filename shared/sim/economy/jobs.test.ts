import { expect, test } from 'vitest';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../rules/buildings.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { applyDamage, isFinished } from '../lifecycle.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { plot, Scenario } from '../../testing/scenario.ts';

const { dyke, slinger } = BuildingKind;
const finished = ({ world }) =>
  world.buildings.alive.filter((alive, slot) => alive && isFinished(world, slot)).length;

test('a whole wall is built before the next queued order starts', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  scenario.order({ type: 'build', units, kind: dyke, ...plot(121, 135, 139, 135) });
  scenario.order({ type: 'harvest', units, queue: true, field: 0 });
  expect(scenario.until(() => scenario.world.units.activity[units[0]] === Activity.harvesting, 90)).toBe(
    true,
  );
  expect(finished(scenario)).toBe(10);
});

test('unreachable segments do not stop the rest of a thick wall', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  for (const z of [131, 133, 135])
    scenario.order({ type: 'build', units, kind: dyke, ...plot(121, z, 129, z) });
  expect(scenario.until(() => finished(scenario) === 12, 90)).toBe(true);
});

test('towers that are queued for a busy group each get a man of their own', () => {
  const scenario = Scenario.quiet();
  const units = [120, 122, 124].map((x) => scenario.friend('scotsman', x, 140));
  const towers = [120, 128].map((x) => scenario.building('slinger', x, 120));
  scenario.order({ type: 'move', units, ...inSteps({ x: 122, z: 130 }) });
  for (const building of towers) scenario.order({ type: 'man', units, queue: true, building });
  expect(scenario.until(() => towers.every((tower) => scenario.world.buildings.crew[tower]), 15)).toBe(true);
});

test('a building queued after an order to man a tower still gets built', () => {
  const scenario = Scenario.quiet();
  const units = [scenario.friend('scotsman', 120, 140)];
  scenario.order({ type: 'man', units, building: scenario.building('slinger', 120, 128) });
  scenario.order({ type: 'build', units, queue: true, kind: slinger, ...plot(140, 140) });
  expect(scenario.until(() => finished(scenario) === 2)).toBe(true);
});

test('an unfinished building refunds its full cost, or less if it is damaged', () => {
  const refunds = [0, 90].map((damage) => {
    const scenario = Scenario.quiet();
    scenario.order({
      type: 'build',
      units: [scenario.friend('scotsman', 110, 140)],
      kind: slinger,
      ...plot(140, 140),
    });
    const before = scenario.world.match.money;
    applyDamage(scenario.world, buildingTarget(0), damage);
    scenario.order({ type: 'sell', building: 0 });
    return scenario.world.match.money - before;
  });
  expect(refunds).toEqual([DEFAULT_BUILDINGS[slinger].cost, DEFAULT_BUILDINGS[slinger].cost / 4]);
});

test('an order to man a tower outlasts any order that is queued after it', () => {
  const scenario = Scenario.quiet();
  const { buildings, match } = scenario.world;
  const units = [120, 122, 124].map((x) => scenario.friend('scotsman', x, 140));
  const [first, second] = [120, 132].map((x) => scenario.building('slinger', x, 128));
  const move = (units) => scenario.order({ type: 'move', units, queue: true, ...plot(124, 150) });
  scenario.order({ type: 'man', units, building: first });
  expect([move(units), move([units[0]])]).toEqual([null, 'boundForTower']);
  expect(scenario.until(() => buildings.crew[first] > 0 && scenario.metresFrom(units[1], 124, 150) < 3)).toBe(
    true,
  );

  match.money = 100;
  scenario.order({ type: 'man', units: [units[1]], building: second });
  scenario.order({
    type: 'build',
    units: [units[1]],
    queue: true,
    kind: BuildingKind.dyke,
    ...plot(141, 141),
  });
  expect(scenario.until(() => buildings.crew[second] > 0, 90)).toBe(true);
  expect(buildings.workTicks[2]).toBe(scenario.world.rules.buildings[BuildingKind.dyke].workTicks);
});
