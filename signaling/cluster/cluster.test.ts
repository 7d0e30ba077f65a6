import { createClient } from 'redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lacksRedis, RedisServer } from '../../e2e/support/redis.ts';
import { seatOf, serve, until } from '../clients.testing.ts';
import { rig } from '../masters/rig.testing.ts';

async function cluster(open = serve, flags = []) {
  const redis = await new RedisServer().start();
  onTestFinished(() => redis.kill());
  const nodes = [await open({ redisUrl: redis.url, flags }), await open({ redisUrl: redis.url, flags })];
  for (const node of nodes) await until(async () => expect(await node.metric('glenhold_peers')).toBe(1));
  return { redis, nodes };
}

async function start(host, ...guests) {
  for (const guest of guests) await guest.ask('ready', { ready: true });
  await host.ask('start');
  await until(() => expect(guests.map(({ room }) => room.began)).toEqual(guests.map(() => 1)));
}

/** A datagram and a signal each way. */
async function exchange(master, guest, word = 'hello') {
  for (const [from, to] of [
    [master, guest],
    [guest, master],
  ]) {
    to.received.length = 0;
    from.socket.emit('datagram', Uint8Array.of(to.seat, ...Buffer.from(word)));
    from.socket.emit('signal', { seat: to.seat, salt: 1, attempt: 1, data: word });
    await until(() =>
      expect(to.received).toEqual([
        ['datagram', [from.seat, ...Buffer.from(word)]],
        ['signal', { seat: from.seat, salt: 1, attempt: 1, data: word }],
      ]),
    );
  }
}

const rejoin = (node, client) =>
  node.join(client.room.code, { ...seatOf(client), page: client.page, ticket: client.room.ticket });

