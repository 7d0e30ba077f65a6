import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundleForPage } from '../../e2e/support/bundle.ts';
import { launchChromium } from '../../e2e/support/chromium.ts';
import { Player } from '../../e2e/support/player.ts';
import { GameServer } from '../../e2e/support/server.ts';
import { progress, report, round, type Row } from '../harness/report.ts';
import { measureDownload } from './download.ts';
import { countingPage, watchFrames, type Frames } from './frames.ts';

execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
const server = await new GameServer().start();
const browser = await launchChromium();
const plainScene = await bundleForPage('bench/view/peer-scene.ts');

/** The host of a Great Battle, who has the most to do. The camera is on the front: as a match opens, and then from afar. */
async function watchBattle(units: number, quality: string, isHollow: boolean): Promise<Frames[]> {
  progress(`${units} units at ${quality}`);
  const player = new Player(await countingPage(browser, isHollow));
  const { page } = player;
  await page.goto(`${server.url}?host=battle&seed=1&units=${units}&quality=${quality}`);
  await player.button('Start match').click();
  await player.playing();
  await player.click(await player.onMinimap({ x: 128, z: 128 }));
  await page.mouse.move(320, 150);
  await sleep(7000);
  const usual = await watchFrames(page);
  await page.mouse.wheel(0, 2000);
  const afar = await watchFrames(page);
  await page.context().close();
  return [usual, afar];
}

async function watchPeer(units: number, isHollow: boolean): Promise<Frames> {
  const page = await countingPage(browser, isHollow);
  await page.goto(`${server.url}healthz#${units}`);
  await page.evaluate(plainScene);
  await sleep(2000);
  const frames = await watchFrames(page);
  await page.context().close();
  return frames;
}

try {
  const [brotli, gzip] = [
    await measureDownload(browser, server.url, true),
    await measureDownload(browser, server.url, false),
  ];
  const [small, large, low] = [
    await watchBattle(256, 'high', true),
    await watchBattle(2048, 'high', true),
    await watchBattle(256, 'low', false),
  ];
  const [smallPeer, largePeer, lowPeer] = [
    await watchPeer(256, true),
    await watchPeer(2048, true),
    await watchPeer(256, false),
  ];
  const worst = (views: Frames[], name: keyof Frames): number => Math.max(...views.map((view) => view[name]));
  const row = (
    title: string,
    name: keyof Frames,
    budget: Row[number],
    views: Frames[],
    peer: Frames,
  ): Row => [
    title,
    budget,
    ...[...views, peer].map((view) => round(view[name], name === 'scriptMs' ? 2 : 0)),
  ];
  report(
    {
      kilobytes: { brotli, gzip },
      drawCallsAt2048: worst(large, 'mostDrawCalls'),
      scriptMsAt256: worst(small, 'scriptMs'),
      scriptMsAt2048: worst(large, 'scriptMs'),
      softwareFpsAtLow: Math.min(...low.map(({ fps }) => fps)),
      plainThree: {
        scriptMsAt256: smallPeer.scriptMs,
        scriptMsAt2048: largePeer.scriptMs,
        softwareFps: lowPeer.fps,
      },
    },
    [
      ['From the title to playing', 'Budget', 'kB', 'Second visit', 'Other hosts'],
      ...Object.entries({ Brotli: brotli, gzip }).map(([name, each]) => [
        name,
        700,
        round(each.firstKilobytes, 0),
        round(each.againKilobytes),
        each.otherHosts.join() || 'none',
      ]),
    ],
    [
      ['A Great Battle at 640 x 360', 'Budget', 'Usual zoom', 'From afar', 'Plain three.js'],
      row('Draw calls, 2,048 units, high', 'mostDrawCalls', 120, large, largePeer),
      row('Script ms a frame, 256 units, high', 'scriptMs', 4, small, smallPeer),
      row('  at so many frames a second', 'fps', '', small, smallPeer),
      row('Script ms a frame, 2,048 units, high', 'scriptMs', 10, large, largePeer),
      row('  at so many frames a second', 'fps', '', large, largePeer),
      row('Frames a second in software, 256 units, low', 'fps', 15, low, lowPeer),
    ],
  );
} finally {
  await browser.close();
  await server.kill();
}
