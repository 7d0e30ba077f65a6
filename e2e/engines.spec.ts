import { expect } from '@playwright/test';
import { isSkipped } from '../scripts/support/requirements.js';
import { hashes } from './in-browser/hashes.ts';
import { bundleForPage } from './support/bundle.ts';
import { findLightChromium, launchChromium } from './support/chromium.ts';
import { test } from './support/fixtures.ts';
import { launchFirefox, press, until } from './support/puppeteer.ts';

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
  const host = await open('?host=coop');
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
    const isThere = (state) =>
      state.units.some((each) => each.id === unit.id && each.x === x && each.z === z);
    await until(page, isThere);

    await host.page.close({ runBeforeUnload: true });
    const { tick } = await until(page, (state) => state.master);
    expect((await until(page, (state) => state.tick > tick + 30 && isThere(state))).resyncs).toBe(0);
  } finally {
    await firefox.close();
  }
});
