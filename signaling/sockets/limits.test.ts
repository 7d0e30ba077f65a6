import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { DATAGRAM_RATE } from '../../shared/netcode/transport/token-bucket.ts';
import { seatOf, serve, settings, until } from '../clients.testing.ts';
import { BACKLOG_BYTES, IDLE_MS, MAX_MESSAGE_BYTES, RATES, UNSEATED_MS } from '../config/limits.ts';

const connectResult = ({ socket }) =>
  new Promise((resolve) =>
    socket.on('connect', () => resolve('connected')).on('connect_error', ({ message }) => resolve(message)),
  );
const from = (address) => ({ 'X-Forwarded-For': address });
const refusals = (app, reason) => app.metric(`glenhold_refusals_total{reason="${reason}"}`);

async function expectRelay([host, guest]) {
  host.socket.emit('datagram', Uint8Array.of(1, 42));
  await until(() => expect(guest.received.at(-1)).toEqual(['datagram', [0, 42]]));
}

/** A raw WebSocket, which sends only what the test tells it to. */
async function rawSocket({ server }, query = '', awaited = 'message') {
  const socket = new WebSocket(
    `ws://127.0.0.1:${server.port}/socket.io/?EIO=4&transport=websocket${query}`,
  ).on('error', () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, awaited);
  return socket;
}

describe.each(['websocket', 'polling'])(
  'over %s, a socket past a limit is told why and closed, and another room is unaffected',
  (transport) => {
    test.each([
      ['tooLarge', 'an event', (socket) => socket.emit('say', { text: 'x'.repeat(MAX_MESSAGE_BYTES) })],
      ['tooLarge', 'a datagram', (socket) => socket.emit('datagram', new Uint8Array(MAX_MESSAGE_BYTES + 1))],
      ['tooFast', 'events', (socket) => Array.from({ length: 1500 }, () => socket.emit('ping', {}))],
      [
        'tooFast',
        'datagrams',
        (socket) => Array.from({ length: 1500 }, () => socket.emit('datagram', Uint8Array.of(0, 1))),
      ],
      [
        'tooFast',
        'bytes',
        (socket) => Array.from({ length: 25 }, () => socket.emit('datagram', new Uint8Array(30_000))),
      ],
    ])('%s: %s', async (reason, _, exceed) => {
      // With the clock stopped, the token buckets never refill.
      const app = await serve({ now: () => 0, transport });
      const [[host, offender], bystanders] = [await app.match(), await app.match()];
      exceed(offender.socket);
      await until(() =>
        expect([offender.received.at(-1), offender.socket.connected]).toEqual([
          ['connectionError', reason],
          false,
        ]),
      );
      await until(() => expect(host.room.members[1].presence).toBe('away'));
      await expectRelay(bystanders);
      expect([
        await refusals(app, reason),
        (await app.join(host.room.code, seatOf(offender))).entry.seat,
      ]).toEqual([1, 1]);
    });
  },
);

test('a frame of twice the size is not read, nor is a flood before the handshake', async () => {
  const app = await serve({ now: () => 0 });
  const [large, noHandshake] = [await rawSocket(app), await rawSocket(app)];
  large.send(Buffer.alloc(2 * MAX_MESSAGE_BYTES + 1));
  expect((await once(large, 'close'))[0]).toBe(1009);
  for (let left = 1500; left > 0; left--) noHandshake.send(Buffer.of(0, 1));
  await once(noHandshake, 'close');
  expect(await refusals(app, 'tooFast')).toBe(1);
});

test('JSONP is refused, since a script tag of another site sends no Origin', async () => {
  const { server } = await serve();
  const status = async (query) =>
    (await fetch(`${server.addresses[0]}socket.io/?EIO=4&transport=polling${query}`)).status;
  expect([await status(''), await status('&j=0')]).toEqual([200, 400]);
});

test('a client that stops polling has a bounded backlog, and is then disconnected', async () => {
  let ms = 0;
  const app = await serve({ now: () => (ms += 100), transport: 'polling' });
  const [[host, guest], bystanders] = [await app.match(), await app.match()];
  guest.socket.io.engine.transport.doPoll = () => {};
  for (let left = 200; left > 0; left--) host.socket.emit('datagram', new Uint8Array(1100).fill(1));
  await host.ask('ping');
  expect(await app.metric('glenhold_shed_messages_total')).toBeGreaterThan(160);
  await until(async () => {
    for (let left = 100; left > 0; left--) await host.ask('rename', { name: `Ailsa ${left}` });
    expect([host.room.members[1].presence, await refusals(app, 'stalled')]).toEqual(['away', 1]);
  });
  await expectRelay(bystanders);
});

test.each(['websocket', 'polling'])(
  'a %s session cannot move to a WebSocket, which nothing would meter',
  async (transport) => {
    const app = await serve({ transport });
    const { id } = (await app.host()).socket.io.engine;
    await expect(rawSocket(app, `&sid=${id}`, 'open')).rejects.toThrow('400');
  },
);

