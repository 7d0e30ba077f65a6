import { expect, test } from 'vitest';
import { OWNERSHIP_KEPT_MS, SEAT_KEPT_MS } from '../../shared/protocol/room-state.ts';
import { seatOf, serve, settings, until } from '../clients.testing.ts';

/** Ailsa's room with a password, and Brodie in it, on a clock that the test moves. */
async function room({ mode = 'coop', starts = true } = {}) {
  let ms = Date.now();
  const app = await serve({ now: () => ms });
  const a = await app.host({ name: 'Ailsa', settings: { ...settings, mode } });
  const { code } = a.room;
  const b = await app.join(code, { name: 'Brodie' });
  await a.ask('configure', { password: 'neeps', isPublic: true });
  await b.ask('ready', { ready: true });
  if (starts) await a.ask('start');
  await b.ask('ping');
  /** Returns once a sweep has seen the new time: the sweep closes a socket that has no seat. */
  async function skip(more) {
    const { socket, ask } = app.connect();
    await ask('ping');
    ms += more;
    await until(() => expect(socket.connected).toBe(false));
  }
  const listed = async () => (await fetch(`${app.server.addresses[0]}rooms`)).json();
  return { ...app, a, b, code, skip, listed };
}
const names = (people) => people.map(({ name }) => name);

test('the owner keeps the room through a reload and a change of master, and reads the password again', async () => {
  const { a, b, join, code } = await room();
  await a.ask('unload');
  await b.ask('claim', { epoch: 1 });
  for (const [name, request] of [['kick', { seat: 0 }], ['configure', { password: '' }], ['endMatch']])
    await b.ask(name, request);
  const back = await join(code, seatOf(a));
  expect(back.room).toMatchObject({ owner: 0, master: { seat: 1 }, began: 1, hasPassword: true });
  expect([back.password, b.password]).toEqual(['neeps', undefined]);
  await back.ask('kick', { seat: 1 });
  await until(() => expect(b.received).toEqual([['kicked', undefined]]));
});

test.each([true, false])(
  'the room passes on after 90 s away, and no sooner; in a match: %s',
  async (starts) => {
    const { a, b, join, code, skip } = await room({ starts });
    await a.ask('unload');
    await skip(OWNERSHIP_KEPT_MS);
    expect([b.room.owner, b.room.members.length]).toEqual([0, 2]);
    await skip(20_000);
    await until(() => expect([b.room.owner, b.password]).toEqual([1, 'neeps']));
    expect((await join(code, seatOf(a))).entry).toMatchObject({ seat: 0, room: { owner: 1 } });
  },
);

test('the owner survives a restart, whoever is master and whoever returns first', async () => {
  const { a, b, code } = await room();
  await a.ask('unload');
  await b.ask('claim', { epoch: 1 });
  const { room: restored } = await (await serve()).join(code, { ...seatOf(b), ticket: b.room.ticket });
  expect([restored.owner, restored.master.seat]).toEqual([0, 1]);
});

test('in mid-match the owner can lock, unlist and guard the room, but not change its rules', async () => {
  const { a, listed } = await room();
  expect(a.room.mayOthersSell).toBe(false);
  await a.ask('configure', {
    isPublic: false,
    password: '',
    settings: { mode: 'battle' },
    isDedicated: true,
  });
  expect(a.room).toMatchObject({ hasPassword: false, isDedicated: false, settings });
  // Whoever came from the list is still in the match.
  expect([a.room.mayOthersSell, a.room.limitsPauses, await listed()]).toEqual([false, true, []]);
  await a.ask('configure', { mayOthersSell: true });
  expect([a.room.mayOthersSell, a.room.limitsPauses]).toEqual([true, true]);
  await a.ask('endMatch');
  expect(a.room.limitsPauses).toBe(false);
});

test('a seat is freed after three minutes or by the owner, and its player needs no password to return', async () => {
  const { a, b, join, code, skip } = await room();
  await a.ask('kick', { seat: 1, mayReturn: true });
  await b.ask('unload');
  await skip(SEAT_KEPT_MS);
  expect(names(a.room.members)).toEqual(['Ailsa', 'Brodie']);
  await skip(20_000);
  await until(() => expect([names(a.room.members), names(a.room.leavers)]).toEqual([['Ailsa'], ['Brodie']]));
  const back = await join(code, seatOf(b));
  await back.ask('unload');
  await a.ask('kick', { seat: 1, mayReturn: true });
  expect([a.room.members.length, (await join(code, seatOf(back))).entry.seat]).toEqual([1, 1]);
});

test('a player who has lost only the server keeps the seat', async () => {
  const { a, b, skip } = await room();
  await a.ask('present', { seats: [0, 1] });
  b.socket.disconnect();
  await until(() => expect(a.room.members[1].presence).toBe('away'));
  await skip(2 * SEAT_KEPT_MS);
  await a.ask('ping');
  expect(a.room.members).toHaveLength(2);
});

test('nobody is removed from a running Versus or takes a seat in it, and its result keeps its names', async () => {
  const { a, b, join, code, listed } = await room({ mode: 'versus' });
  await a.ask('kick', { seat: 1 });
  expect(a.room.members).toHaveLength(2);
  await b.ask('leave');
  expect((await join(code, { password: 'neeps' })).entry).toEqual({ error: 'full' });
  expect(await listed()).toMatchObject([{ isStarted: true, isOver: false, hasFreeSeat: false }]);
  await a.ask('present', { seats: [0], isOver: true });
  expect(await listed()).toMatchObject([{ isStarted: false, isOver: true, hasFreeSeat: true }]);
  const stranger = await join(code, { name: 'Cat', password: 'neeps' });
  expect([stranger.seat, names(stranger.room.result.players)]).toEqual([1, ['Ailsa', 'Brodie']]);
});

