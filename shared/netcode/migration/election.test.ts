import { expect, test } from 'vitest';
import { HeardRoute, fitnessOf, shouldClaim } from './election.ts';

const roomWith = (master) => ({
  master: { seat: 0, page: 10 },
  members: [
    { seat: 0, page: 10, presence: 'here', ...master },
    { seat: 1, page: 11, presence: 'here' },
  ],
});
const guest = { seat: 1, silentMs: 0, heardMs: 60_000, vacantMs: 0, absentMs: 0 };

test('the successor claims at once when the master has closed or reloaded', () => {
  expect(shouldClaim(roomWith({ presence: 'gone' }), guest)).toBe(true);
  expect(shouldClaim(roomWith({ page: 99 }), guest)).toBe(true);
});

test('a master that the server has lost is not replaced while the successor still receives its packets', () => {
  expect(shouldClaim(roomWith({ presence: 'away' }), { ...guest, silentMs: 100 })).toBe(false);
  expect(shouldClaim(roomWith({ presence: 'away' }), { ...guest, silentMs: 2000 })).toBe(true);
  expect(shouldClaim(roomWith({}), { ...guest, silentMs: 1900 })).toBe(false);
  expect(shouldClaim(roomWith({}), { ...guest, silentMs: 2000 })).toBe(true);
});

test('a master that is still setting up is not replaced until the server loses it', () => {
  const waiting = { ...guest, silentMs: 12_000, heardMs: 2900 };
  expect(shouldClaim(roomWith({}), waiting)).toBe(false);
  expect(shouldClaim(roomWith({ presence: 'away' }), waiting)).toBe(true);
  expect(shouldClaim(roomWith({}), { ...waiting, heardMs: 3000 })).toBe(true);
});

test('a master that has reloaded lets the others go first, unless it is alone', () => {
  const room = roomWith({ page: 99 });
  expect(shouldClaim(room, { ...guest, seat: 0 })).toBe(false);
  expect(shouldClaim(room, { ...guest, seat: 0, vacantMs: 3000 })).toBe(true);
  room.members[1].presence = 'gone';
  expect(shouldClaim(room, { ...guest, seat: 0 })).toBe(true);
});

test('among six, successors claim half a second apart, and one with a stale state claims last', () => {
  const members = [0, 1, 2, 3, 4, 5].map((seat) => ({ seat, page: seat, presence: 'here' }));
  const room = { master: { seat: 2, page: 2 }, members };
  members[2].presence = 'gone';
  members[3].presence = 'away';
  const waitOf = (seat, isStale = false) =>
    [...Array(50).keys()].find((tenths) =>
      shouldClaim(room, { ...guest, seat, isStale, vacantMs: tenths * 100 }),
    ) * 100;
  expect([0, 1, 4, 5].map((seat) => waitOf(seat))).toEqual([0, 500, 1000, 1500]);
  expect(waitOf(0, true)).toBe(2500);
});

test('a successor that lost the master long before the others defers to them, so the match is not rolled back', () => {
  const waitOf = (presence, seat, earlierMs, count = 6) => {
    const members = [...Array(count).keys()].map((each) => ({ seat: each, page: each, presence: 'here' }));
    members[0].presence = presence;
    const room = { master: { seat: 0, page: 0 }, members };
    return Array.from({ length: 100 }, (_, tenths) => tenths * 100).find((ms) =>
      shouldClaim(room, {
        ...guest,
        seat,
        silentMs: earlierMs + ms,
        vacantMs: presence === 'gone' ? ms : 0,
        absentMs: presence === 'here' ? 0 : ms,
      }),
    );
  };
  const waitsOf = (...who) => ['gone', 'away', 'here'].map((presence) => waitOf(presence, ...who));
  expect(waitsOf(5, 0)).toEqual([2000, 3500, 4000]);
  expect(waitsOf(1, 60_000)).toEqual([2500, 4000, undefined]);
  expect(waitsOf(1, 60_000, 2)).toEqual([0, 0, 0]);
});

test('a current copy goes before a fast machine, that before a good route, and that before a low seat', () => {
  const abilities = [
    { isCurrent: false, headroom: 5, route: 'direct' },
    { isCurrent: true, headroom: 0.5, route: 'direct' },
    { isCurrent: true, headroom: 1.1, route: 'relay' },
    { isCurrent: true, headroom: 1.1, route: 'direct' },
  ];
  const members = abilities.map((each, index) => ({
    seat: index + 1,
    page: 1,
    presence: 'here',
    fitness: fitnessOf(each),
  }));
  const room = { master: { seat: 0, page: 10 }, members };
  const claimants = (vacantMs) =>
    [1, 2, 3, 4].filter((seat) => shouldClaim(room, { ...guest, seat, vacantMs }));
  expect([0, 500, 1000, 1500].map(claimants)).toEqual([[4], [3, 4], [2, 3, 4], [1, 2, 3, 4]]);
});

test('a fall to the relay counts against a successor only once the master is heard there', () => {
  const heard = new HeardRoute();
  const polls = [
    ['direct', 0],
    ['direct', 1],
    ['relay', 2],
    ['relay', 2],
    ['relay', 3],
  ];
  expect(polls.map((poll) => (heard.poll(...poll), heard.route))).toEqual([
    null,
    'direct',
    'direct',
    'direct',
    'relay',
  ]);
});
