import { once } from 'node:events';
import { expect } from '@playwright/test';
import { WebSocket, WebSocketServer } from 'ws';
import { isSkipped } from '../scripts/support/requirements.js';
import { test } from './support/fixtures.ts';
import { Nginx } from './support/nginx.ts';
import { newProfile } from './support/player.ts';
import { GameServer } from './support/server.ts';

test.skip(isSkipped('nginx'));

let game;
let nginx;

test.beforeEach(async () => {
  nginx = new Nginx();
  // As deploy/glenhold.service starts it.
  game = new GameServer(undefined, ['env', 'GLENHOLD_TRUST_PROXY=true']);
  await game.start();
  await nginx.start(game.url);
});

test.afterEach(async () => {
  await nginx.stop();
  await game.kill();
});

for (const path of ['/', '/glenhold/']) {
  test(`a relayed match is played over TLS through the nginx sample, at ${path}`, async ({
    chromium,
    open,
  }) => {
    const home = `${nginx.origin}${path}`;
    const session = async (url) => open(url, await newProfile(chromium, [], { ignoreHTTPSErrors: true }));

    // An address as a user might type it: without TLS, and without the trailing slash.
    const host = await session(`${nginx.plainOrigin}${path.slice(0, -1)}?host=coop&name=Ailsa&route=relay`);
    const invite = await host.page.getByLabel('Invite link', { exact: true }).inputValue();
    expect(invite).toBe(`${home}?join=${(await host.inspect()).room}`);
    const unfurled = await host.page.evaluate(async (url) => (await fetch(url)).text(), invite);
    expect(unfurled).toContain(`og:image" content="${home}preview.jpg"`);
    expect(unfurled).not.toMatch(new RegExp(`Ailsa|${invite.slice(-6)}`));
    expect(await host.page.evaluate(async () => (await (await fetch('preview.jpg')).blob()).type)).toBe(
      'image/jpeg',
    );
    await host.page.getByLabel('List this room in public').click();

    const guest = await session(`${home}?route=relay`);
    await expect(guest.page.getByLabel('Public rooms')).toContainText('Ailsa');
    await guest.button('Join').last().click();
    await guest.button('Ready').click();
    await host.button('Start match').click();
    await Promise.all([host.playing(), guest.playing()]);
    const { id, x, z } = await guest.orderOne(90, 40);
    await host.until(({ units }) => units.some((it) => it.id === id && Math.hypot(it.x - x, it.z - z) > 1));
    expect(await guest.inspect()).toMatchObject({ route: 'relay', resyncs: 0, malformed: 0 });

    // The sample serves both forms at once, so a stray absolute address would work. Only the log shows it.
    for (const player of [host, guest]) await player.page.goto('about:blank');
    await expect
      .poll(() => nginx.requests().filter((line) => line.startsWith('101 ')).length)
      .toBeGreaterThan(1);
    const served = nginx.requests().filter((line) => !line.startsWith('301 '));
    // Long-polling starts beside a slow WebSocket, and its last request may find its session closed.
    const expected = new RegExp(`^((101|200|304|499) ${path}|400 ${path}socket\\.io/)`);
    expect(served.filter((line) => !expected.test(line))).toEqual([]);
    for (const kind of [/\.woff2$/, /worker.*\.js$/, /\/rooms$/, /\/socket\.io\//])
      expect(served).toContainEqual(expect.stringMatching(kind));

    await guest.page.goto(`${home}healthz`);
    const statuses = await guest.page.evaluate(
      (urls) => Promise.all(urls.map(async (url) => (await fetch(url)).status)),
      ['healthz', 'metrics', 'metrics?', '/metrics', '%6detrics'].map((name) => home + name),
    );
    expect(statuses).toEqual([200, 404, 404, 404, 404]);
    expect((await fetch(`${game.url}metrics`)).status).toBe(200);
  });
}

test('one worker of the nginx sample holds 1,000 sockets', async () => {
  // The game would close sockets that never join.
  const upstream = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(upstream, 'listening');
  const own = new Nginx();
  try {
    await own.start(`http://127.0.0.1:${upstream.address().port}`);
    const url = `wss://127.0.0.1:${new URL(own.origin).port}/socket.io/`;
    const connect = () =>
      once(
        new WebSocket(url, { rejectUnauthorized: false }).on('error', () => {}),
        'open',
      );
    for (let left = 20; left > 0; left--) await Promise.all(Array.from({ length: 50 }, connect));
    expect(upstream.clients.size).toBe(1000);
  } finally {
    await own.stop();
    upstream.close();
  }
});