test('a rematch never goes ahead without someone whom a player asked for', async () => {
  const { a, b, join, code } = await room({ mode: 'versus' });
  await b.ask('unload');
  await a.ask('rematch');
  const back = await join(code, seatOf(b));
  await back.ask('leave');
  await a.ask('rematch', { seats: [0, 1] });
  expect(a.room).toMatchObject({ began: 1, members: [{ ready: false }] });
  await a.ask('rematch', { seats: [0] });
  expect(a.room).toMatchObject({ began: 2, bots: [1], leavers: [] });
});

test('a rematch without the owner waits until the room has passed on', async () => {
  const { a, b, skip } = await room();
  await a.ask('unload');
  await b.ask('rematch', { seats: [1] });
  await skip(OWNERSHIP_KEPT_MS);
  expect(b.room).toMatchObject({ began: 1, owner: 0 });
  await skip(20_000);
  await until(() => expect(b.room).toMatchObject({ began: 2, owner: 1, members: [{ seat: 1 }] }));
});

test("a second tab is asked before it takes a friend's free seat", async () => {
  const { host, join } = await serve();
  const a = await host();
  expect((await join(a.room.code, seatOf(a))).entry).toEqual({ error: 'seatInUse' });
  expect((await join(a.room.code, { ...seatOf(a), isAnother: true })).entry.seat).toBe(1);
});

test('Ready survives a restart, a line sent twice is said once, and an empty name is the default', async () => {
  const { b, code } = await room({ starts: false });
  const back = await (await serve()).join(code, { ...seatOf(b), ticket: b.room.ticket });
  for (const id of [7, 8, 7, 8]) await back.ask('say', { text: 'och', id });
  await back.ask('rename', { name: '' });
  expect([back.room.members[1], back.received.length]).toMatchObject([{ ready: true, name: 'Player 2' }, 2]);
});

test('an owner who is away when the first friend arrives has 90 s from then', async () => {
  const { a, b, join, code, skip } = await room({ starts: false });
  await b.ask('leave');
  a.socket.disconnect();
  await skip(3 * OWNERSHIP_KEPT_MS);
  const friend = await join(code, { password: 'neeps' });
  await skip(OWNERSHIP_KEPT_MS);
  await friend.ask('ping');
  expect(friend.room.owner).toBe(0);
  await skip(20_000);
  await until(() => expect(friend.room.owner).toBe(1));
});

test('a lone host who has vanished does not keep a newcomer waiting for ever', async () => {
  const { a, b, join, code, skip } = await room();
  await b.ask('leave');
  await a.ask('present', { seats: [0] });
  a.socket.disconnect();
  const friend = await join(code, { name: 'Cat', password: 'neeps' });
  await until(() => expect(friend.room.members[0].presence).toBe('away'));
  await skip(SEAT_KEPT_MS + 1000);
  await until(() => expect(names(friend.room.members)).toEqual(['Cat']));
  await friend.ask('endMatch');
  expect(friend.room).toMatchObject({ began: 0, owner: 1 });
});

test('a freed seat lets its player in once, and not after the password has changed', async () => {
  const { a, b, join, code } = await room();
  const free = async (player) => {
    await player.ask('unload');
    await a.ask('kick', { seat: 1, mayReturn: true });
  };
  await free(b);
  const back = await join(code, seatOf(b));
  await free(back);
  expect((await join(code, seatOf(b))).entry).toEqual({ error: 'password' });
  await a.ask('configure', { password: 'tatties' });
  expect((await join(code, seatOf(back))).entry).toEqual({ error: 'password' });
});

test("after a restart, a friend's older ticket does not bring back someone who has left", async () => {
  const { a, b, code } = await room({ mode: 'versus' });
  const { join } = await serve();
  await (await join(code, { ...seatOf(b), ticket: b.room.ticket })).ask('leave');
  const { room: restored } = await join(code, { ...seatOf(a), ticket: a.room.ticket });
  expect([names(restored.members), names(restored.leavers)]).toEqual([['Ailsa'], ['Brodie']]);
});

test('a guest cannot end the match while its master reloads, nor an owner restart an undecided Versus', async () => {
  const coop = await room();
  await coop.a.ask('unload');
  await coop.b.ask('endMatch');
  const versus = await room({ mode: 'versus' });
  await versus.b.ask('unload');
  await versus.skip(20_000);
  await versus.a.ask('rematch', { seats: [0] });
  expect([coop.b.room.began, versus.a.room.began]).toEqual([1, 1]);
});

test('a page that has handed over gets its seat back though the server never heard it go', async () => {
  const { a, join, code } = await room();
  const { page } = a.room.members[0];
  const rejoin = async (formerPage) => (await join(code, { ...seatOf(a), page: page + 1, formerPage })).entry;
  expect(await rejoin(page + 2)).toEqual({ error: 'seatInUse' });
  expect(await rejoin(page)).toMatchObject({ seat: 0 });
});

test('after a restart, a line reaches a friend who reconnects later, once', async () => {
  const { a, b, code } = await room({ starts: false });
  const { join } = await serve();
  await (await join(code, { ...seatOf(b), ticket: b.room.ticket })).ask('say', { text: 'och', id: 1 });
  const back = await join(code, seatOf(a));
  await back.ask('unload');
  const again = await join(code, seatOf(a));
  expect([back.received, again.received]).toEqual([[['said', { name: 'Brodie', text: 'och' }]], []]);
});
