import { expect, test } from 'vitest';
import { seatOf, serve, until } from '../clients.testing.ts';

const watch = true;

test('eight spectators may join a full room with its password, and a ninth is refused', async () => {
  const { host, join } = await serve();
  const a = await host();
  const { code } = a.room;
  await join(code);
  await a.ask('configure', { password: 'neeps' });
  expect((await join(code, { watch })).entry).toEqual({ error: 'password' });
  const entries = [];
  while (entries.length < 9) entries.push((await join(code, { watch, password: 'neeps' })).entry);
  expect(entries.map(({ seat, error }) => seat ?? error)).toEqual([
    8,
    9,
    10,
    11,
    12,
    13,
    14,
    15,
    'spectatorsFull',
  ]);
  expect(entries[7].room.members).toHaveLength(2);
  expect(entries[7].room.spectators[7]).toMatchObject({ seat: 15, name: 'Spectator 8' });
});

test('a spectator has no rights, delays nothing, and never becomes the master', async () => {
  const { host, join } = await serve();
  const a = await host();
  const spectator = await join(a.room.code, { watch });
  const requests = {
    ready: { ready: true },
    kilt: { kilt: 3 },
    side: { side: 1 },
    configure: { isPublic: true },
    bot: { seat: 1, seated: true },
    kick: { seat: 0 },
    start: {},
    endMatch: {},
    rematch: {},
    claim: { epoch: 2 },
  };
  async function tryAll() {
    for (const [name, request] of Object.entries(requests))
      expect(await spectator.ask(name, request)).toEqual({ error: 'malformed' });
  }
  await tryAll();
  await a.ask('start');
  await a.ask('rematch');
  await a.ask('unload');
  await tryAll();
  expect(spectator.room).toMatchObject({
    epoch: 2,
    began: 2,
    master: { seat: 0 },
    spectators: [{ seat: 8 }],
  });
});

test('in a match, a spectator reaches only the master, and its lobby chat only other spectators', async () => {
  const { match, join } = await serve();
  const [a, b] = await match();
  const [c, d] = [await join(a.room.code, { watch }), await join(a.room.code, { watch })];
  for (const to of [0, 1, 9]) c.socket.emit('datagram', Uint8Array.of(to, 7));
  await c.ask('say', { text: 'Behind you' });
  a.socket.emit('datagram', Uint8Array.of(8, 6));
  for (const client of [a, b, c, d]) await client.ask('ping');
  const said = ['said', { name: 'Spectator 1', text: 'Behind you' }];
  expect([a, b, c, d].map(({ received }) => received)).toEqual([
    [['datagram', [8, 7]]],
    [],
    [said, ['datagram', [0, 6]]],
    [said],
  ]);
});

test("a spectator keeps its seat through a reload and a restart, and never takes its browser's player seat", async () => {
  const { match, join } = await serve();
  const [a, b] = await match();
  const { code } = a.room;
  await b.ask('unload');
  const spectator = await join(code, { watch, ...seatOf(b, true) });
  await join(code, { watch });
  await spectator.ask('unload');
  const reloaded = await join(code, { watch, ...seatOf(spectator) });
  expect([spectator.seat, reloaded.seat, reloaded.room.spectators.length]).toEqual([8, 8, 2]);
  const back = await (
    await serve()
  ).join(code, { watch, ...seatOf(spectator), ticket: reloaded.room.ticket });
  expect([back.seat, back.room.members.length]).toEqual([8, 2]);
});

test('during a match the owner can kick a spectator permanently', async () => {
  const { match, join } = await serve();
  const [a, b] = await match();
  const spectator = await join(a.room.code, { watch });
  await b.ask('kick', { seat: 8 });
  expect(b.room.spectators).toHaveLength(1);
  await a.ask('kick', { seat: 8 });
  await until(() => expect(spectator.received).toEqual([['kicked', undefined]]));
  expect(a.room).toMatchObject({ members: [{}, {}], spectators: [] });
  expect((await join(a.room.code, { watch, ...seatOf(spectator) })).entry).toEqual({ error: 'kicked' });
});

test('an absent spectator loses its seat, and a room with only spectators closes and stays closed', async () => {
  let skippedMs = 0;
  const { host, join, health } = await serve({ now: () => Date.now() + skippedMs });
  const a = await host();
  const { code } = a.room;
  await a.ask('start');
  const [absent, spectator] = [await join(code, { watch }), await join(code, { watch })];
  await absent.ask('unload');
  skippedMs += 31_000;
  await until(() => expect(a.room.spectators).toMatchObject([{ seat: 9 }]));
  await a.ask('unload');
  skippedMs += 31_000;
  await until(() => expect(spectator.received).toEqual([['closed', undefined]]));
  const again = await join(code, { watch, ...seatOf(spectator), ticket: spectator.room.ticket });
  expect([again.entry, (await health()).rooms]).toEqual([{ error: 'closed' }, 0]);
});

test('a spectator who stops reading is sent no more, and costs the others nothing', async () => {
  // The clock runs fast, so that the master stays within its rate limits.
  let ms = Date.now();
  const { match, join } = await serve({ now: () => (ms += 3) });
  const [a, b] = await match();
  const spectator = await join(a.room.code, { watch });
  const { ws } = spectator.socket.io.engine.transport;
  ws.pause();
  // Far more than the kernel buffers for one socket.
  const [rounds, perRound] = [1000, 24];
  const toSpectator = new Uint8Array(1161).fill(8);
  for (let round = 0; round < rounds; round++) {
    for (let left = perRound; left > 0; left--) a.socket.emit('datagram', toSpectator);
    a.socket.emit('datagram', Uint8Array.of(1, round % 256));
    await a.ask('ping');
  }
  await until(() => expect(b.received).toHaveLength(rounds));
  let received = 0;
  spectator.socket.off('datagram').on('datagram', () => received++);
  ws.resume();
  await spectator.ask('ping');
  expect(received).toBeLessThan(rounds * perRound * 0.6);
});

test("a guest's flood stops at the server, and no change that it makes is lost", async () => {
  const frozen = Date.now();
  const { match, join } = await serve({ now: () => frozen });
  const [a, b] = await match();
  const flooder = await join(a.room.code, { watch });
  let told = 0;
  a.socket.on('room', () => told++);
  // Just under the rate at which the socket is closed.
  for (let count = 1; count <= 550; count++) {
    flooder.socket.emit('datagram', Uint8Array.of(0, 1));
    flooder.socket.emit('rename', { name: `Name ${count}` });
    if (count % 10 === 0) await flooder.ask('ping');
  }
  await until(() => expect(a.room.spectators[0].name).toBe('Name 550'));
  b.socket.emit('datagram', Uint8Array.of(0, 2));
  await until(() => expect(a.received.at(-1)).toEqual(['datagram', [1, 2]]));
  expect(a.received.length).toBeLessThanOrEqual(301);
  expect(told).toBeLessThan(200);
});

test("a newcomer in the seat of a master who has left has none of the host's rights", async () => {
  const { match, join } = await serve();
  const [a, b] = await match();
  await join(a.room.code, { watch });
  await a.ask('leave');
  const newcomer = await join(b.room.code);
  await newcomer.ask('kick', { seat: 8 });
  expect(newcomer.entry.seat).toBe(0);
  expect(newcomer.room.spectators).toHaveLength(1);
});
