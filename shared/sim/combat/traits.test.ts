import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { BoonKind } from '../../rules/choices/boons.ts';
import { FIRST_FORK, ForkKind } from '../../rules/choices/forks.ts';
import { NO_AFFLICTIONS } from '../../rules/projectiles.ts';
import { unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { Scenario } from '../../testing/scenario.ts';
import { applyDamage } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { navigationOf } from '../world.ts';
import { afflict } from './afflictions.ts';
import { applyKnockBack } from './impacts.ts';

/** One creature that stands still and starts no fight, 16 m east of where a tower may go. */
function facing(name) {
  const scenario = Scenario.quiet();
  const slot = scenario.foe(name, 140, 128);
  giveOrder(scenario.world, slot, { order: Order.hold });
  return { scenario, slot, world: scenario.world, units: scenario.world.units };
}

function damageOf({ world, units, slot }, damage) {
  const before = units.health[slot];
  applyDamage(world, unitTarget(slot), damage);
  return before - units.health[slot];
}

test('a draugr lies for a while, out of harm, and rises only once', () => {
  const { scenario, world, units, slot } = facing('draugr');
  applyDamage(world, unitTarget(slot), 500);
  applyDamage(world, unitTarget(slot), 500);
  expect([units.alive[slot], units.activity[slot], world.match.kills]).toEqual([1, Activity.lying, 0]);
  expect(scenario.until(() => units.activity[slot] === Activity.none, 4)).toBe(true);
  applyDamage(world, unitTarget(slot), 500);
  expect([units.alive[slot], world.match.kills]).toEqual([0, 1]);
});

test('a draugr that a peat burner fells stays down', () => {
  const { scenario, world, units, slot } = facing('draugr');
  world.buildings.level[scenario.tower('mortar', 124, 128)[0]] = FIRST_FORK + ForkKind.burner;
  scenario.until(() => !units.alive[slot] || units.activity[slot] === Activity.lying);
  expect(units.alive[slot]).toBe(0);
});

test('a huldra heals the small creatures near her, but not a far one, a giant or another huldra', () => {
  const { scenario, units } = facing('huldra');
  const others = [
    ['trow', 143],
    ['trow', 120],
    ['giant', 136],
    ['huldra', 146],
  ].map(([name, x]) => scenario.foe(name, x, 128));
  for (const slot of others) units.health[slot] = 10;
  scenario.run(2);
  expect(others.map((slot) => units.health[slot] > 10)).toEqual([true, false, false, false]);
});

test.each([
  ['trollKing', 'porridge', 'knock'],
  ['kappa', 'knock', 'porridge'],
])("a %s's armour is opened by %s, not by %s, and closes again", (name, opener, other) => {
  const scene = facing(name);
  const causes = {
    porridge: () => afflict(scene.world, scene.slot, { ...NO_AFFLICTIONS, slowTicks: 5 }, 0),
    knock: () => applyKnockBack(scene.world, scene.slot, 1, 0, 1),
  };
  causes[other]();
  expect(damageOf(scene, 20)).toBeLessThan(8);
  causes[opener]();
  expect(damageOf(scene, 20)).toBe(20);
  scene.scenario.run(9);
  expect(damageOf(scene, 20)).toBeLessThan(8);
});

test.each(['scarab', 'lantern'])(
  'a %s reaches the factory through a ring of wall, and leaves the wall whole',
  (name) => {
    const scenario = Scenario.quiet();
    const { buildings, rules } = scenario.world;
    const factory = scenario.building('factory', 128, 128);
    for (let along = -11; along <= 11; along += 2)
      for (const [dx, dz] of [
        [along, -11],
        [along, 11],
        ...(Math.abs(along) < 11
          ? [
              [-11, along],
              [11, along],
            ]
          : []),
      ])
        scenario.building('dyke', 128 + dx, 128 + dz);
    giveOrder(scenario.world, scenario.foe(name, 84, 126), { order: Order.raid });
    const isHurt = (slot) => buildings.health[slot] < rules.buildings[buildings.kind[slot]].health;
    expect(scenario.until(() => isHurt(factory), 20)).toBe(true);
    expect(
      [...buildings.alive.keys()].filter(
        (slot) => buildings.alive[slot] && buildings.kind[slot] === BuildingKind.dyke && isHurt(slot),
      ),
    ).toEqual([]);
  },
);

test('no tower shoots at a scarab until it comes up', () => {
  const scenario = Scenario.quiet();
  scenario.tower('slinger', 124, 128);
  const { units } = scenario.world;
  const scarab = scenario.foe('scarab', 156, 128);
  giveOrder(scenario.world, scarab, { order: Order.raid });
  scenario.run(0.1);
  scenario.until(() => units.activity[scarab] !== Activity.burrowing);
  expect(scenario.metresFrom(scarab, 124, 128)).toBeLessThan(7);
  expect(scenario.launches).toEqual([]);
});

test.each([
  ['slinger', true],
  ['mortar', false],
  ['chute', false],
])('a %s shoots at a lantern ghost: %s', (tower, shoots) => {
  const { scenario, units, slot } = facing('lantern');
  scenario.tower(tower, 124, 128);
  scenario.run(8);
  expect([scenario.launches.length > 0, units.alive[slot] === 0]).toEqual([shoots, shoots]);
});

test.each([
  [130, false],
  [120, true],
])('with a mummy at x = 140, a tower at x = %i fires: %s', (x, fires) => {
  const { scenario } = facing('mummy');
  scenario.tower('slinger', x, 128);
  scenario.run(1);
  scenario.launches.length = 0;
  scenario.run(3);
  expect(scenario.launches.length > 0).toBe(fires);
});

test('a man hurts the sphinx more with one porridge than a tower does with one neep', () => {
  const firstWound = (arm) => {
    const { scenario, units, slot } = facing('sphinx');
    const full = units.health[slot];
    arm(scenario);
    scenario.until(() => units.health[slot] < full);
    return full - units.health[slot];
  };
  expect(firstWound((scenario) => scenario.friend('scotsman', 124, 128))).toBe(14);
  expect(firstWound((scenario) => scenario.tower('slinger', 124, 128))).toBe(6);
});

test("an oni's stamp throws a man out of his tower, and he climbs back in", () => {
  const { scenario, units } = facing('oni');
  const [, man] = scenario.tower('slinger', 124, 128);
  const isIn = () => units.activity[man] === Activity.manning;
  expect([scenario.until(isIn, 5), scenario.until(() => !isIn(), 10)]).toEqual([true, true]);
  expect([scenario.until(isIn, 2), scenario.until(isIn, 3)]).toEqual([false, true]);
});

test.each([false, true])(
  "a Scotsman's porridge fells a lantern ghost, with the boon that makes it splash: %s",
  (hasLumps) => {
    const { scenario, world, units, slot } = facing('lantern');
    world.boons.takenBy[BoonKind.lumps] = Number(hasLumps);
    world.rules = navigationOf(world).rules = world.rulesWith(world.boons.takenBy);
    scenario.friend('scotsman', 128, 128);
    expect(scenario.until(() => units.alive[slot] === 0, 20)).toBe(true);
  },
);
