import { expect, test } from 'vitest';
import { Team, ticks } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { DEFAULT_UNITS, UnitKind } from '../../rules/units.ts';
import { countUnits, hurt } from '../../sim/lifecycle.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { countFollowers } from './bands.ts';
import { CampKind, DEFAULT_SKIRMISH, monsterSlot } from './rules.ts';

function stage(name) {
  const scene = Scenario.duel();
  const index = navigationOf(scene.world).terrain.camps.findIndex(({ kind }) => kind === CampKind[name]);
  const rule = DEFAULT_SKIRMISH.camps[CampKind[name]];
  const monsters = rule.monsters.map((_, place) => monsterSlot(index) + place);
  return {
    scene,
    index,
    rule,
    monsters,
    camp: navigationOf(scene.world).terrain.camps[index],
    ...scene.world,
  };
}

const move = (x, z, type = 'move') => ({ type, units: [0], ...inSteps({ x, z }) });

test('a band may walk through a camp, and neither side starts a fight', () => {
  const { scene, camp, monsters, units } = stage('trows');
  scene.band(0, camp.x - 9, camp.z - 8, 8);
  scene.order(move(camp.x + 16, camp.z + 18));
  scene.run(12);
  expect(scene.metresFrom(0, camp.x + 16, camp.z + 18)).toBeLessThan(1);
  expect([scene.launches.length, units.health[0], monsters.every((slot) => units.passive[slot])]).toEqual([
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
])('a whole camp is roused by %s', (_, command) => {
  const { scene, camp, monsters, units } = stage('trows');
  scene.band(0, camp.x - 21, camp.z - 20);
  scene.order(command(camp, monsters));
  expect(scene.until(() => monsters.every((slot) => !units.passive[slot]), 9)).toBe(true);
});

test('monsters chase only so far, and then go back to their posts and mend', () => {
  const { scene, camp, monsters, units } = stage('kelpies');
  const posts = monsters.map((slot) => [units.x[slot], units.z[slot]]);
  scene.band(0, camp.x + 18, camp.z + 12);
  hurt(scene.world, unitTarget(monsters[0]), 100, 0);
  scene.order(move(36, 158));
  let farthest = 0;
  scene.until(
    () =>
      void (farthest = Math.max(farthest, ...monsters.map((slot) => scene.metresFrom(slot, camp.x, camp.z)))),
    22,
  );
  expect(Math.abs(farthest - DEFAULT_SKIRMISH.leashMetres)).toBeLessThan(5);
  expect(units.health[monsters[0]]).toBe(DEFAULT_UNITS[UnitKind.kelpie].health);
  expect(
    monsters.every((slot, place) => scene.metresFrom(slot, ...posts[place]) < 1 && units.resting[slot]),
  ).toBe(true);
});

test('a Chieftain leads his followers against a camp, wins more, and the monsters come back in their time', () => {
  const { scene, index, rule, camp, monsters, units, bands, camps } = stage('bogles');
  scene.band(0, camp.x + 22, camp.z - 13, 6);
  scene.order({ type: 'attack', units: [0], target: unitTarget(monsters[0]) });
  expect(scene.until(() => bands.cleared[0] === 1, 20)).toBe(true);
  expect(scene.launches.filter(({ team }) => team === 0).length).toBeGreaterThan(6);
  expect([bands.strength[0], units.kind.slice(1, 21).includes(UnitKind.piper)]).toEqual([
    rule.followers.length,
    true,
  ]);
  const returnTick = now(scene.world) + rule.returnTicks;
  expect(camps.returnTick[index]).toBe(returnTick);
  scene.order(move(36, 158));
  expect(scene.until(() => monsters.every((slot) => units.alive[slot]))).toBe(true);
  expect(now(scene.world)).toBe(returnTick);
});

test('the band that fells the last monster has the reward, and never more than 20 followers', () => {
  const { scene, rule, camp, monsters, bands } = stage('giant');
  scene.band(1, camp.x, camp.z - 16, 19);
  bands.strength[1] = 19;
  for (const slot of monsters.slice(1)) hurt(scene.world, unitTarget(slot), 9999, 0);
  scene.order({ type: 'attack', units: [21], target: unitTarget(monsters[0]) }, 1);
  expect(scene.until(() => bands.cleared[1] === 1, 20)).toBe(true);
  expect([countFollowers(scene.world, 1), bands.strength[1], bands.points[1]]).toEqual([20, 20, rule.points]);
  expect([countFollowers(scene.world, 0), bands.cleared[0], bands.points[0]]).toEqual([0, 0, 0]);
});

test('the Nuckelavee comes to the ring after a minute and a half', () => {
  const { scene, rule, monsters, units } = stage('nuckelavee');
  expect(scene.until(() => units.alive[monsters[0]], 100)).toBe(true);
  expect([now(scene.world), countUnits(scene.world, Team.wild)]).toEqual([ticks(90), 61]);
  expect(monsters.map((slot) => DEFAULT_UNITS[units.kind[slot]].name)).toEqual(rule.monsters);
});
