import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';
import { GameServer } from './support/server.ts';

test('the game plays in a frame of a site that the operator names, and of no other', async ({
  chromium,
  server,
  open,
}) => {
  const portal = createServer(({ url }, response) => {
    const source = new URL(url, 'http://portal').searchParams.get('game');
    response
      .setHeader('Content-Type', 'text/html')
      .end(`<iframe width=780 height=480 src="${source}"></iframe>`);
  }).listen(0, '127.0.0.1');
  await once(portal, 'listening');
  const { port } = portal.address();
  const allowing = await new GameServer([
    '--host=127.0.0.1',
    `--frame-ancestors=http://*.portal.localhost:${port}`,
  ]).start();
  const page = await (await newProfile(chromium)).newPage();
  const embed = (site, { url }) =>
    page.goto(`http://${site}.localhost:${port}/?game=${encodeURIComponent(`${url}?host=coop&quality=off`)}`);
  try {
    for (const [site, game] of [
      ['games.portal', server],
      ['stranger', allowing],
    ]) {
      const refused = page.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
      await embed(site, game);
      await refused;
      expect(await page.frames()[1].evaluate(() => 'glenhold' in window)).toBe(false);
    }
    await embed('games.portal', allowing);
    const frame = page.frameLocator('iframe');
    const guest = await open(await frame.getByLabel('Invite link').inputValue());
    await guest.button('Ready').click();
    await frame.getByRole('button', { name: 'Start match' }).click();
    await guest.playing();
    await expect(frame.getByRole('img', { name: 'Minimap' })).toBeVisible();
  } finally {
    portal.close();
    await allowing.kill();
  }
});
