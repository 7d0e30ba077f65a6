import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { Nodes } from './support/nodes.ts';
import { startPair } from './support/player.ts';
import { HttpProxy } from './support/proxy.ts';
import { lacksRedis } from './support/redis.ts';

const banners = ({ page }) => page.getByRole('status');

test('a relayed Versus stands still while the server is away, and nobody forfeits', async ({
  pair,
  server,
}) => {
  const { host, guest } = await pair('?host=versus', '&route=relay');
  await guest.waitForSnapshots(10);
  await server.kill();
  await expect(banners(host)).toContainText('The match is paused until everyone is back');
  await expect(banners(guest)).toContainText('The match resumes when it is back');
  const { tick } = await host.until(({ phase }) => phase === 'paused');
  // Longer than a player may be silent before they count as away.
  await host.page.waitForTimeout(4000);
  expect(await host.inspect()).toMatchObject({ tick, match: { awayMask: 0, forfeitTick: 0 } });
  await server.start();
  expect(await guest.waitForSnapshots(10)).toMatchObject({
    phase: 'playing',
    epoch: 1,
    match: { awayMask: 0 },
  });
  for (const player of [host, guest]) await expect(banners(player)).toBeEmpty();
});

for (const master of ['browser', 'server']) {
  test(`a match across two nodes, run by the ${master}, pauses while Redis hangs and resumes after`, async ({
    open,
  }) => {
    test.skip(lacksRedis);
    const nodes = await new Nodes().start();
    try {
      const { host, guest } = await nodes.play(open, `host=coop&master=${master}`);
      await guest.waitForSnapshots(40);
      nodes.redis.hang();
      await expect(banners(host)).toContainText('The match is paused');
      // By then every node's key has expired, and the connections to Redis have been dropped.
      await expect(host.button('Play on without them')).toBeVisible();
      nodes.redis.wake();
      await guest.waitForSnapshots(10);
      await host.seesArrive(await guest.orderOne(60, 40));
      expect(await guest.inspect()).toMatchObject({ epoch: 1, master: false, match: { awayMask: 0 } });
    } finally {
      await nodes.close();
    }
  });
}

test('a host who has lost only the server is not replaced by a guest with an older copy', async ({
  open,
  server,
  gateway,
}) => {
  const guestGateway = await new HttpProxy().start(server.url);
  try {
    const host = await open(`${gateway.url}?host=coop&route=relay`);
    const guest = await startPair(host, (invite) =>
      open(`${guestGateway.url}${new URL(invite).search}&route=relay`),
    );
    await guest.waitForSnapshots(10);
    guestGateway.cut();
    const { tick } = await host.until(({ match }) => match.awayMask > 0);
    await host.page.keyboard.press('n');
    await host.until((state) => state.match.wave === 1 && state.tick > tick + 120);
    gateway.cut();
    guestGateway.mend();
    await expect(guest.button('Go on from my copy')).toBeVisible();
    gateway.mend();
    expect(await guest.until(({ match }) => match.wave === 1)).toMatchObject({ epoch: 1, master: false });
    await expect(banners(guest)).toBeEmpty();

    await host.until(({ match }) => match.awayMask === 0);
    guestGateway.cut();
    await host.until(({ match }) => match.awayMask > 0);
    await host.waitForSnapshots(10);
    gateway.cut();
    guestGateway.mend();
    await guest.button('Go on from my copy').click();
    await guest.until(({ master, match }) => master && match.wave === 1);
  } finally {
    guestGateway.close();
  }
});

test('Play now needs no server, never warns of it, and gets an invite when it is back', async ({
  open,
  server,
}) => {
  const player = await open('');
  await player.button(/^Play now/).waitFor();
  await server.kill();
  await player.button(/^Play now/).click();
  expect(await player.playing()).toMatchObject({ room: null, master: true });
  const unit = await player.seesArrive(await player.orderOne(110, -50));
  await expect(banners(player)).toBeEmpty();
  await player.button('Menu').click();
  await expect(player.page.getByLabel('Invite a friend')).toContainText('An invite needs the server');

  await server.start();
  const guest = await open(await player.page.getByLabel('Invite link').inputValue());
  const { units, seat } = await guest.playing();
  expect([seat, units.find(({ id }) => id === unit.id)]).toMatchObject([1, { x: unit.x, z: unit.z }]);
});

test('a lone player has a rematch without the server', async ({ open, server }) => {
  const player = await open('?host=coop&difficulty=hard');
  await player.button('Start match').click();
  await player.playing();
  await server.kill();
  await player.callWaves(Infinity);
  await expect(banners(player)).toBeEmpty();
  await player.button('Rematch').click();
  await player.until(({ phase, match }) => phase === 'playing' && match.wave === 0);
});
