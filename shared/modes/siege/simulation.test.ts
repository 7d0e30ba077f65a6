import { expect, test } from 'vitest';
import { COMPETENT } from '../../bots/bot.ts';
import { hashWorld, loadCheckpoint, resumeWorld, saveCheckpoint } from '../../master/checkpoint.ts';
import { NO_SEAT } from '../../netcode/seats.ts';
import { Outcome, tallyIndex } from '../../rules/match.ts';
import { Team } from '../../rules/scale.ts';
import { unitTarget } from '../../rules/targets.ts';
import { UnitKind } from '../../rules/units.ts';
import { capture } from '../../sim/capture.ts';
import { applyDamage, countUnits, removeUnit } from '../../sim/lifecycle.ts';
import { step } from '../../sim/step.ts';
import { Order } from '../../state/orders.ts';
import { HeadlessMatch } from '../../testing/headless-match.ts';
import { Scenario } from '../../testing/scenario.ts';
import { DEFAULT_SETTINGS, setupOf } from '../registry.ts';
import { createWorld } from '../simulations.ts';
import { hordeSizeOf, kindAt, largeOf, themeOf } from './nights.ts';
import { Phase } from './state.ts';

const SMALL = { ...DEFAULT_SETTINGS, mode: 'siege', units: 1024, map: 'pass' };
const HARMLESS = {
  units: Object.fromEntries(
    ['redcap', 'trow', 'kelpie', 'nuckelavee'].map((name) => [name, { weapon: { damage: 0 } }]),
  ),
  projectiles: { pebble: { damage: 0 }, boulder: { damage: 0 } },
};
const menOf = ({ units }, seat) =>
  units.seat.filter((each, slot) => units.alive[slot] && each === seat).length;

test('each night is at least twice the last and grows with the players, and the scouts count its giants exactly', () => {
  const setup = setupOf({ ...SMALL, units: 10_240 });
  for (let night = 0; night < 5; night++) {
    const size = hordeSizeOf(setup, night, 0b1111);
    expect(size).toBeGreaterThan(hordeSizeOf(setup, night, 0b111));
    if (night > 0) expect(size).toBeGreaterThan(2 * hordeSizeOf(setup, night - 1, 0b1111));
    const large = largeOf(setup, night, size);
    const kinds = Array.from({ length: size }, (_, index) =>
      kindAt(large, themeOf(setup, night), size, index),
    );
    expect(large.map(([kind]) => [kind, kinds.filter((each) => each === kind).length])).toEqual(large);
  }
});

test('a fort that nobody plays falls on the first or second night', () => {
  const scenario = new Scenario(SMALL);
  scenario.until(() => scenario.world.match.outcome, 600);
  expect(scenario.world.match.outcome).toBe(Outcome.factoryFell);
  expect(scenario.world.match.wave).toBeLessThanOrEqual(2);
});

test('a call ends the day and then the dusk, but not twice at once, and not a night', () => {
  const scenario = new Scenario(SMALL);
  const call = () => [scenario.order({ type: 'callWave', wave: 1 }), scenario.world.match.phase];
  scenario.run(3);
  expect([call(), call()]).toEqual([
    [null, Phase.dusk],
    ['justCalled', Phase.dusk],
  ]);
  scenario.run(3);
  expect([call(), call()]).toEqual([
    [null, Phase.night],
    ['noMoreWaves', Phase.night],
  ]);
});

test('a straggler does not hold up the dawn, which pays, and credits nobody with those that it takes', () => {
  const scenario = new Scenario(SMALL, [HARMLESS]);
  const { match, units } = scenario.world;
  const haveAllMarched = () => match.phase === Phase.night && match.marched === match.hordeSize;
  expect(scenario.until(haveAllMarched, 240)).toBe(true);
  const horde = [...units.alive.keys()].filter(
    (slot) => units.alive[slot] && units.team[slot] === Team.horde,
  );
  for (const slot of horde.slice(1)) removeUnit(scenario.world, slot);
  units.sheltered[horde[0]] = 1;
  const { money, kills } = match;
  expect(scenario.until(() => match.phase === Phase.day, 15)).toBe(true);
  expect([countUnits(scenario.world, Team.horde), match.kills, match.money]).toEqual([0, kills, money + 750]);
});

