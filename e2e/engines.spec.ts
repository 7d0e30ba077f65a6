import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { isSkipped } from '../scripts/support/requirements.js';
import { hashes } from './in-browser/hashes.ts';
import { bundleForPage } from './support/bundle.ts';
import { findLightChromium, launchChromium } from './support/chromium.ts';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';
import { launchFirefox, press, until } from './support/puppeteer.ts';
import { WebKit } from './support/webkit.ts';

const hashScript = () => bundleForPage('e2e/in-browser/hashes.ts', 'bundle.hashes()');

test('the same seed and commands give the same World hash in Node and in Chromium', async () => {
  const chromium = await launchChromium(findLightChromium());
  try {
    const page = await chromium.newPage();
    const inNode = hashes();
    expect(await page.evaluate(await hashScript())).toEqual(inNode);
    expect(new Set(inNode.flat()).size).toBe(inNode.flat().length);
  } finally {
    await chromium.close();
  }
});

test('Firefox plays with Chromium over WebRTC, agrees on the World, and takes the match over', async ({
  open,
}) => {
  test.skip(isSkipped('firefox'));
  const host = await open('?host=coop&difficulty=easy');
  const invite = await host.page.getByLabel('Invite link').inputValue();
  const firefox = await launchFirefox();
  try {
    const page = await firefox.newPage();
    const script = await hashScript();
    expect(await page.evaluate(script)).toEqual(await host.page.evaluate(script));

    await page.goto(`${invite}&quality=off`);
    await press(page, 'Ready');
    await host.button('Start match').click();
    await host.playing();
    const { units, seat } = await until(
      page,
      (state) => state.phase === 'playing' && /direct|turn/.test(state.route),
    );
    await expect.poll(async () => (await host.webRtc())?.bytesReceived).toBeGreaterThan(500);
    const unit = units.find((each) => each.seat === seat);
    await page.mouse.click(unit.screen.x, unit.screen.y);
    await page.mouse.click(unit.screen.x + 60, unit.screen.y + 60, { button: 'right' });
    const { x, z } = await host.seesArrive(unit);

    await page.keyboard.down('Shift');
    await page.mouse.click(unit.screen.x, unit.screen.y, { button: 'right' });
    await page.waitForSelector('::-p-text(Hold Alt to queue an order)');
    await page.keyboard.up('Shift');
    await page.keyboard.press('Escape');
    const back = await host.seesArrive({ ...unit, x, z });
    const isThere = (state) =>
      state.units.some(({ id, x, z }) => id === unit.id && x === back.x && z === back.z);
    await until(page, isThere);

    await host.page.close({ runBeforeUnload: true });
    const { tick } = await until(page, (state) => state.master);
    expect((await until(page, (state) => state.tick > tick + 30 && isThere(state))).resyncs).toBe(0);
  } finally {
    await firefox.close();
  }
});

test('WebKit joins Chromium, copies over plain HTTP, plays, draws, agrees on the World and takes the match over', async ({
  open,
}) => {
  test.skip(isSkipped('webkit'));
  const host = await open('?host=coop&difficulty=easy');
  const invite = await host.page.getByLabel('Invite link').inputValue();
  const webKit = new WebKit();
  try {
    await webKit.start();
    expect(await webKit.evaluate(await hashScript())).toEqual(hashes());

    // This reaches loopback too, but is no secure origin, like an address on a LAN.
    await webKit.open(`${invite.replace('127.0.0.1', '[::ffff:127.0.0.1]')}&quality=low`);
    expect(await webKit.isSecureContext()).toBe(false);
    await webKit.watchFor('Copied');
    await webKit.press('Copy invite');
    await webKit.find('/html[@data-seen="Copied"]');
    await webKit.press('Ready');
    await host.button('Start match').click();
    const { units, seat } = await webKit.until(
      ({ phase, drawCalls }) => phase === 'playing' && drawCalls > 5,
    );
    const unit = units.find((each) => each.seat === seat);
    await webKit.click(unit.screen);
    await webKit.click({ x: unit.screen.x + 60, y: unit.screen.y + 60 }, 2);
    const { x, z } = await host.seesArrive(unit);
    const isThere = (state) =>
      state.units.some((each) => each.id === unit.id && each.x === x && each.z === z);
    await webKit.until(isThere);

    const picture = await webKit.screenshot();
    const { data } = PNG.sync.read(picture);
    const colours = new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4));
    const grass = data.filter(
      (green, at) => at % 4 === 1 && green > data[at - 1] && green > data[at + 1] + 30,
    );
    expect([colours.size > 2000, grass.length > data.length / 4 / 4]).toEqual([true, true]);

    await host.page.close({ runBeforeUnload: true });
    const { tick } = await webKit.until((state) => state.master);
    expect((await webKit.until((state) => state.tick > tick + 30 && isThere(state))).resyncs).toBe(0);
  } finally {
    await webKit.close();
  }
});

test('a browser that is too old is told so, and loads no more', async ({ chromium, open }) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => delete Array.prototype.toSorted);
  const { page } = await open('', profile);
  await expect(page.getByText('This browser is too old for Glenhold')).toBeVisible();
  await page.waitForLoadState('networkidle');
  await expect(page.getByRole('button')).toHaveCount(0);
});
