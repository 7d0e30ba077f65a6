import { expect, test } from 'vitest';
import { Outcome, Stage } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { UnitKind, DEFAULT_UNITS } from '../../rules/units.ts';
import { applyDamage } from '../../sim/lifecycle.ts';
import { navigationOf } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { DEFAULT_VERSUS } from './rules.ts';

function versus(rounds = 1) {
  const scenario = new Scenario({ mode: 'versus', rounds });
  const { match, units } = scenario.world;
  const own = (seat) =>
    [...units.alive.keys()].filter((slot) => units.alive[slot] && units.seat[slot] === seat);
  /** The current defender skips the head start, and the factory is destroyed `seconds` later. */
  function holdFor(seconds) {
    scenario.order({ type: 'callWave' }, match.turn % 2);
    scenario.run(seconds);
    applyDamage(scenario.world, buildingTarget(0), 9999);
    scenario.until(() => match.stage === Stage.interval);
    scenario.until(() => match.stage === Stage.truce || match.outcome);
  }
  return { scenario, ...scenario.world, own, holdFor };
}

test('through the head start the horde stands still and earns nothing; then it marches, and its income rises', () => {
  const { scenario, match, units, own } = versus();
  const [redcap] = own(1);
  const { x, z } = { x: units.x[redcap], z: units.z[redcap] };
  expect([own(0).length, match.money, scenario.order({ type: 'callWave' }, 1)]).toEqual([
    DEFAULT_VERSUS.startingMen,
    DEFAULT_VERSUS.startingMoney,
    'notHere',
  ]);
  scenario.order({ type: 'move', units: [redcap], ...inSteps({ x: 56, z: 122 }) }, 1);
  scenario.run(59);
  expect([scenario.metresFrom(redcap, x, z), match.points]).toEqual([0, DEFAULT_VERSUS.startingPoints]);
  const earned = [0, 1].map(() => -match.points + (scenario.run(60) ?? match.points));
  expect([scenario.metresFrom(redcap, 56, 122) < 1, earned[1] > earned[0] + 300]).toEqual([true, true]);
});

test('the attacker recruits any of the horde at any zone, earns by kills, and cannot touch the buildings', () => {
  const { scenario, match, units, own } = versus();
  const muster = (name, zone, count, seat = 1) =>
    scenario.order({ type: 'muster', kind: UnitKind[name], zone, count }, seat);
  expect([
    muster('giant', 2, 2),
    muster('scotsman', 2, 1),
    muster('trow', 3, 1),
    muster('trow', 2, 1, 0),
    muster('trow', 2, 3),
  ]).toEqual(['tooFewPoints', 'notHere', 'notHere', 'notHere', null]);
  scenario.run(1);
  const { x, z } = navigationOf(scenario.world).terrain.spawnZones[2];
  expect(
    own(1).filter((slot) => units.kind[slot] === UnitKind.trow && scenario.metresFrom(slot, x, z) < 10),
  ).toHaveLength(3);
  applyDamage(scenario.world, unitTarget(own(0)[0]), 9999);
  expect(match.points).toBe(
    DEFAULT_VERSUS.startingPoints -
      3 * DEFAULT_UNITS[UnitKind.trow].cost +
      DEFAULT_UNITS[UnitKind.scotsman].bounty,
  );
  expect(scenario.order({ type: 'sell', building: 1 }, 1)).toBe('notYours');
});

test('roles swap on a fresh field, and the longer total over all rounds wins', () => {
  const { match, units, holds, own, holdFor } = versus(2);
  holdFor(9);
  expect([match.turn, units.kind[own(1)[0]], own(1).length, units.kind[own(0)[0]], match.money]).toEqual([
    1,
    UnitKind.scotsman,
    DEFAULT_VERSUS.startingMen,
    UnitKind.redcap,
    DEFAULT_VERSUS.startingMoney,
  ]);
  for (const seconds of [2, 1, 9]) holdFor(seconds);
  expect([...holds.ticks.slice(0, 4)]).toEqual([9, 2, 1, 9].map((seconds) => ticks(seconds) + 1));
  expect([match.outcome, match.winner]).toEqual([Outcome.decided, 1]);
});

