import { expect, test } from 'vitest';
import { Outcome, Stage } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { buildingTarget, unitTarget } from '../../rules/targets.ts';
import { UnitKind, DEFAULT_UNITS } from '../../rules/units.ts';
import { hurt } from '../../sim/lifecycle.ts';
import { navigationOf } from '../../sim/world.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { DEFAULT_VERSUS } from './rules.ts';

function versus(rounds = 1) {
  const scene = new Scenario({ mode: 'versus', rounds });
  const { match, units } = scene.world;
  const own = (seat) =>
    [...units.alive.keys()].filter((slot) => units.alive[slot] && units.seat[slot] === seat);
  /** The present defender skips the head start, and the factory falls so many seconds later. */
  function holdFor(seconds) {
    scene.order({ type: 'callWave' }, match.turn % 2);
    scene.run(seconds);
    hurt(scene.world, buildingTarget(0), 9999);
    scene.until(() => match.stage === Stage.interval);
    scene.until(() => match.stage === Stage.truce || match.outcome);
  }
  return { scene, ...scene.world, own, holdFor };
}

test('through the head start the horde stands still and earns nothing; then it marches, and its income rises', () => {
  const { scene, match, units, own } = versus();
  const [redcap] = own(1);
  const { x, z } = { x: units.x[redcap], z: units.z[redcap] };
  expect([own(0).length, match.money, scene.order({ type: 'callWave' }, 1)]).toEqual([
    DEFAULT_VERSUS.startingMen,
    DEFAULT_VERSUS.startingMoney,
    'notHere',
  ]);
  scene.order({ type: 'move', units: [redcap], ...inSteps({ x: 56, z: 122 }) }, 1);
  scene.run(59);
  expect([scene.metresFrom(redcap, x, z), match.points]).toEqual([0, DEFAULT_VERSUS.startingPoints]);
  const earned = [0, 1].map(() => -match.points + (scene.run(60) ?? match.points));
  expect([scene.metresFrom(redcap, 56, 122) < 1, earned[1] > earned[0] + 300]).toEqual([true, true]);
});

test('the attacker recruits any of the horde at any zone, earns by kills, and cannot touch the buildings', () => {
  const { scene, match, units, own } = versus();
  const muster = (name, zone, count, seat = 1) =>
    scene.order({ type: 'muster', kind: UnitKind[name], zone, count }, seat);
  expect([
    muster('giant', 2, 2),
    muster('scotsman', 2, 1),
    muster('trow', 3, 1),
    muster('trow', 2, 1, 0),
    muster('trow', 2, 3),
  ]).toEqual(['tooFewPoints', 'notHere', 'notHere', 'notHere', null]);
  scene.run(1);
  const { x, z } = navigationOf(scene.world).terrain.spawnZones[2];
  expect(
    own(1).filter((slot) => units.kind[slot] === UnitKind.trow && scene.metresFrom(slot, x, z) < 10),
  ).toHaveLength(3);
  hurt(scene.world, unitTarget(own(0)[0]), 9999);
  expect(match.points).toBe(
    DEFAULT_VERSUS.startingPoints -
      3 * DEFAULT_UNITS[UnitKind.trow].cost +
      DEFAULT_UNITS[UnitKind.scotsman].bounty,
  );
  expect(scene.order({ type: 'sell', building: 1 }, 1)).toBe('notYours');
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
  const { scene, match, holds, holdFor } = versus();
  holdFor(3);
  scene.order({ type: 'callWave' }, 1);
  for (const [stop, go] of [
    [
      { type: 'pause', paused: true },
      { type: 'pause', paused: false },
    ],
    [{ type: 'depart' }, { type: 'arrive' }],
  ]) {
    scene.order(stop, 1);
    scene.run(20);
    scene.order(go, 1);
  }
  expect(holds.ticks[1]).toBe(3);
  scene.until(() => holds.ticks[1] === holds.ticks[0]);
  scene.order({ type: 'concede' }, 1);
  expect(match.outcome).toBe(Outcome.tie);
});

test('an absence pauses the match and counts down to a forfeit, which the other may waive', () => {
  const { scene, match } = versus();
  scene.order({ type: 'depart' }, 1);
  expect([
    match.paused,
    scene.order({ type: 'pause', paused: false }),
    scene.order({ type: 'waive' }),
  ]).toEqual([1, 'opponentAway', null]);
  scene.run(200);
  scene.order({ type: 'arrive' }, 1);
  expect([match.paused, match.outcome]).toEqual([0, Outcome.open]);

  scene.order({ type: 'depart' }, 0);
  scene.run(59);
  expect(match.outcome).toBe(Outcome.open);
  scene.run(2);
  expect([match.outcome, match.winner]).toEqual([Outcome.forfeit, 1]);
});
