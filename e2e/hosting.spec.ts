import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { Nodes } from './support/nodes.ts';
import { lacksRedis } from './support/redis.ts';

const bannerOf = ({ page }) => page.getByRole('status');

test('a match across two nodes resumes by itself when Redis restarts, and on the other node when one is killed', async ({
  open,
}) => {
  test.skip(lacksRedis, 'redis-server is not installed.');
  const nodes = await new Nodes().start();
  try {
    const { host, guest } = await nodes.play(open);
    await nodes.redis.kill();
    await expect(bannerOf(guest)).toContainText('Lost touch');
    await nodes.redis.start();
    await guest.waitForSnapshots(10);

    await nodes.servers[0].kill();
    await expect(bannerOf(guest)).toContainText(/Lost touch|cannot be reached/);
    await guest.waitForSnapshots(10);
    await guest.until(({ match }) => match.awayMask === 0);
    await host.seesArrive(await guest.orderOne(60, 40));
    expect([await host.inspect(), await guest.inspect()]).toMatchObject([
      { master: true, epoch: 1 },
      { seat: 1, route: 'relay', resyncs: 0 },
    ]);
    const metrics = await (await fetch(`${nodes.servers[1].url}metrics`)).text();
    expect(metrics.split('\n')).toEqual(
      expect.arrayContaining([
        'glenhold_rooms 1',
        'glenhold_players{route="local"} 1',
        'glenhold_players{route="relay"} 1',
      ]),
    );
  } finally {
    await nodes.close();
  }
});

test('SIGTERM warns the players and exits cleanly, and their page runs no script that is not its own', async ({
  pair,
  server,
}) => {
  const { host, guest } = await pair('?host=coop', '&route=relay');
  const exited = server.terminate();
  await expect(bannerOf(guest)).toContainText('The server is about to restart');
  expect(await exited).toBe(0);
  await expect(bannerOf(guest)).toContainText('The server is restarting');
  await server.start();
  await guest.waitForSnapshots(10);
  await expect(bannerOf(guest)).not.toContainText('restart');

  const blocked = await host.page.evaluate(async () => {
    const directives = [];
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) =>
      directives.push(effectiveDirective),
    );
    document.body.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    await fetch(`http://localhost:${location.port}/healthz`).catch(() => null);
    while (directives.length < 2) await new Promise((resolve) => setTimeout(resolve, 10));
    return [window.ran, ...directives];
  });
  expect(blocked).toEqual([undefined, 'script-src-elem', 'connect-src']);
  await expect.poll(() => host.errors.length).toBeGreaterThanOrEqual(2);
  await host.page.close();
  host.errors.length = 0;
});
