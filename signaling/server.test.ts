import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WRONG_VERSION } from '../shared/protocol/room-events.ts';
import { seatOf, serve, settings, until } from './clients.testing.ts';
import { readOptions } from './config/options.ts';

test('only the host starts a match, and only when every guest is ready', async () => {
  const { host, join } = await serve();
  const a = await host();
  const b = await join(` ${a.room.code.toLowerCase()}!`);
  await a.ask('start');
  await b.ask('ready', { ready: true });
  await b.ask('start');
  expect(b.room).toMatchObject({
    epoch: 0,
    members: [{ name: 'Player 1' }, { name: 'Player 2', ready: true }],
  });
  await a.ask('start');
  expect(a.room).toMatchObject({ epoch: 1, master: { seat: 0, page: a.page } });
});

test('an unknown, a full and a closed room give different errors', async () => {
  const { host, join, health } = await serve();
  const a = await host();
  const { code } = a.room;
  await a.ask('configure', { settings: { mode: 'versus' } });
  const b = await join(code);
  expect((await join('CCCCCC')).entry).toEqual({ error: 'unknown' });
  expect((await join(code)).entry).toEqual({ error: 'full' });
  await a.ask('leave');
  await until(() => expect(b.room.master.seat).toBe(1));
  await b.ask('leave');
  expect((await join(code)).entry).toEqual({ error: 'closed' });
  expect(await health()).toMatchObject({ status: 'ok', rooms: 0, malformed: 0 });
});

test('a page of another version is refused with WRONG_VERSION', async () => {
  const { socket } = (await serve()).connect('older');
  expect((await new Promise((resolve) => socket.on('connect_error', resolve))).message).toBe(WRONG_VERSION);
});

test("datagrams and signals stay in their room, and arrive under the sender's seat", async () => {
  const { match } = await serve();
  const [[a, b], others] = [await match(), await match()];
  b.socket.emit('datagram', Uint8Array.of(0, 7, 8));
  await b.ask('signal', { seat: 0, salt: 1, attempt: 2, data: 'offer' });
  await Promise.all([a, ...others].map((client) => client.ask('ping')));
  expect(a.received).toEqual([
    ['datagram', [1, 7, 8]],
    ['signal', { seat: 1, salt: 1, attempt: 2, data: 'offer' }],
  ]);
  expect([b, ...others].flatMap((client) => client.received)).toEqual([]);
});

test('a datagram of any length arrives whole, between text frames', async () => {
  const { match } = await serve();
  const [a, b] = await match();
  const bodies = [1, 124, 125, 126, 255, 256, 1160].map((length) =>
    Array.from({ length }, (_, at) => at % 251),
  );
  for (const body of bodies) {
    a.socket.emit('datagram', Uint8Array.of(1, ...body));
    await Promise.all([a.ask('ping'), b.ask('ping')]);
  }
  await b.ask('ping');
  expect(b.received).toEqual(bodies.map((body) => ['datagram', [0, ...body]]));
});

test('malformed events are dropped and counted, and the match continues', async () => {
  const { connect, match, health } = await serve();
  const [a, b] = await match();
  const stranger = connect();
  stranger.socket.emit('datagram', Uint8Array.of(0, 1));
  await stranger.ask('start');
  for (const event of [
    ['ready', 'yes'],
    ['join', null],
    ['constructor', {}],
    ['error', {}],
    [7],
    ['signal'],
  ]) {
    b.socket.emit(...event);
  }
  for (const frame of [new Uint8Array(0), new Uint8Array(1162)]) b.socket.emit('datagram', frame);
  for (const text of ['2[', '9', '51-["ready"]']) b.socket.io.engine.send(text);
  b.socket.emit('datagram', Uint8Array.of(0, 1));
  await until(() => expect(a.received).toEqual([['datagram', [1, 1]]]));
  expect((await health()).malformed).toBe(13);
});

test('a seat belongs to its token, and is taken from another tab only with `insist`', async () => {
  const { join, match } = await serve();
  const [a, b] = await match();
  const { code } = a.room;
  expect((await join(code, { seats: [{ token: `${b.entry.token}x`, insist: true }] })).entry.seat).toBe(2);
  expect((await join(code, seatOf(b))).entry).toEqual({ error: 'seatInUse' });
  expect((await join(code, seatOf(b, true))).entry.seat).toBe(1);
  await until(() => expect(b.received).toEqual([['replaced', undefined]]));
  expect(JSON.stringify(a.room)).not.toContain(b.entry.token.split('.')[1]);
});

