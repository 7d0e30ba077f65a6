import { expect, test } from 'vitest';
import { salePrice } from '../../rules/building-stats.ts';
import { DEFAULT_FORKS, FIRST_FORK, ForkKind } from '../../rules/choices/forks.ts';
import { ProjectileKind } from '../../rules/projectiles.ts';
import { unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Preference } from '../../rules/weapons.ts';
import { Order } from '../../state/orders.ts';
import { HeadlessMatch } from '../../testing/headless-match.ts';
import { RULES, Scenario } from '../../testing/scenario.ts';
import { capture } from '../capture.ts';
import { giveOrder } from '../orders.ts';
import { resolve } from '../references.ts';

/** A manned tower at (112, 128), forked if `name` is a fork's and otherwise upgraded, and foes that stand still. */
function range(name, foes) {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const fork = ForkKind[name];
  const [building] = scenario.tower(
    fork === undefined ? name : RULES.buildings[DEFAULT_FORKS[fork].tower].name,
    112,
    128,
  );
  scenario.run(1);
  world.buildings.level[building] = fork === undefined ? 1 : FIRST_FORK + fork;
  const slots = foes.map(([kind, x, z]) => scenario.foe(kind, x, z));
  for (const slot of slots) [world.units.reloadTicks[slot], world.units.faceX[slot]] = [9999, -1];
  const lost = () =>
    slots.map(
      (slot, index) =>
        RULES.units.find(({ name }) => name === foes[index][0]).health - world.units.health[slot],
    );
  /** Lets it fire once, and the shot land. */
  function fireOnce(seconds = 1.6) {
    scenario.until(() => scenario.launches.length > 0, 2);
    world.buildings.reloadTicks[building] = 9999;
    scenario.run(seconds);
    return lost();
  }
  return { scenario, world, building, slots, lost, fireOnce };
}
const hurt = (losses) => losses.filter(Boolean).length;
const rank = (kind, x, count, gap) =>
  Array.from({ length: count }, (_, index) => [kind, x, 128 + (index - (count - 1) / 2) * gap]);

test('only an upgraded tower forks, into one of its own two, once, and its price goes into a sale', () => {
  const scenario = Scenario.quiet();
  const { match, buildings } = scenario.world;
  const building = scenario.building('slinger', 112, 128);
  const fork = (name) => scenario.order({ type: 'fork', buildings: [building], fork: ForkKind[name] });
  match.money = 100;
  expect([fork('marksman'), scenario.order({ type: 'upgrade', building }), fork('marksman')]).toEqual([
    'notUpgraded',
    null,
    'tooDear',
  ]);
  match.money = 1000;
  expect([fork('burner'), fork('marksman'), fork('scatterer'), match.money]).toEqual([
    'otherFork',
    null,
    'forked',
    870,
  ]);
  expect(salePrice(RULES, 0, buildings.level[building], buildings.health[building], 100)).toBe(330 * 0.6);
});

test('a scatterer hits several of a crowd with one shot', () => {
  const crowd = [...rank('kelpie', 136, 5, 1.6), ...rank('kelpie', 138, 4, 1.6)];
  expect(hurt(range('slinger', crowd).fireOnce())).toBe(1);
  expect(hurt(range('scatterer', crowd).fireOnce())).toBeGreaterThan(1);
});

test('a marksman passes over what is near for a giant that no slinger reaches', () => {
  const foes = [
    ['trow', 112, 118],
    ['giant', 156, 128],
  ];
  expect(range('marksman', foes).fireOnce()).toEqual([0, 263]);
  expect(range('slinger', foes.slice(1)).fireOnce()).toEqual([0]);
});

test('a burner’s victim is shown burning, goes on being hurt, and is credited to the crew', () => {
  const { scenario, world, slots, lost, fireOnce } = range('burner', [['bogle', 132, 128]]);
  const [first] = fireOnce();
  expect(capture(world).units.activity[slots[0]]).toBe(Activity.burning);
  scenario.run(1);
  expect(lost()[0]).toBe(first + 12);
  scenario.run(3);
  expect([world.units.alive[slots[0]], world.tallies.count[0]]).toEqual([0, 1]);
});

