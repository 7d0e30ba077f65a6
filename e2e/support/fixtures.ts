import { test as base, expect, type Browser, type BrowserContext } from '@playwright/test';
import { findLightChromium, launchChromium } from './chromium.ts';
import { Fingers, PHONE } from './fingers.ts';
import { newProfile, openTab, startPair, type Player } from './player.ts';
import { HttpProxy } from './proxy.ts';
import { GameServer } from './server.ts';

interface Fixtures {
  server: GameServer;
  /** A new profile, or a new tab of `profile`. The query is relative to the server, and draws no 3D unless it says so. */
  open: (query: string, profile?: BrowserContext) => Promise<Player>;
  /** The title screen on a small phone. */
  phone: { player: Player; fingers: Fingers };
  /** In front of `server`. */
  gateway: HttpProxy;
  /** A host and a guest, playing. `both` is added to each one's address. */
  pair: (hostQuery?: string, both?: string) => Promise<{ host: Player; guest: Player }>;
}

/** Each test has a server and profiles of its own, and fails on any uncaught error in a page. */
export const test = base.extend<Fixtures, { chromium: Browser }>({
  chromium: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launchChromium(findLightChromium());
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  // oxlint-disable-next-line no-empty-pattern -- as above
  async server({}, use) {
    const server = await new GameServer().start();
    await use(server);
    await server.kill();
  },
  async open({ chromium, server }, use) {
    const players: Player[] = [];
    await use(async (query, profile) => {
      const url = new URL(query, server.url);
      if (!url.searchParams.has('quality')) url.searchParams.set('quality', 'off');
      return players[players.push(await openTab(profile ?? (await newProfile(chromium)), url.href)) - 1];
    });
    for (const profile of chromium.contexts()) await profile.close();
    expect(players.flatMap((player) => player.errors)).toEqual([]);
  },
  async phone({ chromium, open }, use) {
    const player = await open('', await newProfile(chromium, undefined, PHONE));
    await use({ player, fingers: await Fingers.on(player.page) });
  },
  async gateway({ server }, use) {
    const proxy = await new HttpProxy().start(server.url);
    await use(proxy);
    proxy.close();
  },
  async pair({ open }, use) {
    await use(async (hostQuery = '?host=coop', both = '') => {
      const host = await open(`${hostQuery}&name=Ailsa${both}`);
      return { host, guest: await startPair(host, (invite) => open(`${invite}&name=Brodie${both}`)) };
    });
  },
});
