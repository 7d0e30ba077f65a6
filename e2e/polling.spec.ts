import { expect } from '@playwright/test';
import { isSkipped } from '../scripts/support/requirements.js';
import { test } from './support/fixtures.ts';
import { Nginx } from './support/nginx.ts';
import { Nodes } from './support/nodes.ts';
import { newProfile, startPair } from './support/player.ts';

for (const how of ['refuse', 'hang']) {
  test(`where WebSockets ${how}, a guest plays over long-polling, and moves up when they pass`, async ({
    open,
    gateway,
  }) => {
    gateway.webSockets = how;
    const host = await open('?host=coop&difficulty=easy');
    const guest = await startPair(host, (invite) =>
      open(`${gateway.url}${new URL(invite).search}&route=relay`),
    );
    await host.seesArrive(await guest.orderOne(70, 70));
    expect(await guest.inspect()).toMatchObject({ route: 'relay', transport: 'polling' });

    gateway.webSockets = 'pass';
    await guest.page.keyboard.press('n');
    await guest.until(({ transport }) => transport === 'websocket');
    expect(await guest.waitForSnapshots(10)).toMatchObject({
      epoch: 1,
      resyncs: 0,
      match: { wave: 1, awayMask: 0 },
    });
  });
}

test('a host on long-polling signals for WebRTC, and its guest moves up to it', async ({
  open,
  gateway,
  server,
}) => {
  gateway.webSockets = 'refuse';
  const host = await open(`${gateway.url}?host=coop`);
  const guest = await startPair(host, (invite) => open(`${server.url}${new URL(invite).search}`));
  await guest.until(({ route }) => route === 'direct');
  expect((await host.inspect()).transport).toBe('polling');
});

test('long-polling works through the nginx sample, across two nodes', async ({ open, chromium }) => {
  test.skip(isSkipped('nginx') || isSkipped('redis'));
  const [nodes, nginx] = [await new Nodes().start(['--trust-proxy']), new Nginx()];
  try {
    await nginx.start(...nodes.servers.map(({ url }) => url));
    const withoutWebSockets = async (url) => {
      const profile = await newProfile(chromium, [], { ignoreHTTPSErrors: true });
      await profile.routeWebSocket(/./, (socket) => socket.close());
      return open(`${url}&route=relay`, profile);
    };
    const host = await withoutWebSockets(`${nginx.origin}/?host=coop`);
    const guest = await startPair(host, withoutWebSockets);
    // Each load gets a node by chance.
    const isOnBoth = async () =>
      (await Promise.all(nodes.servers.map(async ({ url }) => (await fetch(`${url}metrics`)).text()))).every(
        (text) => /glenhold_players.route="(local|relay)". 1/.test(text),
      );
    for (await guest.waitForSnapshots(5); !(await isOnBoth()); await guest.waitForSnapshots(5)) {
      await guest.page.reload();
      await guest.playing();
    }
    await host.seesArrive(await guest.orderOne(70, 70));
    for (const player of [host, guest])
      expect(await player.inspect()).toMatchObject({ transport: 'polling', epoch: 1, resyncs: 0 });
  } finally {
    await nginx.stop();
    await nodes.close();
  }
});

test('a page that keeps stalling does not blame the server', async ({ open }) => {
  const host = await open('?host=coop');
  const invite = await host.page.getByLabel('Invite link').inputValue();
  const { page } = await open('about:blank');
  await page.addInitScript(() => {
    window.warnings = [];
    const note = () =>
      window.warnings.push(...(document.body?.textContent.match(/cannot be reached/g) ?? []));
    new MutationObserver(note).observe(document, { childList: true, subtree: true, characterData: true });
    // After each dial the page is busy for longer than that dial may take, as while a slow phone compiles shaders.
    window.dials = 0;
    const stall = () => {
      for (const until = performance.now() + 4500; performance.now() < until;);
    };
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      if (typeof data === 'string' && data.includes('"join"')) window.dialsToJoin ??= window.dials;
      send.call(this, data);
    };
    window.WebSocket = new Proxy(WebSocket, {
      construct: (Socket, args) => ++window.dials && setTimeout(stall) && new Socket(...args),
    });
  });
  await page.goto(`${invite}&quality=off`);
  await expect(page.getByRole('button', { name: 'Ready' })).toBeEnabled();
  expect(await page.evaluate(() => [window.warnings, window.dialsToJoin])).toEqual([[], 1]);
});
