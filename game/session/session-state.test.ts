import { expect, test } from 'vitest';
import { transition } from './session-state.ts';

const roomAt = (epoch, began, more = {}) => ({
  code: 'KM4T7X',
  epoch,
  began,
  isDedicated: false,
  settings: {},
  ...more,
});
const begin = (intent = { type: 'join', code: 'KM4T7X' }) => ({ type: 'begin', intent, insists: false });
const admitted = (room) => ({ type: 'admitted', admission: { seat: 1, token: 't', room } });
const room = (epoch, began) => ({ type: 'room', room: roomAt(epoch, began), seat: 1 });
const dialFailed = (reason, failures = 1) => ({ type: 'dialFailed', reason, failures });
const [FIRST, WARNING, LOST] = ['firstSnapshot', 'restartWarning', 'disconnected'].map((type) => ({ type }));

const after = (...events) => events.reduce(transition, { phase: 'idle' });
const phases = (...events) => events.map((_, index) => after(...events.slice(0, index + 1)).phase).join(' ');
const LOBBY = [begin(), admitted(roomAt(0, 0))];
const PLAYING = [...LOBBY, room(1, 1), FIRST];

test('a guest goes through the lobby, a match, a change of master, a rematch and the lobby again', () => {
  expect(phases(...PLAYING, room(2, 1), room(3, 3), FIRST, room(4, 0), { type: 'leave' })).toBe(
    'connecting lobby loading playing playing loading playing lobby idle',
  );
});

test('a match that starts without the server outlives any refusal, and goes on when it is admitted', () => {
  const offline = { ...admitted(roomAt(1, 1, { code: '' })), type: 'startedOffline' };
  const refusals = [dialFailed('wrongVersion'), { type: 'joinError', error: 'tooManyRooms' }];
  const events = [begin({ type: 'host' }), offline, ...refusals, FIRST, admitted(roomAt(1, 1))];
  expect(phases(...events)).toBe('connecting loading loading loading playing playing');
  expect(after(...events)).toMatchObject({ room: { code: 'KM4T7X' }, server: { outage: null } });
});

test('a room of a lower epoch is ignored, even from a server that admits the player again', () => {
  for (const stale of [room(0, 0), admitted(roomAt(0, 0))])
    expect(after(...PLAYING, stale)).toMatchObject({ phase: 'playing', room: { epoch: 1 } });
});

test('a match outlives the server and its room, unless the server runs it; a lobby does not', () => {
  const unknown = { type: 'joinError', error: 'unknown' };
  expect(after(...PLAYING, LOST, unknown)).toMatchObject({ phase: 'playing', server: { outage: 'unknown' } });
  expect(after(...PLAYING, dialFailed('wrongVersion'))).toMatchObject({
    phase: 'playing',
    server: { outage: 'wrongVersion' },
  });
  expect(after(...PLAYING, LOST, admitted(roomAt(1, 1)))).toMatchObject({
    phase: 'playing',
    server: { outage: null },
  });
  const failed = { phase: 'failed', error: 'unknown', intent: { type: 'join', code: 'KM4T7X' } };
  expect(after(begin(), admitted(roomAt(1, 1, { isDedicated: true })), FIRST, unknown)).toMatchObject(failed);
  expect(after(...LOBBY, unknown)).toMatchObject(failed);
});

test('a server that gave warning is restarting, not unreachable, until it is back', () => {
  expect(after(...PLAYING, WARNING, LOST, dialFailed('unreachable', 9)).server.outage).toBe('restarting');
  expect(after(...PLAYING, LOST, dialFailed('unreachable', 9)).server.outage).toBe('unreachable');
});

test('a socket that answers again ends an outage, and a warning that came on it still stands', () => {
  const { server } = after(...PLAYING, dialFailed('unreachable', 2), WARNING, { type: 'recovered' });
  expect(server).toEqual({ isSeated: true, outage: null, isWarned: true });
});

test('the third failed dial is shown, and the page goes on by itself when the server answers', () => {
  expect([2, 3].map((count) => after(begin(), dialFailed('unreachable', count)).error)).toEqual([
    null,
    'unreachable',
  ]);
  expect(after(begin(), dialFailed('unreachable', 3), admitted(roomAt(0, 0))).phase).toBe('lobby');
});

test('a closed socket is no outage until a second dial has failed', () => {
  for (const before of [LOBBY, PLAYING]) {
    const outages = [1, 2].map(
      (count) => after(...before, LOST, dialFailed('unreachable', count)).server.outage,
    );
    expect([after(...before, LOST).server.isSeated, ...outages]).toEqual([false, null, 'unreachable']);
  }
});

test('a busy server is waited for, at any stage', () => {
  const busy = { type: 'joinError', error: 'busy' };
  expect(after(begin(), busy)).toMatchObject({ phase: 'connecting', error: 'busy' });
  expect(after(...LOBBY, LOST, busy)).toMatchObject({ phase: 'lobby', server: { outage: 'busy' } });
  const dedicated = admitted(roomAt(1, 1, { isDedicated: true }));
  expect(after(begin(), dedicated, FIRST, LOST, busy, dedicated)).toMatchObject({
    phase: 'playing',
    server: { outage: null },
  });
});

test('nothing that the socket says revives a session that has failed', () => {
  expect(
    after(...PLAYING, { type: 'fatal', error: 'kicked' }, room(2, 1), admitted(roomAt(2, 1))).phase,
  ).toBe('failed');
});

test('a refused dial beside a socket that then answers leaves no outage, but a refused seat does', () => {
  for (const before of [LOBBY, PLAYING]) {
    const afterRecovery = (event) => after(...before, event, { type: 'recovered' }).server;
    expect(afterRecovery(dialFailed('tooManyConnections'))).toMatchObject({ isSeated: true, outage: null });
    expect(afterRecovery({ type: 'joinError', error: 'busy' })).toMatchObject({
      isSeated: false,
      outage: 'busy',
    });
  }
});