test('equal times are a tie, and neither a pause nor a reconnect adds to one', () => {
  const { scenario, match, holds, holdFor } = versus();
  holdFor(3);
  scenario.order({ type: 'callWave' }, 1);
  for (const [stop, go] of [
    [
      { type: 'pause', paused: true },
      { type: 'pause', paused: false },
    ],
    [{ type: 'depart' }, { type: 'arrive' }],
  ]) {
    scenario.order(stop, 1);
    scenario.run(20);
    scenario.order(go, 1);
  }
  expect(holds.ticks[1]).toBe(3);
  scenario.until(() => holds.ticks[1] === holds.ticks[0]);
  scenario.order({ type: 'concede' }, 1);
  expect(match.outcome).toBe(Outcome.tie);
});

test('an absence pauses the match and counts down to a forfeit, which the other may waive', () => {
  const { scenario, match } = versus();
  scenario.order({ type: 'depart' }, 1);
  expect([
    match.paused,
    scenario.order({ type: 'pause', paused: false }),
    scenario.order({ type: 'waive' }),
  ]).toEqual([1, 'opponentAway', null]);
  scenario.run(200);
  scenario.order({ type: 'arrive' }, 1);
  expect([match.paused, match.outcome]).toEqual([0, Outcome.open]);

  scenario.order({ type: 'depart' }, 0);
  scenario.run(59);
  expect(match.outcome).toBe(Outcome.open);
  scenario.run(2);
  expect([match.outcome, match.winner]).toEqual([Outcome.forfeit, 1]);
});

test('a player who keeps leaving and returning forfeits after three minutes in all', () => {
  const { scenario, match } = versus();
  const outcomes = [55, 55, 55, 10, 8].map((seconds) => {
    scenario.order({ type: 'depart' }, 1);
    scenario.run(seconds);
    scenario.order({ type: 'arrive' }, 1);
    return match.outcome;
  });
  expect([outcomes.indexOf(Outcome.forfeit), match.winner]).toEqual([4, 0]);
});

test('a player who waived the forfeit may stop waiting, and wins no sooner than they would have', () => {
  const { scenario, match } = versus();
  expect(scenario.order({ type: 'stopWaiting' })).toBe('gone');
  for (const [seconds, outcome] of [
    [10, Outcome.open],
    [60, Outcome.forfeit],
  ]) {
    scenario.order({ type: 'depart' }, 1);
    scenario.order({ type: 'waive' });
    scenario.run(seconds);
    scenario.order({ type: 'stopWaiting' });
    scenario.run(1);
    expect(match.outcome).toBe(outcome);
  }
  expect(match.winner).toBe(0);
});

test.each([0, 1])('seat %i may resign in a pause, and each player has three of those', (seat) => {
  const { scenario, match } = versus();
  const pause = (paused, by) => scenario.order({ type: 'pause', paused }, by);
  expect([0, 1, 2, 3].map(() => pause(true, seat) ?? pause(false, 1 - seat))).toEqual([
    null,
    null,
    null,
    'noPauses',
  ]);
  pause(true, 1 - seat);
  scenario.order({ type: 'resign' }, seat);
  expect([match.outcome, match.winner]).toEqual([Outcome.resigned, 1 - seat]);
});

test('after three minutes of a defence the horde toughens, and is as at first in the next turn', () => {
  const { scenario, match, units, holds } = versus();
  const giant = scenario.foe('giant', 60, 128);
  const taken = (seconds, turn) => {
    const before = units.health[giant];
    [holds.ticks[0], match.turn] = [ticks(seconds), turn];
    applyDamage(scenario.world, unitTarget(giant), 60);
    return before - units.health[giant];
  };
  expect([taken(180, 0), taken(420, 0), taken(420, 1)]).toEqual([60, 30, 60]);
});
