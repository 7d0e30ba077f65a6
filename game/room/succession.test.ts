import { expect, test } from 'vitest';
import { shouldClaim } from './succession.ts';

const roomWith = (master) => ({
  master: { seat: 0, page: 10 },
  members: [
    { seat: 0, page: 10, presence: 'here', ...master },
    { seat: 1, page: 11, presence: 'here' },
  ],
});
const guest = { seat: 1, silentMs: 0, vacantMs: 0 };

test('the heir claims at once when the master has closed or reloaded', () => {
  expect(shouldClaim(roomWith({ presence: 'gone' }), guest)).toBe(true);
  expect(shouldClaim(roomWith({ page: 99 }), guest)).toBe(true);
});

test('a master that the server has lost keeps its place while the heir still hears it', () => {
  expect(shouldClaim(roomWith({ presence: 'away' }), { ...guest, silentMs: 100 })).toBe(false);
  expect(shouldClaim(roomWith({ presence: 'away' }), { ...guest, silentMs: 2000 })).toBe(true);
  expect(shouldClaim(roomWith({}), { ...guest, silentMs: 2000 })).toBe(false);
  expect(shouldClaim(roomWith({}), { ...guest, silentMs: 4000 })).toBe(true);
});

test('a master that has reloaded lets the others go first, unless it is alone', () => {
  const room = roomWith({ page: 99 });
  expect(shouldClaim(room, { ...guest, seat: 0 })).toBe(false);
  expect(shouldClaim(room, { ...guest, seat: 0, vacantMs: 3000 })).toBe(true);
  room.members[1].presence = 'gone';
  expect(shouldClaim(room, { ...guest, seat: 0 })).toBe(true);
});
