import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { watchDrawCalls } from '../../e2e/support/draw-calls.ts';
import { assertWorkload } from '../harness/workload.ts';

export interface Frames {
  fps: number;
  /** The main thread's CPU time in script, a frame: drawing, snapshots, sound and the interface. */
  scriptMs: number;
  mostDrawCalls: number;
  /** Only for the game, from afar. */
  slowestPickMs?: number;
}

/** A page that counts its frames and draw calls. With `isStubbed`, each call draws one triangle. */
export async function countingPage(browser: Browser, isStubbed: boolean): Promise<Page> {
  const profile = await browser.newContext({ viewport: { width: 640, height: 360 } });
  await watchDrawCalls(profile, isStubbed);
  return profile.newPage();
}

export async function watchFrames(page: Page, ms: number): Promise<Frames> {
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
  await sleep(ms);
  const after = await read();
  await session.detach();
  const frames = after.frames - before.frames;
  assertWorkload(frames > 0, 'frames to be drawn', frames);
  return {
    fps: (frames * 1000) / (after.at - before.at),
    scriptMs: (after.scriptMs - before.scriptMs) / frames,
    mostDrawCalls: after.mostCalls,
  };
}
