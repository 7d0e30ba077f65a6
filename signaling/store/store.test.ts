import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { lacksRedis, RedisServer } from '../../e2e/support/redis.ts';
import { until } from '../clients.testing.ts';
import { RedisPair } from './redis-pair.ts';
import { RATES } from '../config/limits.ts';
import { MemoryStore } from './memory-store.ts';
import { RedisStore } from './redis-store.ts';

const server = new RedisServer();
beforeAll(() => lacksRedis || server.start());
afterAll(() => server.kill());

/** The stores of `count` nodes, on an empty Redis. */
async function inRedis(count = 1) {
  const connections = await Promise.all(
    Array.from({ length: count }, () => RedisPair.connect(server.url, pino({ level: 'silent' }))),
  );
  await connections[0].publisher.flushAll();
  const stores = await Promise.all(connections.map((redis) => RedisStore.open(redis)));
  onTestFinished(async () => {
    for (const store of stores) await store.shutDown();
    for (const redis of connections) redis.close();
  });
  return stores;
}

const listing = { code: 'AAAAAA', host: 'Ròs <b>' };
const times = (count, ask) => Promise.all(Array.from({ length: count }, (_, index) => ask(index)));

describe.each([
  ['in memory', false, async () => [new MemoryStore()]],
  ['in Redis', lacksRedis, inRedis],
])('a store %s', (_, isSkipped, open) => {
  const contract = test.skipIf(isSkipped);

  contract(
    'distinguishes unknown, open and closed rooms, and reopens one only as the ReopenRight allows',
    async () => {
      const [store] = await open();
      const here = { node: store.node };
      expect(await store.find('AAAAAA', 'never')).toBe('unknown');
      expect(await store.find('AAAAAA', 'unlessClosed')).toEqual({ ...here, ticket: null });
      expect(await store.save('AAAAAA', { ticket: 't', listing: null })).toBe(true);
      expect(await store.find('AAAAAA', 'never')).toMatchObject(here);
      store.close('AAAAAA');
      expect([await store.find('AAAAAA', 'never'), await store.find('AAAAAA', 'unlessClosed')]).toEqual([
        'closed',
        'closed',
      ]);
      expect(await store.find('AAAAAA', 'always')).toEqual({ ...here, ticket: null });
    },
  );

  contract('lists a room while its record says so', async () => {
    const [store] = await open();
    for (const hide of [
      () => store.save('AAAAAA', { ticket: 't', listing: null }),
      () => store.close('AAAAAA'),
    ]) {
      await store.save('AAAAAA', { ticket: 't', listing });
      expect(await store.list()).toEqual([listing]);
      await hide();
      expect(await store.list()).toEqual([]);
    }
  });

  contract('lets an address acquire up to its limit, and one more for each release', async () => {
    const [store] = await open();
    expect(await times(3, () => store.acquire('rooms', 'a', 2))).toEqual([true, true, false]);
    expect([await store.acquire('rooms', 'b', 2), await store.acquire('connections', 'a', 2)]).toEqual([
      true,
      true,
    ]);
    store.release('rooms', 'a');
    expect(await times(2, () => store.acquire('rooms', 'a', 2))).toEqual([true, false]);
  });

  contract('rate-limits each address separately', async () => {
    const [store] = await open();
    const granted = await times(RATES.guesses.points + 5, () => store.consume('guesses', 'a'));
    expect(granted.filter(Boolean)).toHaveLength(RATES.guesses.points);
    expect([await store.consume('guesses', 'b'), await store.consume('connections', 'a')]).toEqual([
      true,
      true,
    ]);
  });

  contract('keeps checkpoints byte for byte, an empty one too', async () => {
    const [{ checkpoints }] = await open();
    for (const bytes of [new Uint8Array(0), Uint8Array.from({ length: 256 }, (_, byte) => byte)]) {
      await checkpoints.save('key', bytes);
      expect(await checkpoints.load('key')).toEqual(bytes);
    }
    await checkpoints.delete('key');
    expect(await checkpoints.load('key')).toBeNull();
  });
});

describe.skipIf(lacksRedis)('nodes that share Redis', () => {
  test('agree on one owner when they race for a room, and pass it on with its ticket and checkpoint', async () => {
    const stores = await inRedis(3);
    const owners = new Set(
      (await Promise.all(stores.map((store) => store.find('AAAAAA', 'always')))).map(({ node }) => node),
    );
    expect(owners.size).toBe(1);
    const owner = stores.find(({ node }) => owners.has(node));
    const successor = stores.find((store) => store !== owner);
    await owner.save('AAAAAA', { ticket: 'last', listing });
    await owner.checkpoints.save('key', Uint8Array.of(7));
    expect(await successor.save('AAAAAA', { ticket: 'stolen', listing: null })).toBe(false);
    successor.close('AAAAAA');
    expect(await successor.list()).toEqual([listing]);

    await owner.shutDown();
    expect(await successor.list()).toEqual([]);
    expect(await successor.find('AAAAAA', 'never')).toEqual({ node: successor.node, ticket: 'last' });
    expect(await successor.checkpoints.load('key')).toEqual(Uint8Array.of(7));
  });

  test("count an address's limits together, except what a lost node held", async () => {
    const [one, other] = await inRedis(2);
    expect([await one.acquire('connections', 'a', 1), await other.acquire('connections', 'a', 1)]).toEqual([
      true,
      false,
    ]);
    await times(RATES.guesses.points, () => one.consume('guesses', 'a'));
    expect(await other.consume('guesses', 'a')).toBe(false);
    await one.shutDown();
    expect(await other.acquire('connections', 'a', 1)).toBe(true);
  });

  test('use their own counts while Redis is down, and take over no room until its owner could save it again', async () => {
    const [owner, other] = await inRedis(2);
    owner.onRoomsLost = () => owner.save('AAAAAA', { ticket: 't', listing });
    await owner.onRoomsLost();
    await server.kill();
    await until(() => expect(other.isReachable).toBe(false));
    expect([await other.find('AAAAAA', 'always'), await owner.list()]).toEqual([null, [listing]]);
    expect(await times(2, () => owner.acquire('rooms', 'a', 1))).toEqual([true, false]);

    await server.start();
    let found;
    await until(async () => expect((found = await other.find('AAAAAA', 'always'))).not.toBeNull());
    expect(found.node).toBe(owner.node);
    expect(await other.acquire('rooms', 'a', 1)).toBe(false);
  });
});
