import { chromium } from '@playwright/test';
import puppeteer, { KnownDevices, type Browser, type Page } from 'puppeteer-core';
import type { Inspection } from '../../game/inspection.ts';
import { findChromium, findFirefox } from '../../scripts/support/programs.js';
import { CHROMIUM_FLAGS } from './chromium.ts';
import { waitFor } from './player.ts';

// Playwright cannot drive a stock Firefox, and its pages never count as hidden. Puppeteer does both.

export const launchFirefox = (): Promise<Browser> =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    extraPrefsFirefox: {
      // As in Chromium, WebRTC needs the microphone permission to use anything but the default route.
      'permissions.default.microphone': 1,
      'media.navigator.permission.disabled': true,
      'media.peerconnection.ice.loopback': true,
      'media.peerconnection.ice.obfuscate_host_addresses': false,
      'network.manage-offline-status': false,
      'network.proxy.type': 0,
    },
  });

/** A Chromium that throttles hidden tabs, as a player's does. */
export const launchThrottlingChromium = (): Promise<Browser> =>
  puppeteer.launch({
    executablePath: findChromium() ?? chromium.executablePath(),
    args: [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    ignoreDefaultArgs: [
      '--disable-background-timer-throttling',
      '--disable-backgrounding-occluded-windows',
      '--disable-renderer-backgrounding',
    ],
  });

export async function press(page: Page, name: string): Promise<void> {
  await page.locator(`button:enabled::-p-text(${name})`).setTimeout(60_000).click();
}

export function until(page: Page, condition: (state: Inspection) => unknown): Promise<Inspection> {
  let last: Inspection | undefined;
  const ask = async (): Promise<Inspection | null> => {
    last = await page.evaluate(() => window.glenhold.inspect());
    return condition(last) ? last : null;
  };
  return waitFor(ask, () => `${condition.toString()}, with ${JSON.stringify({ ...last, units: undefined })}`);
}

/** Hosts a match in a tab, starts it once `seatGuest` has made someone ready, and hides the tab. */
export async function hostHidden(
  browser: Browser,
  url: string,
  seatGuest: (code: string) => Promise<void>,
  { isPhone = false, beforeHiding = (): Promise<unknown> => Promise.resolve() } = {},
): Promise<Page> {
  await browser.defaultBrowserContext().overridePermissions(new URL(url).origin, ['microphone']);
  const page = await browser.newPage();
  if (isPhone) await page.emulate(KnownDevices['Pixel 5 landscape']);
  await page.goto(url);
  await seatGuest((await until(page, (state) => state.room)).room ?? '');
  await press(page, 'Start match');
  await until(page, (state) => state.phase === 'playing');
  await beforeHiding();
  await (await browser.newPage()).bringToFront();
  await waitFor(
    () => page.evaluate(() => document.hidden),
    () => 'the tab to be hidden',
  );
  return page;
}

/** Freezes a hidden page as a phone or Energy Saver does, or wakes it. */
export async function setLifecycle(page: Page, state: 'frozen' | 'active'): Promise<void> {
  await (await page.createCDPSession()).send('Page.setWebLifecycleState', { state });
}
