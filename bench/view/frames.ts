import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { watchDrawCalls } from '../../e2e/support/draw-calls.ts';

const WATCH_MS = 8000;

export interface Frames {
  fps: number;
  /** Of the main thread's own CPU time, and all of its script: drawing, snapshots, sound and the interface. */
  scriptMs: number;
  mostDrawCalls: number;
}

export async function countingPage(browser: Browser, isHollow: boolean): Promise<Page> {
  const profile = await browser.newContext({ viewport: { width: 640, height: 360 } });
  await watchDrawCalls(profile, isHollow);
  return profile.newPage();
}

export async function watchFrames(page: Page): Promise<Frames> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function read(): Promise<Window['drawn'] & { at: number; scriptMs: number }> {
    const { metrics } = await session.send('Performance.getMetrics');
    const counts = await page.evaluate(() => ({ ...window.drawn, at: performance.now() }));
    return {
      ...counts,
      scriptMs: (metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? NaN) * 1000,
    };
  }
  const before = await read();
  await sleep(WATCH_MS);
  const after = await read();
  await session.detach();
  const frames = after.frames - before.frames;
  return {
    fps: (frames * 1000) / (after.at - before.at),
    scriptMs: (after.scriptMs - before.scriptMs) / frames,
    mostDrawCalls: after.mostCalls,
  };
}
