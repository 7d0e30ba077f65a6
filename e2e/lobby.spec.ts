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

test('an unknown, a full and a closed room each get a plain message and a next step', async ({ open }) => {
  const host = await open('?host=versus');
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

test('a public room with a password: listed, joined, set up, talked in, kicked from, and filled by a bot', async ({
  open,
}) => {
  const host = await open('?host=versus&name=Ailsa');
  await host.page.getByLabel('Password').fill('neeps');
  await host.page.getByLabel('List this room in public').click();
  const guest = await open('');
  await guest.page
    .getByRole('listitem')
    .filter({ hasText: 'Ailsa' })
    .getByRole('button', { name: 'Join' })
    .click();
  for (const password of ['tatties', 'neeps']) {
    await guest.page.getByLabel('Password').fill(password);
    await guest.button('Join').click();
    if (password !== 'neeps') await expect(guest.page.getByText('That is not the password')).toBeVisible();
  }

  await guest.button('Heather kilt').click();
  await expect(host.button('Heather kilt')).toBeDisabled();
  await guest.page.getByLabel('Chat').fill('<i>Loch?</i>');
  await guest.page.keyboard.press('Enter');
  await expect(host.page.getByRole('log')).toContainText('<i>Loch?</i>');
  const preview = () =>
    guest.page.getByRole('img', { name: 'Map preview' }).evaluate((canvas) => canvas.toDataURL());
  const before = await preview();
  for (const [label, value] of [
    ['Mode', 'coop'],
    ['Map', 'loch'],
    ['Difficulty', 'easy'],
  ]) {
    await host.page.getByLabel(label, { exact: true }).selectOption(value);
  }
  for (const [label, value] of [
    ['Mode', 'coop'],
    ['Map', 'loch'],
    ['Difficulty', 'easy'],
  ]) {
    await expect(guest.page.getByLabel(label, { exact: true })).toHaveValue(value);
  }
  await expect.poll(async () => (await preview()) === before).toBe(false);

  await host.button('Kick').click();
  await host.button('Kick them').click();
  await expect(alertOf(guest)).toContainText('owner has removed you');
  await host.button('Add a bot').first().click();
  await host.button('Start match').click();
  await host.until((state) => state.units.filter(({ seat }) => seat === 1).length > 6);
});

test('an invalid link says what is wrong', async ({ open }) => {
  const player = await open('?host=chess');
  await expect(alertOf(player)).toContainText('host can be: siege, coop');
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
  const player = await open('?host=coop&quality=low', profile);
  await player.button('Start match').click();
  await expect(alertOf(player)).toContainText('cannot draw 3D');
  await player.button('Play without 3D').click();
  await player.seesArrive(await player.orderOne(-60, 60));
});
