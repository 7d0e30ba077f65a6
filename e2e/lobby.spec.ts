import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';

const alertOf = ({ page }) => page.getByRole('alert');

test('from the title: host, copy the invite, paste it, be ready, start; and names stay text', async ({
  open,
}) => {
  const name = '<img src=x onerror=f()>';
  const host = await open('');
  await host.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await host.button(/Host Co-op/).click();
  await host.button('Copy invite').click();
  await expect(host.button('Copy invite')).toHaveText('Copied');
  const invite = await host.page.evaluate(() => navigator.clipboard.readText());

  const guest = await open('');
  await guest.page.getByLabel('Have an invite?').fill('glen');
  await guest.button('Join').click();
  await expect(alertOf(guest)).toContainText('not a room code');
  await guest.page.getByLabel('Have an invite?').fill(` <${invite.toLowerCase()}>. `);
  await guest.button('Join').click();
  await guest.page.getByLabel('Your name').fill(name);
  await expect(host.page.getByRole('list', { name: 'Players' })).toContainText(name);
  await expect(host.button('Start match')).toBeDisabled();
  await guest.button('Ready').click();
  await host.button('Start match').click();
  await Promise.all([host.playing(), guest.playing()]);

  await guest.say('<b>wasd</b> pn');
  await expect(host.page.getByRole('log')).toContainText(`${name}\u2069: <b>wasd</b> pn`);
  await expect(host.page.locator('img[src=x], [role=log] b')).toHaveCount(0);
  expect(await host.inspect()).toMatchObject({ phase: 'playing', match: { wave: 0 } });
});

test('an unknown, a full and a closed room each get a plain message and a way on', async ({ open }) => {
  const host = await open('?host=coop');
  const { room } = await host.until((state) => state.room);
  const guest = await open('?join=CCCCCC');
  await expect(alertOf(guest)).toContainText('No room has that code');
  await guest.page.getByLabel('Have an invite?').fill(room);
  await guest.button('Join').click();
  await expect(guest.button('Ready')).toBeVisible();

  const third = await open(`?join=${room}`);
  await expect(alertOf(third)).toContainText('That room is full');
  await host.button('Leave').click();
  await expect(guest.button('Start match')).toBeVisible();
  await guest.button('Leave').click();
  await guest.until((state) => state.phase === 'menu');
  await third.button('Reload').click();
  await expect(alertOf(third)).toContainText('That room has closed');
  await third.button('Back to the title').click();
  await expect(third.button(/Host Co-op/)).toBeVisible();
});

test('a mistaken link says what is wrong', async ({ open }) => {
  const player = await open('?host=chess');
  await expect(alertOf(player)).toContainText('host can be: coop');
});

test('a page of another version is told to reload', async ({ open, chromium }) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      send.call(
        this,
        location.search.includes('host') ? data.replace('"version":"', '"version":"old') : data,
      );
    };
  });
  const player = await open('?host=coop', profile);
  await expect(alertOf(player)).toContainText('Glenhold has been updated');
  await expect(player.button('Reload')).toBeVisible();
});

test('an unreachable server gets a message, and the page goes on when it is back', async ({
  open,
  server,
}) => {
  const player = await open('');
  await player.page.waitForLoadState('networkidle');
  await server.kill();
  await player.button(/Host Co-op/).click();
  await expect(alertOf(player)).toContainText('The server cannot be reached');
  await server.start();
  await expect(player.button('Start match')).toBeEnabled();
});

test('without WebGL there is a message, and the match can still be played', async ({ open, chromium }) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, options);
    };
  });
  const player = await open('?host=coop&seed=1&quality=low', profile);
  await player.button('Start match').click();
  await expect(alertOf(player)).toContainText('cannot draw 3D');
  await player.button('Play without 3D').click();
  await player.seesArrive(await player.orderOne(-60, 60));
});
