import { expect, test } from 'vitest';
import { Team, ticks } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { DEFAULT_UNITS, UnitKind } from '../../rules/units.ts';
import { countUnits, applyDamage } from '../../sim/lifecycle.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { countFollowers } from './bands.ts';
import { DEFAULT_SKIRMISH, monsterSlot } from './rules.ts';

function setUp(name) {
  const scenario = Scenario.duel();
  const index = navigationOf(scenario.world).terrain.camps.findIndex(({ kind }) => kind === name);
  const rule = DEFAULT_SKIRMISH.camps[name];
  const monsters = rule.monsters.map((_, place) => monsterSlot(index) + place);
  return {
    scenario,
    index,
    rule,
    monsters,
    camp: navigationOf(scenario.world).terrain.camps[index],
    ...scenario.world,
  };
}

const move = (x, z, type = 'move') => ({ type, units: [0], ...inSteps({ x, z }) });

test('a band may walk through a camp, and neither side starts a fight', () => {
  const { scenario, camp, monsters, units } = setUp('trows');
  scenario.band(0, camp.x - 9, camp.z - 8, 8);
  scenario.order(move(camp.x + 16, camp.z + 18));
  scenario.run(12);
  expect(scenario.metresFrom(0, camp.x + 16, camp.z + 18)).toBeLessThan(1);
  expect([scenario.launches.length, units.health[0], monsters.every((slot) => units.passive[slot])]).toEqual([
    0,
    1500,
    true,
  ]);
});

test.each([
  ['stopping in it', ({ x, z }) => move(x - 4, z)],
  ['marching on it', ({ x, z }) => move(x, z, 'attackMove')],
  ['attacking one of them', (_, [first]) => ({ type: 'attack', units: [0], target: unitTarget(first) })],
  [
    'a haggis from as far as it carries',
    (camp) => ({ type: 'ability', ability: 0, ...inSteps(camp), target: 0 }),
  ],
])('a whole camp is provoked by %s', (_, command) => {
  const { scenario, camp, monsters, units } = setUp('trows');
  scenario.band(0, camp.x - 21, camp.z - 20);
  scenario.order(command(camp, monsters));
  expect(scenario.until(() => monsters.every((slot) => !units.passive[slot]), 9)).toBe(true);
});

test('monsters chase only so far, and then go back to their posts and heal', () => {
  const { scenario, camp, monsters, units } = setUp('kelpies');
  const posts = monsters.map((slot) => [units.x[slot], units.z[slot]]);
  scenario.band(0, camp.x + 18, camp.z + 12);
  applyDamage(scenario.world, unitTarget(monsters[0]), 100, 0);
  scenario.order(move(36, 158));
  let farthest = 0;
  scenario.until(
    () =>
      void (farthest = Math.max(
        farthest,
        ...monsters.map((slot) => scenario.metresFrom(slot, camp.x, camp.z)),
      )),
    22,
  );
  expect(Math.abs(farthest - DEFAULT_SKIRMISH.leashMetres)).toBeLessThan(5);
  expect(units.health[monsters[0]]).toBe(DEFAULT_UNITS[UnitKind.kelpie].health);
  expect(
    monsters.every((slot, place) => scenario.metresFrom(slot, ...posts[place]) < 1 && units.resting[slot]),
  ).toBe(true);
});

test('a Chieftain leads his followers against a camp, gains followers, and the monsters respawn on time', () => {
  const { scenario, index, rule, camp, monsters, units, bands, camps } = setUp('bogles');
  scenario.band(0, camp.x + 22, camp.z - 13, 6);
  scenario.order({ type: 'attack', units: [0], target: unitTarget(monsters[0]) });
  expect(scenario.until(() => bands.cleared[0] === 1, 20)).toBe(true);
  expect(scenario.launches.filter(({ team }) => team === 0).length).toBeGreaterThan(6);
  expect([bands.strength[0], units.kind.slice(1, 21).includes(UnitKind.piper)]).toEqual([
    rule.followers.length,
    true,
  ]);
  const returnTick = now(scenario.world) + rule.returnTicks;
  expect(camps.returnTick[index]).toBe(returnTick);
  scenario.order(move(36, 158));
  expect(scenario.until(() => monsters.every((slot) => units.alive[slot]))).toBe(true);
  expect(now(scenario.world)).toBe(returnTick);
});

test('the band that kills the last monster gets the reward, and never more than 20 followers', () => {
  const { scenario, rule, camp, monsters, bands } = setUp('giant');
  scenario.band(1, camp.x, camp.z - 16, 19);
  bands.strength[1] = 19;
  for (const slot of monsters.slice(1)) applyDamage(scenario.world, unitTarget(slot), 9999, 0);
  scenario.order({ type: 'attack', units: [21], target: unitTarget(monsters[0]) }, 1);
  expect(scenario.until(() => bands.cleared[1] === 1, 20)).toBe(true);
  expect([countFollowers(scenario.world, 1), bands.strength[1], bands.points[1]]).toEqual([
    20,
    20,
    rule.points,
  ]);
  expect([countFollowers(scenario.world, 0), bands.cleared[0], bands.points[0]]).toEqual([0, 0, 0]);
});

test('the Nuckelavee spawns in the ring after a minute and a half', () => {
  const { scenario, rule, monsters, units } = setUp('nuckelavee');
  expect(scenario.until(() => units.alive[monsters[0]], 100)).toBe(true);
  expect([now(scenario.world), countUnits(scenario.world, Team.wild)]).toEqual([ticks(90), 61]);
  expect(monsters.map((slot) => DEFAULT_UNITS[units.kind[slot]].name)).toEqual(rule.monsters);
});