test('the last night starts with a manned fort that its players share, fills the register, and is won at dawn', () => {
  const scenario = new Scenario({ ...SMALL, start: 'last' }, [HARMLESS]);
  const { world } = scenario;
  const { buildings, match, rules } = world;
  const towers = [...buildings.alive.keys()].filter(
    (slot) => buildings.alive[slot] && rules.buildings[buildings.kind[slot]].weapon,
  );
  expect(towers.length).toBeGreaterThan(28);
  expect(towers.filter((slot) => !buildings.crew[slot] || buildings.seat[slot] === NO_SEAT)).toEqual([]);
  expect(Math.abs(menOf(world, 0) - menOf(world, 1))).toBeLessThanOrEqual(1);
  scenario.run(44);
  expect(countUnits(world, Team.horde)).toBe(0);
  expect(scenario.until(() => !world.units.alive.subarray(0, 1000).includes(0), 40)).toBe(true);

  // There is still room for a friend who joins.
  step(world, [{ seat: 2, seenTick: 0, command: { type: 'arrive' } }]);
  expect(menOf(world, 2)).toBe(7);
  scenario.until(() => match.outcome, 330);
  const { history } = capture(world);
  expect([match.outcome, history.kills[match.samples - 1], history.horde[match.samples - 1]]).toEqual([
    Outcome.held,
    match.kills,
    0,
  ]);
  expect(Math.max(...history.horde)).toBeGreaterThan(900);
});

test('a slinger picks out a giant, and a chute’s stone hops a dyke and ploughs on', () => {
  const scenario = new Scenario({ ...SMALL, units: 10_240 }, [HARMLESS]);
  const { world } = scenario;
  world.units.alive.forEach((_, slot) => removeUnit(world, slot));
  for (let x = 117; x < 140; x += 2) scenario.building('dyke', x, 97);
  const crowd = Array.from({ length: 20 }, (_, index) => scenario.foe('redcap', 122, 86 - index));
  const giant = scenario.foe('giant', 140, 76);
  for (const slot of [...crowd, giant]) world.units.order[slot] = Order.hold;
  const [slinger] = scenario.tower('slinger', 134, 102);
  expect(scenario.until(() => world.buildings.target[slinger], 5)).toBe(true);
  expect(world.units.kind[(world.buildings.target[slinger] & 0xffff) >> 2]).toBe(UnitKind.giant);
  scenario.order({ type: 'sell', building: slinger });
  world.units.alive.forEach((_, slot) => world.units.team[slot] === Team.clans && removeUnit(world, slot));
  scenario.tower('chute', 122, 102);
  scenario.run(4);
  expect(crowd.filter((slot) => !world.units.alive[slot]).length).toBeGreaterThan(10);
});

test('two bots build a fort and hold the first two nights through a change of master, and a guest could take over', () => {
  let world = createWorld(SMALL);
  let replica;
  for (const night of [1, 2]) {
    world = loadCheckpoint(world, saveCheckpoint(world));
    const match = new HeadlessMatch(world);
    for (const seat of [0, 1]) match.master.attachBot(seat, COMPETENT);
    while (!world.match.outcome && !(world.match.wave === night && world.match.phase === Phase.day)) {
      if (world.match.wave === 2) replica ??= match.join(2).replica;
      match.tick();
    }
    while (replica && replica.successor.loggedState.tick < world.match.tick) match.tick();
  }
  expect(world.match.outcome).toBe(Outcome.open);
  for (const seat of [0, 1]) expect(world.tallies.count[tallyIndex(seat, 'built')]).toBeGreaterThan(20);
  expect(hashWorld(resumeWorld(world, replica.successor.state))).toBe(hashWorld(world));
});

test('once it is dawn, the factory cannot fall', () => {
  const scenario = new Scenario(SMALL);
  const { match, buildings } = scenario.world;
  scenario.until(() => buildings.health[0] < 3000, 500);
  match.phaseEndTick = match.tick;
  scenario.run(1 / 30);
  buildings.health[0] = 1;
  expect(countUnits(scenario.world, Team.horde)).toBeGreaterThan(10);
  expect(scenario.until(() => match.phase === Phase.day, 10)).toBe(true);
  expect(match.outcome).toBe(Outcome.open);
});

test.each([
  ['one player, on the last night', 'first', 0b1, 5, 47],
  ['four, on the first night', 'first', 0b1111, 1, 47],
  ['four, on the last night', 'first', 0b1111, 5, 20],
  ['four who start on the last night', 'last', 0b1111, 5, 47],
])('against %s, a blow of 47 takes its share', (_, start, seatedMask, wave, taken) => {
  const scenario = new Scenario({ ...SMALL, start });
  const { match, units } = scenario.world;
  const giant = scenario.foe('giant', 60, 128);
  Object.assign(match, { seatedMask, wave });
  const before = units.health[giant];
  applyDamage(scenario.world, unitTarget(giant), 47);
  expect(before - units.health[giant]).toBe(taken);
});
