import { expect } from '@playwright/test';
import { expectAccessible } from './support/access.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';
import { newProfile } from './support/player.ts';

/** Tabs to a button, and presses it. */
async function byKeys(player, name) {
  const hasFocus = () => player.button(name).evaluate((button) => button === document.activeElement);
  for (let left = 60; left > 0 && !(await hasFocus()); left--) await player.page.keyboard.press('Tab');
  await expect(player.button(name)).toBeFocused();
  await player.page.keyboard.press('Enter');
}

const remOf = ({ page }) =>
  page.evaluate(() => parseFloat(getComputedStyle(document.documentElement).fontSize));

test('every screen works by keyboard, and axe finds nothing serious on any', async ({ open }) => {
  const player = await open('?join=CCCCCC');
  const { page } = player;
  const arriveAt = async (name) => {
    await expect(page.getByRole('heading', { name, level: 1 })).toBeFocused();
    await expectAccessible(player);
  };
  await arriveAt('No room has that code');
  await byKeys(player, 'Back to the title');
  await arriveAt('Glenhold');
  await byKeys(player, 'Settings');
  await expectAccessible(player);
  for (let left = 16; left > 0; left--) {
    await page.keyboard.press('Tab');
    await expect(page.locator('main :focus')).toHaveCount(0);
  }
  await byKeys(player, 'Controls and keys');
  await expectAccessible(player);
  await page.keyboard.press('Escape');
  await expect(player.button('Settings')).toBeFocused();
  await byKeys(player, /Host Versus/);
  await arriveAt('Versus');
  await byKeys(player, 'Start match');
  await player.playing();

  await page.keyboard.press('f');
  await page.keyboard.press('F3');
  await byKeys(player, 'Porridge mortar');
  await expect(page.getByRole('tooltip')).toContainText(
    /170.*Range 11 to 36 m.*Good against.*Trow.*Weak against.*Kelpie/,
  );
  await expect(player.button('Porridge mortar')).toHaveAccessibleDescription(
    /Costs 170.*Weak against: Kelpie/,
  );
  await expectAccessible(player);
  await byKeys(player, 'Menu');
  await expectAccessible(player);
  await byKeys(player, 'Give up this defence');
  await expectAccessible(player);
  await byKeys(player, 'Give up');
  await arriveAt(/held for/);
  await expect(player.button('Redcap')).toBeVisible();
  await expectAccessible(player);
});

test('the loading bar counts real bytes, and a failed load offers another try', async ({
  open,
  chromium,
}) => {
  const profile = await newProfile(chromium);
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  await profile.route(/assets\/main-.*\.js/, (route) => gate.then(() => route.abort()));
  const player = await open('', profile);
  const share = () => player.page.getByRole('progressbar').evaluate((bar) => bar.position);
  await expect.poll(share).toBeGreaterThan(0.05);
  expect(await share()).toBeLessThan(0.6);
  expect((await player.inspect()).phase).toBe('menu');
  await expectAccessible(player);
  release();
  await expect(player.page.getByText('Glenhold did not load')).toBeVisible();
  await profile.unrouteAll();
  await player.button('Try again').click();
  await expect(player.button(/Play now/)).toBeVisible();
  await expect(player.page.getByRole('progressbar')).toHaveCount(0);
});

test('on localhost the invite offers the LAN address; settings apply and last; the HUD fits every screen', async ({
  open,
  chromium,
}) => {
  const profile = await newProfile(chromium);
  // This server has only loopback, so the test gives it an address.
  await profile.route(/transport=polling/, (route) => route.abort());
  await profile.routeWebSocket(/socket\.io/, (socket) => {
    socket
      .connectToServer()
      .onMessage((message) =>
        socket.send(
          typeof message === 'string'
            ? message.replace(
                '"lanAddresses":[]',
                '"lanAddresses":[{"host":"192.168.1.9:3000","name":"eth"}]',
              )
            : message,
        ),
      );
  });
  const player = await open('?host=coop&difficulty=easy', profile);
  const { page } = player;
  const link = `http://192.168.1.9:3000/?join=${(await player.until((state) => state.room)).room}`;
  await expect(page.getByLabel('For a friend on this network')).toHaveValue(link);
  await expect(page.getByRole('img', { name: `QR code of ${link}` })).toBeVisible();
  await expect(page.getByText('A friend elsewhere needs')).toBeVisible();

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.setViewportSize({ width: 1280, height: 720 });
  const rem = await remOf(player);
  await player.button('Settings').click();
  await expect(page.getByRole('dialog')).toHaveCSS('animation-name', 'fade-in');
  await page.getByLabel('Interface scale').selectOption('1.5');
  await page.getByLabel('Motion').selectOption('Reduced');
  await page.getByLabel('Music').fill('20');
  await page.reload();
  await player.button('Settings').click();
  await expect(page.getByLabel('Music')).toHaveValue('20');
  await expect(page.getByRole('dialog')).toHaveCSS('animation-name', 'none');
  expect(await remOf(player)).toBeCloseTo(rem * 1.5, 1);
  await player.button('Close').click();

  await player.button('Start match').click();
  await player.playing();
  await page.keyboard.press('f');
  await expect(page.getByRole('group', { name: 'The next wave' }).getByRole('button')).toHaveCount(3);
  await expect(player.button(/^Scotsman × 6/)).toBeVisible();
  for (const scale of ['1.5', '1']) {
    await page.keyboard.press('?');
    await player.button('Settings').click();
    await page.getByLabel('Interface scale').selectOption(scale);
    await player.button('Close').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    for (const size of ['640x360', '800x500', '844x390', '1024x600', '1024x768', '3840x2160']) {
      const [width, height] = size.split('x').map(Number);
      await page.setViewportSize({ width, height });
      expect(await layoutFaults(page), `${size} at ${scale}`).toEqual([]);
    }
    await page.setViewportSize({ width: 800, height: 500 });
  }
  await expectAccessible(player);
  await player.button(/^From the /).click();
  await player.until(({ camera }) => Math.hypot(camera.x - 128, camera.z - 128) > 60);
});

test('with storage blocked the game has its defaults, and plays; a match leaves no listener or timer behind', async ({
  open,
  chromium,
}) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    const { setInterval: start, clearInterval: stop } = window;
    const timers = (window.timers = new Set());
    window.setInterval = (...args) => [...timers.add(start(...args))].at(-1);
    window.clearInterval = (timer) => stop(timer) ?? timers.delete(timer);
  });
  const player = await open('', profile);
  const { page } = player;
  const session = await profile.newCDPSession(page);
  await player.button('Settings').click();
  await expect(page.getByLabel('Quality')).toHaveValue('auto');
  await page.getByLabel('Frame cap').selectOption('30');
  await expect(page.getByLabel('Frame cap')).toHaveValue('30');
  await player.button('Close').click();

  async function playAndLeave() {
    await player.button(/Play now/).click();
    await player.playing();
    await player.fromMenu('Leave the match', 'Leave');
    await expect(player.button(/Play now/)).toBeVisible();
  }
  async function leftBehind() {
    const expression =
      '[window, document].flatMap((it) => Object.values(getEventListeners(it)).flat().map(({ type }) => type)).sort().concat(timers.size)';
    return (
      await session.send('Runtime.evaluate', { expression, includeCommandLineAPI: true, returnByValue: true })
    ).result.value;
  }
  await playAndLeave();
  // The title's two timers ask for the public rooms and the stored matches.
  await expect.poll(async () => (await leftBehind()).at(-1)).toBe(2);
  const once = await leftBehind();
  await playAndLeave();
  await expect.poll(leftBehind).toEqual(once);
});
