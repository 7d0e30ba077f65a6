import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { Outcome } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { comingWave } from '../../rules/waves.ts';
import { countUnits, hurt } from '../../sim/lifecycle.ts';
import { navigationOf } from '../../sim/world.ts';
import { plot, RULES, Scenario } from '../../testing/scenario.ts';
import { DEFAULT_COOP } from './rules.ts';

function fell({ world }, team) {
  world.units.alive.forEach(
    (alive, slot) => alive && world.units.team[slot] === team && hurt(world, unitTarget(slot), 9999),
  );
}

/** Calls every wave, and fells each of the horde as it comes in. */
function beatTheWaves(scene) {
  const { match } = scene.world;
  function isDone() {
    if (match.wave < RULES.waves.list.length) scene.order({ type: 'callWave' });
    fell(scene, 1);
    return match.wavesBeaten === RULES.waves.list.length;
  }
  expect(scene.until(isDone, 200)).toBe(true);
}

test('a wave is what was announced, comes from where it was announced, and pays for being called early', () => {
  const scene = new Scenario();
  const { match, units, settings } = scene.world;
  const { spawnZones } = navigationOf(scene.world).terrain;
  const { zones, counts } = comingWave(scene.world.rules.waves, match, spawnZones.length);
  const purse = match.money;
  expect([0, 1].map((seat) => scene.order({ type: 'callWave' }, seat))).toEqual([null, 'stillComing']);
  expect(match.money - purse).toBe(74 * DEFAULT_COOP.earlyBonusPerSecond);
  scene.until(() => match.wavesIn === 1);
  const horde = [...units.alive.keys()].filter((slot) => units.alive[slot] && units.team[slot] === 1);
  expect(counts).toEqual([[units.kind[horde[0]], horde.length]]);
  expect(
    Math.max(...horde.map((slot) => scene.metresFrom(slot, spawnZones[zones[0]].x, spawnZones[zones[0]].z))),
  ).toBeLessThan(15);
});

test('a wave that does not fit the register waits, and none of it is lost', () => {
  const scene = new Scenario({ difficulty: 'hard' });
  const { match, settings } = scene.world;
  Object.assign(match, { wave: 11, wavesIn: 11 });
  const size = comingWave(scene.world.rules.waves, match, 3).counts.reduce(
    (sum, [, count]) => sum + count,
    0,
  );
  scene.order({ type: 'callWave' });
  scene.run(18);
  expect([size > 256, countUnits(scene.world, 1), match.wavesIn]).toEqual([true, 244, 11]);
  scene.until(() => fell(scene, 1) ?? match.wavesIn === 12);
  expect(match.kills).toBe(size);
});

test('the win takes both the last wave and the quota, and endless waves may follow it', () => {
  const scene = new Scenario();
  const { match } = scene.world;
  scene.building('factory', 128, 128);
  beatTheWaves(scene);
  expect([match.outcome, match.nextWaveTick > 0]).toEqual([Outcome.open, true]);
  scene.until(() => fell(scene, 1) ?? match.outcome, 400);
  expect([match.outcome, match.factoryTicks]).toEqual([
    Outcome.held,
    DEFAULT_COOP.quota * DEFAULT_COOP.ticksPerHaggis,
  ]);

  const { wave } = match;
  expect([scene.order({ type: 'callWave' }), scene.order({ type: 'carryOn' }, 1)]).toEqual(['over', null]);
  expect(
    scene.until(() => fell(scene, 1) ?? match.wave > wave, DEFAULT_COOP.betweenWavesTicks / ticks(1) + 1),
  ).toBe(true);
  expect(match.outcome).toBe(Outcome.open);
});

test('the fall of a finished factory loses the match, and that of its site does not', () => {
  const scene = new Scenario();
  const { match, buildings } = scene.world;
  match.money = 600;
  expect(
    scene.order({ type: 'build', units: [0], kind: BuildingKind.factory, ...plot(128, 128) }),
  ).toBeNull();
  hurt(scene.world, buildingTarget(buildings.kind.indexOf(BuildingKind.factory)), 9999);
  scene.run(1);
  expect(match.outcome).toBe(Outcome.open);
  const factory = scene.building('factory', 128, 128);
  scene.run(1);
  hurt(scene.world, buildingTarget(factory), 9999);
  scene.run(1);
  expect(match.outcome).toBe(Outcome.factoryFell);
});

test('the match is lost when no Scotsman is left', () => {
  const scene = new Scenario();
  fell(scene, 0);
  scene.run(1);
  expect(scene.world.match.outcome).toBe(Outcome.clansFell);
});