test('a setter sticks a small creature where it stands, and not a giant', () => {
  const { scenario, world, slots, fireOnce } = range('setter', [
    ['kelpie', 132, 128],
    ['giant', 134, 128],
  ]);
  fireOnce();
  expect(slots.map((slot) => world.units.stuckTicks[slot] > 0)).toEqual([true, false]);
  scenario.friend('scotsman', 128, 132);
  const [x, reload] = [world.units.x[slots[0]], world.units.reloadTicks[slots[0]]];
  scenario.run(0.8);
  expect([world.units.x[slots[0]], world.units.reloadTicks[slots[0]]]).toEqual([
    expect.closeTo(x, 0),
    reload,
  ]);
  scenario.run(1.5);
  expect(scenario.metresFrom(slots[0], x, 128)).toBeGreaterThan(0.5);
});

test('a ram goes through a shield and a giant, which stop a launcher', () => {
  const line = [
    ['trow', 134, 128],
    ['giant', 137, 128],
    ['kelpie', 140, 128],
  ];
  expect(range('launcher', line).fireOnce().map(Boolean)).toEqual([false, true, false]);
  expect(range('ram', line).fireOnce().map(Boolean)).toEqual([true, true, true]);
});

test.each([
  ['windmill', 'launcher', 2],
  ['splitter', 'chute', 2.4],
])('a %s hits a rank that a %s hits one of', (fork, tower, gap) => {
  expect(hurt(range(tower, rank('kelpie', 134, 5, gap)).fireOnce(2))).toBe(1);
  expect(hurt(range(fork, rank('kelpie', 134, 5, gap)).fireOnce(2))).toBeGreaterThanOrEqual(3);
});

test('a replica splits a stone by itself, into the same shards', () => {
  const { world } = range('splitter', [['giant', 138, 128]]);
  const match = new HeadlessMatch(world);
  const { flights } = match.join(0).replica.projectiles;
  const courses = (list) =>
    [...list.alive.keys()]
      .filter((slot) => list.alive[slot] && list.kind[slot] === ProjectileKind.shard && list.age[slot] === 20)
      .map((slot) => list.z[slot]);
  const seen = [new Set(), new Set()];
  match.run(100, () =>
    [world.projectiles, flights].forEach((list, end) => courses(list).forEach((z) => seen[end].add(z))),
  );
  expect(seen[1].size).toBeGreaterThanOrEqual(5);
  expect([...seen[1]].filter((z) => !seen[0].has(z))).toEqual([]);
});

test('a freezer chills what its stone only passes', () => {
  const { world, slots, fireOnce } = range('freezer', [
    ['giant', 130, 128],
    ['kelpie', 128.5, 131.5],
  ]);
  world.buildings.preference.fill(Preference.strongest);
  expect(fireOnce()[1]).toBe(0);
  expect(capture(world).units.activity[slots[1]]).toBe(Activity.chilled);
});

test.each([
  ['nearest', 0],
  ['first', 1],
  ['strongest', 2],
  ['thickest', 3],
])('a tower that prefers the %s picks it', (name, wanted) => {
  const foes = [
    ['redcap', 104, 128],
    ['redcap', 129, 128],
    ['kelpie', 122, 114],
    ['redcap', 122, 141],
    ['redcap', 123.5, 142],
    ['redcap', 121.5, 143],
  ];
  const { scenario, world, building, slots } = range('slinger', foes);
  world.buildings.reloadTicks[building] = 9999;
  world.units.stuckTicks.fill(99, slots[0], slots.at(-1) + 1);
  expect(scenario.order({ type: 'prefer', buildings: [building], preference: Preference[name] })).toBeNull();
  scenario.run(0.3);
  expect(Math.min(3, slots.map(unitTarget).indexOf(resolve(world, world.buildings.target[building])))).toBe(
    wanted,
  );
});

test('the shards of one stone hit a unit that they pass through once between them', () => {
  const [lost] = range('splitter', [['kelpie', 120.5, 128]]).fireOnce();
  expect([lost > 0, lost < 60]).toEqual([true, true]);
});

test('a tower with a preference leaves alone what is passive', () => {
  const { scenario, world, building, slots } = range('slinger', [['kelpie', 130, 128]]);
  [world.buildings.preference[building], world.units.passive[slots[0]]] = [Preference.first, 1];
  scenario.run(1);
  expect(scenario.launches).toEqual([]);
});

test('launchers cannot hold a trow off for ever with shots that its shield stops', () => {
  const scenario = Scenario.quiet();
  const { buildings, units } = scenario.world;
  for (const x of [118, 124, 130, 136])
    for (const z of [118, 124, 130, 136]) buildings.level[scenario.tower('launcher', x, z)[0]] = 1;
  const trow = scenario.foe('trow', 70, 124);
  giveOrder(scenario.world, trow, { order: Order.raid });
  expect(scenario.until(() => !units.alive[trow] || units.x[trow] > 100, 15)).toBe(true);
});