describe.skipIf(lacksRedis)('two nodes', () => {
  test('list, join, chat, signal and relay across nodes, with the same rights', async () => {
    const {
      nodes: [one, other],
    } = await cluster();
    const host = await one.host({ name: 'Ailsa' });
    await host.ask('configure', { isPublic: true, password: 'neeps' });
    await until(async () =>
      expect(await (await fetch(`${other.server.addresses[0]}rooms`)).json()).toMatchObject([
        { code: host.room.code, host: 'Ailsa' },
      ]),
    );
    expect((await other.join('CCCCCC')).entry).toEqual({ error: 'unknown' });
    expect((await other.join(host.room.code)).entry).toEqual({ error: 'password' });
    const guest = await other.join(host.room.code, { name: 'Brodie', password: 'neeps' });
    expect(guest.entry).toMatchObject({ seat: 1, iceServers: [expect.anything(), expect.anything()] });
    await guest.ask('say', { text: 'hullo' });
    await guest.ask('kick', { seat: 0 });
    await guest.ask('start');
    await until(() => expect(host.received).toEqual([['said', { name: 'Brodie', text: 'hullo' }]]));
    expect([guest.room.began, guest.room.members.length]).toEqual([0, 2]);
    await start(host, guest);
    await exchange(host, guest);

    await host.ask('leave');
    await guest.ask('claim', { epoch: 1 });
    await until(() => expect(guest.room.master.seat).toBe(1));
    await guest.ask('leave');
    await until(async () => expect((await other.join(host.room.code)).entry).toEqual({ error: 'closed' }));
  });

  test('give the last seat to one of those who race for it', async () => {
    const { nodes } = await cluster();
    for (let round = 0; round < 5; round++) {
      const host = await nodes[round % 2].host();
      await host.ask('configure', { settings: { mode: 'versus' } });
      const { room } = host;
      const racers = await Promise.all([0, 1, 0, 1].map((node) => nodes[node].join(room.code)));
      expect(racers.map(({ entry }) => entry.error ?? entry.seat).sort()).toEqual([
        1,
        'full',
        'full',
        'full',
      ]);
    }
  });

  test('relay between two players on one node without Redis, wherever their room is, even while Redis is down', async () => {
    const {
      redis,
      nodes: [one, other],
    } = await cluster();
    const [bothLocal, split] = [await one.match(), [await one.host()]];
    split.push(await other.join(split[0].room.code));
    await start(...split);
    const bothRemote = [];
    for (const player of await one.match())
      bothRemote.push(Object.assign(await rejoin(other, player), { page: player.page }));

    const spy = await createClient({ url: redis.url })
      .on('error', () => {})
      .connect();
    const seen = [];
    await spy.monitor((line) => seen.push(line));
    await exchange(...bothLocal, 'at-home');
    await exchange(...bothRemote, 'abroad');
    await exchange(...split, 'apart');
    await until(() => expect(seen.join()).toContain('apart'));
    expect(seen.join()).not.toMatch(/at-home|abroad/);
    spy.destroy();

    await redis.kill();
    await until(async () => expect((await other.health()).status).toBe('degraded'));
    await exchange(...bothLocal);
    await exchange(...bothRemote);
    await exchange(...(await other.match()));

    // Messages may have been lost meanwhile, so the remote player is disconnected, and rejoins as a page would.
    split[1].socket.emit('datagram', Uint8Array.of(0, 1));
    await split[1].ask('ping');
    await redis.start();
    await until(() => expect(split[1].socket.connected).toBe(false));
    await exchange(split[0], await rejoin(other, split[1]));
    await exchange(...bothLocal);
  });

  test('say so while Redis hangs, answer joins, and keep every room where it was', async () => {
    const {
      redis,
      nodes: [one, other],
    } = await cluster();
    const host = await one.host();
    const guest = await other.join(host.room.code);
    await start(host, guest);
    redis.hang();
    expect((await other.join(host.room.code, { watch: true })).entry).toEqual({ error: 'busy' });
    for (const node of [one, other])
      await until(async () => expect((await node.health()).status).toBe('degraded'));
    expect((await one.join(host.room.code, { watch: true })).entry.seat).toBe(8);
    // By the time that the connections time out, every node's key has expired.
    await until(() => expect(other.logged.join()).toContain('Socket timeout'));
    expect([host.socket.connected, guest.socket.connected]).toEqual([true, true]);

    redis.wake();
    for (const node of [one, other]) await until(async () => expect((await node.health()).status).toBe('ok'));
    await exchange(host, await rejoin(other, guest));
    expect([(await one.health()).rooms, (await other.health()).rooms, host.room.epoch]).toEqual([1, 0, 1]);
  });

  test('say so while Redis is out of memory, answer joins, and go on relaying', async () => {
    const {
      redis,
      nodes: [one, other],
    } = await cluster();
    const host = await one.host();
    const guest = await other.join(host.room.code);
    await start(host, guest);
    const admin = await createClient({ url: redis.url }).connect();
    await admin.configSet('maxmemory', '1');
    await until(async () => expect((await other.health()).status).toBe('degraded'));
    await until(async () => expect(await admin.keys('glenhold:node:*')).toEqual([]));
    expect((await other.join(host.room.code, { watch: true })).entry).toEqual({ error: 'busy' });
    await exchange(host, guest);

    await admin.configSet('maxmemory', '0');
    admin.destroy();
    await until(async () => expect((await other.health()).status).toBe('ok'));
    expect((await other.join(host.room.code, { watch: true })).entry.seat).toBe(8);
    expect((await other.health()).rooms).toBe(0);
  });

  test("stop a guest's flood, though it and its master share a node that is not their room's", async () => {
    const frozen = Date.now();
    const {
      nodes: [one, other],
    } = await cluster((options) => serve({ ...options, now: () => frozen }));
    const bothRemote = [];
    for (const player of await one.match()) bothRemote.push(await rejoin(other, player));
    const [master, guest] = bothRemote;
    for (let left = 300; left > 0; left--) {
      guest.socket.emit('datagram', Uint8Array.of(0, 1));
      await guest.ask('signal', { seat: 0, salt: 1, attempt: 1, data: 'offer' });
    }
    await master.ask('ping');
    expect(master.received).toHaveLength(300);
  });

  test("disconnect a client that keeps sending requests while its room's node cannot answer", async () => {
    let ms = Date.now();
    const { redis, nodes } = await cluster((options) => serve({ ...options, now: () => (ms += 10) }));
    const guest = await nodes[1].join((await nodes[0].host()).room.code);
    await redis.kill();
    for (let left = 1500; left > 0; left--) guest.socket.emit('ready', { ready: true });
    await until(() => expect([guest.socket.connected, guest.received]).toEqual([false, []]));
  });

  test('serve a dedicated master to a player on the other node, which later resumes it from its checkpoint', async () => {
    const {
      nodes: [one, other],
    } = await cluster(rig);
    const [host] = await one.lobby({ mode: 'battle' }, 1);
    const guest = await other.join(host.room.code);
    await start(host, guest);
    await until(() => expect(guest.latest()?.tick).toBeGreaterThan(120));
    expect([(await one.masters()).running, (await other.masters()).running]).toEqual([1, 0]);

    await one.server.drain(60);
    await until(() => expect([host.socket.connected, guest.socket.connected]).toEqual([false, false]));
    const back = await rejoin(other, guest);
    await until(() => expect(back.latest()).toBeTruthy());
    expect([back.latest().tick > 90, back.room.began, back.room.epoch, back.seat]).toEqual([true, 1, 2, 1]);
  });

  test("count one address's connections together", async () => {
    const { nodes } = await cluster(serve, ['--max-per-address', '2']);
    for (const node of nodes) await node.connect().ask('ping');
    expect(
      await new Promise((resolve) => nodes[0].connect().socket.on('connect_error', resolve)),
    ).toMatchObject({ message: 'tooManyConnections' });
  });
});
