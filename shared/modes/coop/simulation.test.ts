import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { Outcome } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { comingWave } from '../../rules/choices/waves.ts';
import { countUnits, applyDamage, removeUnit } from '../../sim/lifecycle.ts';
import { navigationOf } from '../../sim/world.ts';
import { plot, RULES, Scenario } from '../../testing/scenario.ts';
import { DEFAULT_COOP } from './rules.ts';

const AT_ONCE = { waves: { marchTicks: 0 } };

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
  const scenario = new Scenario({}, [AT_ONCE]);
  const { match, units } = scenario.world;
  const { spawnZones } = navigationOf(scenario.world).terrain;
  const { zones, counts } = comingWave(scenario.world.rules.waves, match, spawnZones.length);
  const money = match.money;
  expect([0, 1].map((seat) => scenario.order({ type: 'callWave' }, seat))).toEqual([null, 'stillComing']);
  expect(match.money - money).toBe(17 * RULES.waves.earlyBonus.perSecond);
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
  const scenario = new Scenario({ difficulty: 'hard' }, [AT_ONCE]);
  const { match } = scenario.world;
  Object.assign(match, { wave: 11, wavesIn: 11 });
  const size = comingWave(scenario.world.rules.waves, match, 3).counts.reduce(
    (sum, [, count]) => sum + count,
    0,
  );
  scenario.order({ type: 'callWave' });
  scenario.run(18);
  expect([size > 256, countUnits(scenario.world, 1), match.wavesIn]).toEqual([true, 242, 11]);
  scenario.until(() => killTeam(scenario, 1) ?? match.wavesIn === 12);
  expect(match.kills).toBe(size);
});

test('the win takes both the last wave and the quota, and endless waves may follow it', () => {
  const scenario = new Scenario({}, [AT_ONCE]);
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
    scenario.until(() => killTeam(scenario, 1) ?? match.wave > wave, RULES.waves.betweenTicks / ticks(1) + 1),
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

test('two calls of one wave bring one, and so does a second press just after the screen has moved on', () => {
  const scenario = new Scenario({ difficulty: 'easy' }, [AT_ONCE]);
  const call = (wave, seat) => scenario.order({ type: 'callWave', wave }, seat);
  expect(call(1, 0)).toBeNull();
  scenario.until(() => scenario.world.match.wavesIn === 1);
  expect(call(2, 0)).toBe('justCalled');
  scenario.run(2);
  expect([call(1, 1), scenario.world.match.wave, call(2, 1)]).toEqual(['justCalled', 1, null]);
});

test('in endless play, waves count as beaten while later ones are alive, and none queues behind a full glen', () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const { match, units } = world;
  Object.assign(match, { wave: 17, wavesIn: 17, wavesBeaten: 17, endless: 1, nextWaveTick: 1 });
  const shelter = () => void units.sheltered.fill(1);
  scenario.until(() => shelter() ?? countUnits(world, 1) === 255);
  match.nextWaveTick = match.tick;
  scenario.run(1);
  expect(match.wave).toBe(18);
  const killOldest = () => {
    const horde = [...units.alive.keys()].filter((slot) => units.alive[slot] && units.team[slot] === 1);
    const [oldest] = horde.sort((a, b) => units.bornTick[a] - units.bornTick[b]);
    if (horde.length > 100) removeUnit(world, oldest);
  };
  expect(scenario.until(() => shelter() ?? killOldest() ?? match.wavesBeaten === 18, 120)).toBe(true);
  expect([match.wave, countUnits(world, 1) > 0]).toEqual([19, true]);
});

test.each([
  ['a piper', 'piper', [], 5000, true],
  ['a piper, a bothy and no money', 'piper', ['bothy'], 49, true],
  ['a piper, a bothy and the price of a Scotsman', 'piper', ['bothy'], 50, false],
  ['a piper, a bothy and a tower to sell', 'piper', ['bothy', 'slinger'], 0, false],
  ['a piper and a factory', 'piper', ['factory'], 0, true],
  ['a piper, a factory and a bothy', 'piper', ['factory', 'bothy'], 0, false],
  ['a caber tosser, who cannot build', 'tosser', [], 5000, true],
  ['a caber tosser and a factory', 'tosser', ['factory'], 0, false],
])('with only %s (%s, %j, %i), that the match is lost is %s', (_, unit, buildings, money, isLost) => {
  const scenario = Scenario.quiet();
  killTeam(scenario, 0);
  scenario.friend(unit, 120, 150);
  buildings.forEach((name, index) => scenario.building(name, 116 + 16 * index, 130));
  scenario.world.match.money = money;
  scenario.run(1);
  expect(scenario.world.match.outcome).toBe(isLost ? Outcome.clansFell : Outcome.open);
});

test('a wave can be called while the last is coming in, which then hurries', () => {
  const scenario = new Scenario();
  const { match } = scenario.world;
  scenario.order({ type: 'callWave', wave: 1 });
  scenario.run(3);
  expect([2, 3].map((wave) => scenario.order({ type: 'callWave', wave }))).toEqual([null, 'stillComing']);
  expect(scenario.until(() => match.wavesIn === 1, 3)).toBe(true);
});

test('each wave that is beaten pays once, and more than the last', () => {
  const scenario = new Scenario({}, [
    AT_ONCE,
    { effects: { bountyShare: 0 }, waves: { earlyBonus: { perSecond: 0, perWave: 0 } } },
  ]);
  const { match } = scenario.world;
  const before = match.money;
  for (const wave of [1, 2]) {
    scenario.order({ type: 'callWave' });
    scenario.until(() => killTeam(scenario, 1) ?? match.wavesBeaten === wave);
    scenario.run(3);
  }
  expect(match.money - before).toBe(120 + 145);
});
