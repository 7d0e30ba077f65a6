import { expect, test } from 'vitest';
import { WORKERS_PER_FIELD } from '../../rules/economy.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { Activity, DEFAULT_UNITS, UnitKind } from '../../rules/units.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { RULES, Scenario } from '../../testing/scenario.ts';
import { countUnits, applyDamage } from '../lifecycle.ts';
import { step } from '../step.ts';
import { navigationOf } from '../world.ts';

const { cost } = DEFAULT_UNITS[UnitKind.scotsman];

function withBothy() {
  const scenario = Scenario.quiet();
  const building = scenario.building('bothy', 115, 129);
  scenario.world.match.money = 1000;
  return {
    scenario,
    building,
    ...scenario.world,
    recruit: (seat) => scenario.order({ type: 'recruit', building, kind: UnitKind.scotsman }, seat),
  };
}

test.each([
  [0, 1],
  [2, 2],
])('six workers share field %i, each earning %i a harvest, and a seventh is refused', (field, crop) => {
  const scenario = Scenario.quiet();
  const { units, match } = scenario.world;
  const men = Array.from({ length: WORKERS_PER_FIELD + 1 }, (_, index) =>
    scenario.friend('scotsman', 116 + index * 2, 120, index % 2),
  );
  const answers = men.map((man, index) =>
    scenario.order({ type: 'harvest', units: [man], field }, index % 2),
  );
  expect(answers).toEqual([...Array(WORKERS_PER_FIELD).fill(null), 'fieldFull']);
  expect(
    scenario.until(
      () => men.filter((man) => units.activity[man] === Activity.harvesting).length === WORKERS_PER_FIELD,
    ),
  ).toBe(true);
  const before = match.money;
  scenario.run(10);
  expect(match.money - before).toBe((WORKERS_PER_FIELD * crop * ticks(10)) / RULES.economy.harvestTicks);
});

test('each recruit belongs to the player who asked, and goes to work at a rally point in the oats', () => {
  const { scenario, building, units, match, recruit } = withBothy();
  const { x, z } = navigationOf(scenario.world).terrain.fields[0];
  scenario.order({ type: 'rally', building, ...inSteps({ x, z }) });
  expect([recruit(1), recruit(0), match.money]).toEqual([null, null, 1000 - 2 * cost]);
  expect(
    scenario.until(
      () => units.activity[0] === Activity.harvesting && units.activity[1] === Activity.harvesting,
    ),
  ).toBe(true);
  expect([units.seat[0], units.seat[1]]).toEqual([1, 0]);
});

test('nothing is charged for a recruit who is dismissed, or whose bothy is destroyed', () => {
  const { scenario, building, match, recruit } = withBothy();
  for (const seat of [0, 1, 1]) recruit(seat);
  expect([
    scenario.order({ type: 'dismiss' }, 0),
    scenario.order({ type: 'dismiss' }, 0),
    match.money,
  ]).toEqual([null, 'noRecruit', 1000 - 2 * cost]);
  applyDamage(scenario.world, buildingTarget(building), 9999);
  scenario.run(20);
  expect([match.money, countUnits(scenario.world, 0)]).toEqual([1000, 1]);
});

test('a full register makes a recruit wait, and tells the player who asked, once', () => {
  const { scenario, units, match, recruit } = withBothy();
  while (scenario.foe('redcap', 24, 100) >= 0);
  recruit(1);
  const notices = Array.from({ length: ticks(15) }, () => step(scenario.world).notices).flat();
  expect([notices, match.recruits]).toEqual([[{ seat: 1, reason: 'registerFull' }], 1]);
  applyDamage(scenario.world, unitTarget(7), 9999);
  scenario.run(0.1);
  expect([units.kind[7], units.seat[7], match.recruits]).toEqual([UnitKind.scotsman, 1, 0]);
});

test('the clans cannot recruit beyond their unit cap', () => {
  const { scenario, recruit } = withBothy();
  while (countUnits(scenario.world, 0) < RULES.economy.maxClansmen - 1) scenario.friend('scotsman', 140, 140);
  expect([recruit(0), recruit(1)]).toEqual([null, 'tooManyMen']);
});

test('a kill pays its bounty', () => {
  const { scenario, match } = withBothy();
  applyDamage(scenario.world, unitTarget(scenario.foe('trow', 140, 140)), 9999);
  expect(match.money).toBe(
    1000 + Math.round(DEFAULT_UNITS[UnitKind.trow].bounty * scenario.world.rules.effects.bountyShare),
  );
});

test('a field never takes more than its six, however many are sent, and the rest stand guard there', () => {
  const scenario = Scenario.quiet();
  const { units } = scenario.world;
  const men = [];
  for (const z of [120, 108]) {
    men.push(...Array.from({ length: 6 }, (_, index) => scenario.friend('scotsman', 106 + index * 1.5, z)));
    men.push(scenario.friend('tosser', 130, 130));
    expect(scenario.order({ type: 'harvest', units: men, field: 0 })).toBeNull();
    scenario.run(15);
    expect(men.filter((man) => units.activity[man] === Activity.harvesting)).toHaveLength(WORKERS_PER_FIELD);
    expect(Math.max(...men.map((man) => scenario.metresFrom(man, 110, 108)))).toBeLessThan(7);
  }
});