test('a claim fails against a master who answers, and succeeds once against one who does not', async () => {
  const [a, b] = await (await serve()).match();
  const asked = new Promise((resolve) => a.socket.once('ping', resolve));
  await b.ask('claim', { epoch: 1 });
  await asked;
  await a.ask('ping');
  await b.ask('ping');
  expect(b.room.epoch).toBe(1);

  a.answers = false;
  await Promise.all([b.ask('claim', { epoch: 1 }), b.ask('claim', { epoch: 1 })]);
  await until(() => expect(a.room.master.seat).toBe(1));
  await a.ask('claim', { epoch: 1 });
  expect([a.room.epoch, b.room.epoch]).toEqual([2, 2]);
});

test('an early claim fails against a master whose page is only slow, and succeeds against one that has vanished', async () => {
  const [a, b] = await (await serve()).match();
  const { ws } = a.socket.io.engine.transport;
  a.answers = false;
  const reached = new Promise((resolve) => ws.once('ping', resolve));
  await b.ask('claim', { epoch: 1, silentMs: 5000 });
  await reached;
  // Long enough for the ping that the page leaves unanswered to time out.
  await new Promise((resolve) => setTimeout(resolve, 2500));
  expect(b.room.epoch).toBe(1);

  ws.pause();
  await b.ask('claim', { epoch: 1, silentMs: 2000 });
  await until(() => expect(b.room.master.seat).toBe(1));
  ws.resume();
});

test('a restarted server restores the room from tickets, and the highest epoch wins', async () => {
  const [a, b] = await (await serve()).match();
  const { code, ticket: stale } = a.room;
  await a.ask('unload');
  await b.ask('claim', { epoch: 1 });

  const stranger = await serve({ secret: 'another' });
  expect((await stranger.join(code, { ...seatOf(a), ticket: stale })).entry).toEqual({ error: 'unknown' });
  const { join } = await serve();
  expect((await join(code, { ticket: stale })).entry).toEqual({ error: 'unknown' });
  const oldMaster = await join(code, { ...seatOf(a), page: a.page, ticket: stale });
  await join(code, { ...seatOf(b), page: b.page, ticket: b.room.ticket });
  await until(() => expect(oldMaster.room).toMatchObject({ epoch: 2, master: { seat: 1, page: b.page } }));
});

test('members get STUN and TURN at the public address, with credentials that expire', async () => {
  const { server, host } = await serve({ publicIps: ['203.0.113.7'] });
  const [stun, turn] = (await host()).entry.iceServers;
  expect([stun.urls, turn.urls]).toEqual([
    [`stun:203.0.113.7:${server.turnPort}`],
    [`turn:203.0.113.7:${server.turnPort}?transport=udp`],
  ]);
  expect((parseInt(turn.username) - Date.now() / 1000) / 3600).toBeCloseTo(24, 0);
});

test.each([
  ['203.0.113.7', '198.51.100.9', ['203.0.113.7']],
  ['203.0.113.7', '2001:db8::9', ['203.0.113.7', 'glen.example']],
  ['203.0.113.7,2001:db8::7', '2001:db8::9', ['203.0.113.7', '[2001:db8::7]']],
])('with --public-ip %s, a client at %s finds TURN at %j', async (publicIps, address, hosts) => {
  const { server, connect } = await serve({ flags: ['--trust-proxy', '--public-ip', publicIps] });
  const client = connect('v', { Host: 'glen.example', 'X-Forwarded-For': address });
  const { iceServers } = await client.ask('host', { name: '', page: 1, settings });
  expect(iceServers[1].urls).toEqual(hosts.map((host) => `turn:${host}:${server.turnPort}?transport=udp`));
});

test("the operator's STUN servers are offered without credentials, beside either kind of TURN server", async () => {
  const offered = async (...flags) => {
    const { turn } = readOptions(['--turn-port', '0', ...flags], {});
    const { entry } = await (await serve({ flags, turn })).host();
    return entry.iceServers.map(({ urls, credential }) => [urls.join(), !!credential]);
  };
  expect(await offered('--turn-url', 'STUN:a.example, turns:b.example', '--turn-secret', 's')).toEqual([
    ['stun:a.example', false],
    ['turns:b.example', true],
  ]);
  expect(await offered('--turn-url', 'stun:a.example:19302')).toEqual([
    ['stun:a.example:19302', false],
    [expect.stringMatching(/^stun:127/), false],
    [expect.stringMatching(/^turn:127/), true],
  ]);
});

test('a TURN port that is in use is reported, and the server runs without TURN', async () => {
  const occupier = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void occupier.close());
  await once(occupier, 'listening');
  const { warnings, host } = await serve({ turn: { port: occupier.address().port } });
  expect(warnings).toEqual([expect.stringMatching(/UDP port \d+ is taken/)]);
  expect((await host()).entry.iceServers).toEqual([]);
});

test('a web port that is in use gives a one-line error', async () => {
  const { server } = await serve();
  await expect(serve({ port: server.port })).rejects.toThrow(`Port ${server.port} is taken.`);
});