test('an upgrade to any other path is closed, even if the client keeps its end open', async () => {
  const { server } = await serve();
  const socket = connect({ port: server.port, host: '127.0.0.1', allowHalfOpen: true }).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  socket.write('GET /elsewhere HTTP/1.1\r\nHost: glen\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
  await until(() => {
    socket.write('more');
    expect(socket.destroyed).toBe(true);
  });
});

test("a master's rate limit grows with its guests", async () => {
  const app = await serve({ now: () => 0 });
  const [host, guest] = await app.match();
  for (let left = 2000; left > 0; left--) host.socket.emit('datagram', Uint8Array.of(1, 1));
  await host.ask('ping');
  await guest.ask('ping');
  await expectRelay([host, guest]);
});

test("a stalled reader's backlog is bounded, and it is then disconnected", async () => {
  let ms = 0;
  const app = await serve({ now: () => (ms += 100) });
  const [[host, guest], bystanders] = [await app.match(), await app.match()];
  guest.socket.io.engine.transport.ws.pause();
  const frame = new Uint8Array(1100).fill(1);
  async function flood() {
    for (let left = 1000; left > 0; left--) host.socket.emit('datagram', frame);
    await host.ask('ping');
  }
  // The kernel buffers the first few megabytes.
  await until(async () =>
    expect((await flood()) ?? (await app.metric('glenhold_shed_messages_total'))).toBeGreaterThan(1000),
  );
  const sent = await app.metric('glenhold_relayed_bytes_total');
  for (let rounds = 5; rounds > 0; rounds--) await flood();
  expect((await app.metric('glenhold_relayed_bytes_total')) - sent).toBeLessThan(BACKLOG_BYTES.close);

  // Room state cannot be dropped, so the socket is closed instead.
  for (let left = 300; left > 0; left--) await host.ask('rename', { name: `Ailsa ${left}` });
  await until(async () =>
    expect([host.room.members[1].presence, await refusals(app, 'stalled')]).toEqual(['away', 1]),
  );
  await expectRelay(bystanders);
});

test("a guest's burst does not get its master treated as a stalled reader", async () => {
  const app = await serve();
  const [host, guest] = await app.match();
  for (let left = 290; left > 0; left--)
    guest.socket.emit('signal', { seat: 0, salt: 1, attempt: 1, data: '' });
  await guest.ask('ping');
  expect(await refusals(app, 'stalled')).toBe(0);
  await expectRelay([host, guest]);
});

test.each(['websocket', 'polling'])(
  'a %s client that sends many requests at once and reads the replies is not treated as stalled',
  async (transport) => {
    const app = await serve({ transport });
    const { socket } = await app.host();
    let answers = 0;
    for (let left = 1000; left > 0; left--) socket.emit('ping', {}, () => answers++);
    await until(() => expect(answers).toBe(1000));
  },
);

test.each(['ping', 'pong'])('a flood of WebSocket %ss is refused as too fast', async (kind) => {
  const app = await serve({ now: () => 0 });
  const socket = await rawSocket(app);
  let answers = 0;
  socket.on('pong', () => answers++);
  // Sent in bursts, because ws has its own limit on unanswered pings, which would race with ours.
  for (let sent = 1; sent <= 1201; sent++) {
    socket[kind]();
    if (kind === 'ping' && sent % 12 === 0) await until(() => expect(answers).toBe(sent));
  }
  await until(async () => expect(await refusals(app, 'tooFast')).toBe(1));
});

test("a stalled reader cannot accumulate socket.io's own error replies", async () => {
  let ms = 0;
  const app = await serve({ now: () => (ms += 1000) });
  const socket = await rawSocket(app);
  socket.send('40{"version":"v"}');
  await once(socket, 'message');
  // On this clock, a socket with no seat would be closed at the next sweep.
  socket.send(`421${JSON.stringify(['host', { name: '', page: 1, settings }])}`);
  await until(async () => expect((await app.health()).rooms).toBe(1));
  socket.pause();
  await until(async () => {
    // Answers engine.io's heartbeat without reading it.
    socket.send('3');
    for (let left = 20; left > 0; left--) socket.send(`40/${'x'.repeat(30_000)},`);
    expect(await refusals(app, 'stalled')).toBe(1);
  });
});

test('connections and rooms are limited per address, and released when they close', async () => {
  const app = await serve({ flags: ['--max-per-address', '4', '--trust-proxy'] });
  const hosts = [await app.host(), await app.host(), await app.host()];
  expect(hosts.map(({ entry }) => entry.error)).toEqual([undefined, undefined, 'tooManyRooms']);
  expect((await app.join(hosts[0].room.code)).entry.seat).toBe(1);
  expect([
    await connectResult(app.connect()),
    await connectResult(app.connect('v', from('203.0.113.9'))),
  ]).toEqual(['tooManyConnections', 'connected']);
  await hosts[1].ask('leave');
  expect((await hosts[2].ask('host', { name: '', page: 1, settings })).seat).toBe(0);
  hosts[1].socket.disconnect();
  await until(async () => expect(await connectResult(app.connect())).toBe('connected'));
});

test('opening rooms, new or from a ticket, is rate-limited per address even if each is closed', async () => {
  let ms = 0;
  const app = await serve({ now: () => (ms += 10) });
  const host = await app.host();
  const { code, ticket } = host.room;
  const requests = [
    ['host', { name: '', page: 1, settings }],
    ['join', { name: '', page: 1, code, ticket, ...seatOf(host) }],
  ];
  let [opened, error] = [0, undefined];
  while (!error && ++opened < 3000) {
    await host.ask('leave');
    ({ error } = await host.ask(...requests[opened % 2]));
  }
  expect([error, opened >= RATES.rooms.points]).toEqual(['tooManyRooms', true]);
});

test('a closed room stays closed when the client reopening it has too many rooms', async () => {
  const app = await serve({ flags: ['--max-per-address', '2'] });
  const host = await app.host();
  const { code, ticket } = host.room;
  await host.ask('leave');
  await host.ask('host', { name: '', page: 1, settings });
  const late = await app.join(code, { ticket, ...seatOf(host) });
  expect([late.entry, await late.ask('join', { name: '', page: 2, code, seats: [], ticket: null })]).toEqual([
    { error: 'tooManyRooms' },
    { error: 'closed' },
  ]);
});

test('a LAN party of 100 behind one address reaches no limit', async () => {
  const app = await serve();
  const matches = await Promise.all(Array.from({ length: 50 }, () => app.match()));
  await Promise.all(matches.map(expectRelay));
  expect(app.logged.filter((line) => line.includes('Refused'))).toEqual([]);
});

test("refused connections do not count towards the node's limit", async () => {
  const app = await serve({ flags: ['--max-connections', '2', '--max-per-address', '1', '--trust-proxy'] });
  for (let left = 3; left > 0; left--) await rawSocket(app);
  expect(await connectResult(app.connect('v', from('203.0.113.9')))).toBe('connected');
});

test('a full node says that it is busy', async () => {
  const app = await serve({ flags: ['--max-connections', '1'] });
  expect([await connectResult(app.connect()), await connectResult(app.connect())]).toEqual([
    'connected',
    'busy',
  ]);
});

test.each([
  [[], 'tooManyConnections'],
  [['--trust-proxy'], 'connected'],
  [['--trust-proxy', '10.0.0.0/8'], 'tooManyConnections'],
  [['--trust-proxy', '10.0.0.0/8, 127.0.0.1'], 'connected'],
])('with %j, a second forwarded address is %s', async (flags, expected) => {
  const app = await serve({ flags: [...flags, '--max-per-address', '1'] });
  expect([
    await connectResult(app.connect('v', from('203.0.113.1'))),
    await connectResult(app.connect('v', from('203.0.113.2'))),
  ]).toEqual(['connected', expected]);
});

test('an idle lobby is closed with a reason, long before an idle match', async () => {
  let ms = 0;
  const app = await serve({ now: () => ms });
  const [idle, talking, playing] = [await app.host(), await app.host(), await app.match()];
  ms = IDLE_MS.lobby - 1000;
  await talking.ask('say', { text: 'anyone?' });
  ms += 2000;
  await until(() =>
    expect([idle.received, idle.socket.connected]).toEqual([[['connectionError', 'idle']], false]),
  );
  expect([(await app.join(idle.room.code)).entry, (await app.health()).rooms]).toEqual([
    { error: 'closed' },
    2,
  ]);
  ms += IDLE_MS.match;
  await until(() =>
    expect(playing.map(({ received }) => received.at(-1))).toEqual(
      Array(2).fill(['connectionError', 'idle']),
    ),
  );
});

test('what is dropped for its rate is counted as that, and not as malformed', async () => {
  const app = await serve({ now: () => 0 });
  const [, guest] = await app.match();
  for (let left = DATAGRAM_RATE[1] + 20; left > 0; left--) guest.socket.emit('datagram', Uint8Array.of(0, 1));
  const signal = await guest.ask('signal', { seat: 0, salt: 1, attempt: 1, data: 'offer' });
  expect([signal, await refusals(app, 'rateLimited')]).toEqual([{ error: 'rateLimited' }, 21]);
  const said = await Promise.all(Array.from({ length: 100 }, () => guest.ask('say', { text: 'och' })));
  expect([said[0], said[99]]).toEqual([null, { error: 'rateLimited' }]);
  expect((await app.health()).malformed).toBe(0);
});

test('a socket without a seat is closed, however busy it is', async () => {
  let ms = 0;
  const app = await serve({ now: () => ms });
  const [seated, left, refused, lurker] = [
    await app.host(),
    await app.host(),
    await app.join('CCCCCC'),
    app.connect(),
  ];
  await left.ask('leave');
  await lurker.ask('ping');
  ms = UNSEATED_MS - 1;
  await lurker.ask('ping');
  ms++;
  await until(() =>
    expect([seated, left, refused, lurker].map(({ socket }) => socket.connected)).toEqual([
      true,
      false,
      false,
      false,
    ]),
  );
  expect(await refusals(app, 'unseated')).toBe(3);
});
