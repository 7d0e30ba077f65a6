import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { bundleForPage } from '../../e2e/support/bundle.ts';
import { Player } from '../../e2e/support/player.ts';
import { assertPageShowsBattle } from '../harness/page.ts';
import { progress } from '../harness/report.ts';
import { assertWorkload } from '../harness/workload.ts';
import { recordCrowd, type PeerName } from './crowd.ts';
import { countingPage, watchFrames, type Frames } from './frames.ts';

export interface Setup {
  browser: Browser;
  serverUrl: string;
  warmUpMs: number;
  /** For each zoom of the game. A peer's frames vary less, so it is watched for half as long. */
  watchMs: number;
}

/** At `high`, each draw call is cut to one triangle. At `low`, the software renderer draws everything. */
export interface Case {
  units: number;
  quality: 'high' | 'low';
}

/** A peer's loop is short, so it is warm after about as many frames as the game draws in its warm-up. */
const PEER_WARM_UP_FRAMES = 180;

/** The longest that the page spends on one press or release: of clicks, boxes round the whole view, and orders to all of those. */
async function timePicking(player: Player): Promise<number> {
  const timer = await player.page.evaluateHandle(() => {
    const times = { began: 0, longestMs: 0 };
    for (const type of ['pointerdown', 'pointerup']) {
      addEventListener(type, () => (times.began = performance.now()), true);
      addEventListener(
        type,
        () => (times.longestMs = Math.max(times.longestMs, performance.now() - times.began)),
      );
    }
    return times;
  });
  for (let left = 3; left > 0; left--) {
    await player.click({ x: 320, y: 150 });
    await player.drag({ x: 10, y: 70 }, { x: 630, y: 240 });
    await player.click({ x: 320, y: 150 }, 'right');
  }
  const { selected } = await player.inspect();
  assertWorkload(selected.length > 0, 'the box to select units', selected.length);
  return (await timer.jsonValue()).longestMs;
}

/** The host of a Great Battle, who has the most to do, looking at the front: at the usual zoom, and then from afar. */
export async function watchGame(setup: Setup, { units, quality }: Case): Promise<Frames[]> {
  progress(`Glenhold, ${units} units at ${quality}`);
  const player = new Player(await countingPage(setup.browser, quality === 'high'));
  const { page } = player;
  await page.goto(`${setup.serverUrl}?host=battle&seed=1&units=${units}&quality=${quality}`);
  await player.button('Start match').click();
  await player.playing();
  await player.click(await player.onMinimap({ x: 128, z: 128 }));
  await page.mouse.move(320, 150);
  await sleep(setup.warmUpMs);
  const usual = await watchFrames(page, setup.watchMs);
  await page.mouse.wheel(0, 2000);
  const afar = await watchFrames(page, setup.watchMs);

  await player.until(({ tick }) => tick > 150);
  await assertPageShowsBattle(player, units);
  const state = await player.inspect();
  const inView = state.units.filter(({ screen }) => screen).length;
  assertWorkload(inView >= units / 4, 'a quarter of the units in view from afar', inView);
  assertWorkload(state.quality === quality, `the quality to stay ${quality}`, state.quality);
  const slowestPickMs = await timePicking(player);
  await page.context().close();
  return [usual, { ...afar, slowestPickMs }];
}

export async function watchPeer(setup: Setup, peer: PeerName, { units, quality }: Case): Promise<Frames> {
  progress(`three.js (${peer}), ${units} units at ${quality}`);
  const call = `bundle.play('${peer}', ${JSON.stringify(recordCrowd(units))})`;
  const script = await bundleForPage('bench/view/peer-scene.ts', call);
  const page = await countingPage(setup.browser, quality === 'high');
  await page.goto(`${setup.serverUrl}healthz`);
  const status = await page.evaluateHandle<{ placed: number }>(script);
  const deadline = Date.now() + setup.warmUpMs;
  while (Date.now() < deadline && (await page.evaluate(() => window.drawn.frames)) < PEER_WARM_UP_FRAMES)
    await sleep(250);
  const frames = await watchFrames(page, setup.watchMs / 2);
  const { placed } = await status.jsonValue();
  assertWorkload(placed >= units * 0.9, `the peer to draw about ${units} units`, placed);
  await page.context().close();
  return frames;
}
