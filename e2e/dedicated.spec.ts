import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { startPair } from './support/player.ts';
import { lacksRedis, RedisServer } from './support/redis.ts';
import { GameServer } from './support/server.ts';

const masterWorkers = ({ page }) => page.workers().filter((worker) => worker.url().includes('master.worker'));

test('the server runs the match over WebRTC or the socket, and it goes on when its creator leaves', async ({
  open,
}) => {
  const host = await open('?host=coop&master=server&difficulty=easy');
  // The embedded TURN server does not lead to a dedicated master, and that must not keep a player out.
  const guest = await startPair(host, (invite) => open(`${invite}&route=turn`));
  const { room } = await guest.inspect();
  const spectator = await open(`?join=${room}&watch=1`);
  await spectator.seesArrive(await host.orderOne(70, 70));
  for (const player of [host, guest, spectator]) {
    await player.until(({ route }) => route === (player === guest ? 'relay' : 'direct'));
    expect(await player.inspect()).toMatchObject({ master: false, epoch: 1, malformed: 0 });
    await expect.poll(() => masterWorkers(player)).toEqual([]);
  }

  await host.page.close({ runBeforeUnload: true });
  await spectator.page.reload();
  await spectator.until((state) => state.seat === 8 && state.units.length > 0);
  await spectator.seesArrive(await guest.orderOne(-70, 70));
  expect(await guest.inspect()).toMatchObject({ phase: 'playing', master: false, epoch: 1, resyncs: 0 });
});

for (const isClustered of [false, true])
  test(`a dedicated match outlives a stopped server and a killed one, ${isClustered ? 'on Redis' : 'on its own'}`, async ({
    open,
  }) => {
    test.skip(isClustered && lacksRedis, 'redis-server is not installed.');
    const redis = isClustered ? await new RedisServer().start() : null;
    const server = await new GameServer([
      '--host',
      '127.0.0.1',
      '--drain-seconds',
      '0',
      ...(redis ? ['--redis-url', redis.url] : []),
    ]).start();
    try {
      const host = await open(`${server.url}?host=coop&master=server&difficulty=easy`);
      const guest = await startPair(host, open);
      const arrived = await guest.seesArrive(await host.orderOne(70, 70));
      for (const [stop, mostLost] of [
        [() => server.terminate(), 0],
        [() => server.kill(), 5 * 30],
      ]) {
        await stop();
        const { tick, epoch } = await guest.inspect();
        const firstTick = guest.page.evaluate(
          async (last) => {
            for (let seen = last; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
              const now = window.glenhold.inspect();
              if (now.epoch > last.epoch && now.tick !== seen.tick) return now.tick;
              seen = now;
            }
          },
          { tick, epoch },
        );
        await server.start();
        expect(tick - (await firstTick)).toBeLessThanOrEqual(mostLost);
        for (const player of [host, guest])
          await player.until((state) => state.phase === 'playing' && state.tick > tick + 30);
      }
      expect((await guest.inspect()).units.find(({ id }) => id === arrived.id).x).toBeCloseTo(arrived.x, 1);
    } finally {
      await Promise.all([server.kill(), redis?.kill()]);
    }
  });
