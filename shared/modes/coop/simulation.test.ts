import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { Outcome } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { comingWave } from '../../rules/waves.ts';
import { countUnits, applyDamage } from '../../sim/lifecycle.ts';
import { navigationOf } from '../../sim/world.ts';
import { plot, RULES, Scenario } from '../../testing/scenario.ts';
import { DEFAULT_COOP } from './rules.ts';

function killTeam({ world }, team) {
  world.units.alive.forEach(
    (alive, slot) => alive && world.units.team[slot] === team && applyDamage(world, unitTarget(slot), 9999),
  );
}

/** Calls every wave, and kills each horde unit as it spawns. */
function beatTheWaves(scenario) {
  const { match } = scenario.world;
  function isDone() {
    if (match.wave < RULES.waves.list.length) scenario.order({ type: 'callWave' });
    killTeam(scenario, 1);
    return match.wavesBeaten === RULES.waves.list.length;
  }
  expect(scenario.until(isDone, 200)).toBe(true);
}

test('a wave has the announced units and spawn zones, and pays for being called early', () => {
  const scenario = new Scenario();
  const { match, units } = scenario.world;
  const { spawnZones } = navigationOf(scenario.world).terrain;
  const { zones, counts } = comingWave(scenario.world.rules.waves, match, spawnZones.length);
  const money = match.money;
  expect([0, 1].map((seat) => scenario.order({ type: 'callWave' }, seat))).toEqual([null, 'stillComing']);
  expect(match.money - money).toBe(74 * DEFAULT_COOP.earlyBonusPerSecond);
  scenario.until(() => match.wavesIn === 1);
  const horde = [...units.alive.keys()].filter((slot) => units.alive[slot] && units.team[slot] === 1);
  expect(counts).toEqual([[units.kind[horde[0]], horde.length]]);
  expect(
    Math.max(
      ...horde.map((slot) => scenario.metresFrom(slot, spawnZones[zones[0]].x, spawnZones[zones[0]].z)),
    ),
  ).toBeLessThan(15);
});

test('a wave that does not fit the register waits, and none of it is lost', () => {
  const scenario = new Scenario({ difficulty: 'hard' });
  const { match } = scenario.world;
  Object.assign(match, { wave: 11, wavesIn: 11 });
  const size = comingWave(scenario.world.rules.waves, match, 3).counts.reduce(
    (sum, [, count]) => sum + count,
    0,
  );
  scenario.order({ type: 'callWave' });
  scenario.run(18);
  expect([size > 256, countUnits(scenario.world, 1), match.wavesIn]).toEqual([true, 244, 11]);
  scenario.until(() => killTeam(scenario, 1) ?? match.wavesIn === 12);
  expect(match.kills).toBe(size);
});

test('the win takes both the last wave and the quota, and endless waves may follow it', () => {
  const scenario = new Scenario();
  const { match } = scenario.world;
  scenario.building('factory', 128, 128);
  beatTheWaves(scenario);
  expect([match.outcome, match.nextWaveTick > 0]).toEqual([Outcome.open, true]);
  scenario.until(() => killTeam(scenario, 1) ?? match.outcome, 400);
  expect([match.outcome, match.factoryTicks]).toEqual([
    Outcome.held,
    DEFAULT_COOP.quota * DEFAULT_COOP.ticksPerHaggis,
  ]);

  const { wave } = match;
  expect([scenario.order({ type: 'callWave' }), scenario.order({ type: 'carryOn' }, 1)]).toEqual([
    'over',
    null,
  ]);
  expect(
    scenario.until(
      () => killTeam(scenario, 1) ?? match.wave > wave,
      DEFAULT_COOP.betweenWavesTicks / ticks(1) + 1,
    ),
  ).toBe(true);
  expect(match.outcome).toBe(Outcome.open);
});

test('losing a finished factory loses the match, and losing an unfinished one does not', () => {
  const scenario = new Scenario();
  const { match, buildings } = scenario.world;
  match.money = 600;
  expect(
    scenario.order({ type: 'build', units: [0], kind: BuildingKind.factory, ...plot(128, 128) }),
  ).toBeNull();
  applyDamage(scenario.world, buildingTarget(buildings.kind.indexOf(BuildingKind.factory)), 9999);
  scenario.run(1);
  expect(match.outcome).toBe(Outcome.open);
  const factory = scenario.building('factory', 128, 128);
  scenario.run(1);
  applyDamage(scenario.world, buildingTarget(factory), 9999);
  scenario.run(1);
  expect(match.outcome).toBe(Outcome.factoryFell);
});

test('the match is lost when no Scotsman is left', () => {
  const scenario = new Scenario();
  killTeam(scenario, 0);
  scenario.run(1);
  expect(scenario.world.match.outcome).toBe(Outcome.clansFell);
});
