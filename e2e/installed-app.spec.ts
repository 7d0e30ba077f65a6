import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { staticFiles } from '../signaling/http/static-files.ts';
import { leaveMatch } from './support/files.ts';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';

/** The built game as a later release: every script has another name, and the page another title. */
function nextRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'glenhold-'));
  cpSync('dist/game', folder, { recursive: true, filter: (path) => !/\.(br|gz)$/.test(path) });
  const renamed = (text) => text.replace(/(-[\w-]{8})\.js\b/g, '$1n.js');
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => /\.(js|html)$/.test(each))) {
    const text = renamed(readFileSync(join(folder, name), 'utf8'));
    writeFileSync(
      join(folder, name),
      text.replace('<title>Glenhold', '<title>Next').replace('{"name":"', '{"name":"next'),
    );
    renameSync(join(folder, name), join(folder, renamed(name)));
  }
  return folder;
}

const cachedFiles = ({ page }) =>
  page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.map((requests) => requests.map(({ url }) => url).join());
  });

async function playMission(player, name) {
  await player.button(/^The Tour/).click();
  await player.button(name).click();
  await player.button('Play alone').click();
  await player.until(({ phase, drawCalls, tick }) => phase === 'playing' && drawCalls > 0 && tick > 10);
}

test('it has a manifest, plays with no network, and takes a new release at the next start but not in mid-match', async ({
  chromium,
  open,
}) => {
  const next = nextRelease();
  let serve = staticFiles('dist/game');
  const server = createServer((request, response) => serve(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const home = `http://127.0.0.1:${server.address().port}/`;
  const stop = () => server.close().closeAllConnections();
  try {
    const profile = await newProfile(chromium, [], { serviceWorkers: 'allow' });
    const progress = readFileSync('compatibility/fixtures/progress-v1.json', 'utf8');
    await profile.addInitScript((text) => localStorage.setItem('glenhold.progress', text), progress);
    const first = await open(home, profile);
    await expect.poll(() => first.page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
    const { errors, data } = await (await profile.newCDPSession(first.page)).send('Page.getAppManifest');
    expect(errors).toEqual([]);
    for (const { src } of JSON.parse(data).icons)
      expect((await fetch(home + src)).headers.get('content-type')).toBe('image/png');
    expect((await cachedFiles(first)).join()).not.toContain('desert');
    await first.page.close();

    const player = await open(`${home}?quality=low`, profile);
    await expect.poll(async () => (await cachedFiles(player)).join()).toContain('icon-192');
    serve = staticFiles(next);
    // One `update` could join a check that the browser began before the release changed.
    const hasNextRelease = async () => {
      const registration = await navigator.serviceWorker.ready;
      if (!registration.installing && !registration.waiting) await registration.update();
      return !!registration.waiting;
    };
    await expect.poll(() => player.page.evaluate(hasNextRelease)).toBe(true);
    // The server no longer has this release's Workers or its desert.
    await playMission(player, /^7\./);
    await expect(player.page).toHaveTitle('Glenhold');
    await player.page.goto(`${home}?quality=off`);
    await expect(player.page).toHaveTitle('Next');
    await player.page.close();

    // A network that has gone silent, and then one that refuses.
    serve = () => {};
    const unanswered = await open(home, profile);
    await expect(unanswered.button(/^The Tour/)).toBeVisible();
    await unanswered.page.close();
    stop();
    const offline = await open(`${home}?quality=low`, profile);
    await expect(offline.page).toHaveTitle('Next');
    await playMission(offline, /^12\./);
    const { tick } = await offline.until((state) => state.tick > 330);
    await leaveMatch(offline);
    await expect(offline.button('Continue')).toContainText('The Uninvited Guest');
    await offline.button('Continue').click();
    expect((await offline.until(({ phase }) => phase === 'playing')).tick).toBeGreaterThanOrEqual(tick);
  } finally {
    stop();
    rmSync(next, { recursive: true });
  }
});
