import { expect, test } from 'vitest';
import { seatOf, serve, settings, until } from '../../clients.testing.ts';

async function lobby() {
  const app = await serve();
  const a = await app.host();
  const b = await app.join(a.room.code);
  const listed = async () => (await fetch(`${app.server.addresses[0]}rooms`)).json();
  return { ...app, a, b, listed, code: a.room.code };
}

const waitUntilAfter = (ticket) =>
  until(() =>
    expect(Date.now()).toBeGreaterThan(JSON.parse(Buffer.from(ticket.split('.')[0], 'base64url')).issuedAt),
  );

test('only the host changes the settings, and a change clears Ready', async () => {
  const { a, b } = await lobby();
  const versus = { ...settings, mode: 'versus', rounds: 3 };
  await b.ask('ready', { ready: true });
  await b.ask('configure', { settings: versus, isPublic: true, password: 'x' });
  await b.ask('kick', { seat: 0 });
  expect(b.room).toMatchObject({
    settings,
    isPublic: false,
    hasPassword: false,
    members: [{}, { ready: true }],
  });
  expect(await a.ask('configure', { settings: { ...versus, rounds: 6 } })).toEqual({ error: 'malformed' });
  await a.ask('configure', { settings: versus });
  expect(a.room).toMatchObject({ settings: versus, members: [{}, { ready: false }] });
});

test("two players cannot share a kilt, and chat arrives as plain text with its sender's name", async () => {
  const { a, b } = await lobby();
  await b.ask('kilt', { kilt: 4 });
  await a.ask('kilt', { kilt: 4 });
  expect(a.room.members.map(({ kilt }) => kilt)).toEqual([0, 4]);
  await b.ask('say', { text: ' <b>Och</b>\n\u202eaye ' });
  await until(() => expect(a.received).toEqual([['said', { name: 'Player 2', text: '<b>Och</b> aye' }]]));
});

test('a kicked guest is told, and their seat token does not let them back', async () => {
  const { a, b, join, code } = await lobby();
  await a.ask('kick', { seat: 1 });
  await until(() => expect(b.received).toEqual([['kicked', undefined]]));
  expect((await join(code, seatOf(b))).entry).toEqual({ error: 'kicked' });
  expect((await join(code)).entry.seat).toBe(1);
});

test('a password is required only of new players, and is never sent to clients', async () => {
  const { a, b, join, code } = await lobby();
  await a.ask('configure', { password: 'Sgùrr mòr' });
  await b.ask('unload');
  const back = await join(code, seatOf(b));
  expect(back.entry.seat).toBe(1);
  await back.ask('leave');
  for (const password of [undefined, '', 'sgurr'])
    expect((await join(code, { password })).entry).toEqual({ error: 'password' });
  expect((await join(code, { password: ' Sgùrr mòr '.normalize('NFD') })).entry.seat).toBe(1);
  expect(JSON.stringify(a.room) + Buffer.from(a.room.ticket.split('.')[0], 'base64url')).not.toContain(
    'rr m',
  );
});

test('a room is listed only while it is public, and says whether it can be joined', async () => {
  const { a, b, listed, code } = await lobby();
  await b.ask('leave');
  expect(await listed()).toEqual([]);
  await a.ask('configure', { isPublic: true });
  expect(await listed()).toEqual([
    {
      code,
      host: 'Player 1',
      settings,
      isStarted: false,
      isOver: false,
      hasFreeSeat: true,
      hasPassword: false,
    },
  ]);
  await a.ask('configure', { settings: { ...settings, mode: 'versus' } });
  await a.ask('start');
  expect([a.room.bots, await listed()]).toMatchObject([[1], [{ isStarted: true, hasFreeSeat: false }]]);
});

test("a friend takes a co-op bot's seat in mid-match, but not a versus bot's", async () => {
  const { host, join } = await serve();
  for (const [mode, entry] of [
    ['coop', { seat: 1, room: { bots: [2, 3] } }],
    ['versus', { error: 'full' }],
  ]) {
    const a = await host();
    await a.ask('configure', { settings: { ...settings, mode } });
    for (const seat of [0, 1, 2, 3, 5]) await a.ask('bot', { seat, seated: true });
    await a.ask('start');
    expect(a.room.bots).toEqual(mode === 'coop' ? [1, 2, 3] : [1]);
    expect((await join(a.room.code)).entry).toMatchObject(entry);
  }
});

test('a rematch begins when both have asked, and only the owner can send everyone back to the lobby', async () => {
  const [a, b] = await (await serve()).match();
  await b.ask('rematch');
  await b.ask('endMatch');
  expect(b.room).toMatchObject({ epoch: 1, began: 1 });
  await a.ask('rematch');
  expect(a.room).toMatchObject({
    epoch: 2,
    began: 2,
    master: { seat: 0 },
    members: [{ ready: false }, { ready: false }],
  });
  await a.ask('endMatch');
  expect(a.room).toMatchObject({ epoch: 3, began: 0 });
});

test('a kick and a password survive a restart, whoever reconnects first', async () => {
  const { a, b, code } = await lobby();
  const { ticket: before } = b.room;
  await waitUntilAfter(before);
  await a.ask('kick', { seat: 1 });
  await a.ask('configure', { password: 'neeps' });
  const { join } = await serve();
  await join(code, { ...seatOf(b), ticket: before });
  const host = await join(code, { ...seatOf(a), ticket: a.room.ticket });
  expect(host.room).toMatchObject({ hasPassword: true, members: [{ seat: 0 }] });
  expect((await join(code, { ...seatOf(b), ticket: before })).entry).toEqual({ error: 'kicked' });
});

test.each([
  ['configure', { password: 'neeps' }, { hasPassword: true }],
  ['bot', { seat: 3, seated: true }, { bots: [3] }],
  ['side', { side: 1 }, { master: { seat: 3 } }],
])(
  "after a restart, the host's %s is not undone by a guest who reconnects late",
  async (name, request, kept) => {
    const { a, b, code } = await lobby();
    await a.ask('configure', { settings: { ...settings, mode: 'skirmish', size: 2 } });
    const { ticket: earlier } = a.room;
    await waitUntilAfter(earlier);
    await b.ask('ready', { ready: true });
    const { join } = await serve();
    const host = await join(code, { ...seatOf(a), ticket: earlier });
    await host.ask(name, request);
    expect((await join(code, { ...seatOf(b), ticket: b.room.ticket })).room).toMatchObject(kept);
  },
);
