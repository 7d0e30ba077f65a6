import { expect, test } from 'vitest';
import { policyOf } from '../protocol/room-policy.ts';
import { BuildingKind } from '../rules/buildings.ts';
import { Outcome } from '../rules/match.ts';
import { FIRST_SPECTATOR } from '../rules/scale.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { Scenario } from '../testing/scenario.ts';

const PRIVATE = { owner: 0, mayOthersSell: true, limitsPauses: false, leavers: [] };

function playing(mode, room = {}) {
  const scenario = new Scenario({ mode });
  const match = new HeadlessMatch(scenario.world);
  match.master.policy = policyOf({ ...PRIVATE, ...room });
  const notices = [[], [], []];
  const replicas = [0, 1, FIRST_SPECTATOR].map(
    (seat, index) => match.join(seat, {}, { onNotice: (notice) => notices[index].push(notice) }).replica,
  );
  /** What each of the three is told of an action. */
  const told = (act) => {
    match.run(10);
    act();
    match.run(10);
    return notices.map((each) => each.splice(0));
  };
  return { scenario, match, replicas, told };
}

test('where the owner says so, others sell only what they built, and a sale is announced', () => {
  const { scenario, replicas, told } = playing('coop', { mayOthersSell: false });
  const towers = [0, 1, 1].map((seat, index) => scenario.building('slinger', 112 + 12 * index, 146, seat));
  const sell = (seat, building) => told(() => replicas[seat].command({ type: 'sell', building }));
  const sold = (seat) =>
    Array(3).fill([{ type: 'announcement', seat, action: 'sell', value: BuildingKind.slinger }]);
  expect(sell(1, towers[0])).toEqual([[], [{ type: 'commandError', reason: 'notYourBuilding' }], []]);
  expect([sell(1, towers[1]), sell(0, towers[2])]).toEqual([sold(1), sold(0)]);
});

test.each([
  [true, 3],
  [false, 5],
])('when the limit on pauses is %s, %i of five are taken', (limitsPauses, count) => {
  const { scenario, replicas, told } = playing('coop', { limitsPauses });
  const pause = (paused) =>
    told(() => replicas[1].command({ type: 'pause', paused })) && scenario.world.match.paused;
  expect([0, 1, 2, 3, 4].filter(() => pause(true) > pause(false))).toHaveLength(count);
});

test.each([
  ['coop', [1, 1, 1]],
  ['versus', [0, 1, 0]],
  ['battle', [0, 1, 0]],
])("in %s, seat 1's ping reaches seat 0, itself and a spectator %j times", (mode, counts) => {
  const { replicas, told } = playing(mode);
  expect(told(() => replicas[1].ping({ x: 9, z: 9 })).map(({ length }) => length)).toEqual(counts);
});

test.each([
  ['versus', Outcome.resigned],
  ['coop', Outcome.open],
])('in %s, giving up a seat leads to outcome %i at once', (mode, outcome) => {
  const { scenario, match } = playing(mode, { leavers: [{ seat: 1 }] });
  match.run(2);
  expect([scenario.world.match.outcome, scenario.world.match.winner]).toEqual([outcome, 0]);
});
