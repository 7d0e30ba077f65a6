import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { openFile, storedEntries } from '../../e2e/support/files.ts';
import { Player } from '../../e2e/support/player.ts';
import { assertWorkload } from '../harness/workload.ts';
import { countingPage, watchFrames } from '../view/frames.ts';

declare global {
  interface Window {
    recording: { ms: number; longestMs: number };
  }
}

/** Times, from outside the game, all that the main thread does for the records: its Worker's messages, the World's copy and IndexedDB. */
function timeRecording(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    window.recording = { ms: 0, longestMs: 0 };
    type Call = (this: unknown, ...args: never[]) => unknown;
    const timed = (call: Call, counts: (...args: never[]) => boolean = () => true): Call =>
      function (...args) {
        const began = performance.now();
        const [isCounted, result] = [counts(...args), call.apply(this, args)];
        const ms = isCounted ? performance.now() - began : 0;
        window.recording = {
          ms: window.recording.ms + ms,
          longestMs: Math.max(window.recording.longestMs, ms),
        };
        return result;
      };
    const store = IDBObjectStore.prototype as unknown as Record<string, Call>;
    for (const name of ['put', 'get', 'getAll', 'delete']) store[name] = timed(store[name]);
    window.Worker = class extends Worker {
      constructor(url: URL, options: WorkerOptions) {
        super(url, options);
        const isRecords = String(url).includes('records');
        if (isRecords) this.postMessage = timed(this.postMessage.bind(this));
        // Reading `data` is what copies a message in.
        const counts = ({ data }: MessageEvent<{ type: string }>): boolean =>
          isRecords || data.type === 'answer';
        Object.defineProperty(this, 'onmessage', {
          set: (listener: Call) => {
            this.addEventListener('message', timed(listener, counts) as EventListener);
          },
        });
      }
    } as typeof Worker;
  });
}

export interface Cost {
  scriptMs: number;
  recordingPercent: number;
  longestMs: number;
}

/** A host resumes a save, and is watched through at least one autosave if `ms` allows. */
export async function measureCost(
  browser: Browser,
  url: string,
  save: Uint8Array,
  ms: number,
): Promise<Cost> {
  const player = new Player(await countingPage(browser, true));
  const { page } = player;
  await timeRecording(page);
  await page.goto(`${url}?quality=high`);
  await openFile(player, save);
  await player.button('Start match').click();
  await player.playing();
  await sleep(ms / 8);
  await page.evaluate(() => (window.recording = { ms: 0, longestMs: 0 }));
  const { scriptMs, fps } = await watchFrames(page, ms);
  const recording = await page.evaluate(() => window.recording);
  const types = (await storedEntries(player)).map(({ type }) => type);
  assertWorkload(
    types.includes('replay') && (types.includes('save') || ms < 30_000),
    'a replay and an autosave',
    types,
  );
  await page.context().close();
  return {
    scriptMs,
    recordingPercent: (100 * recording.ms) / ((scriptMs * fps * ms) / 1000),
    longestMs: recording.longestMs,
  };
}

/** The time to open a replay, and then of each seek until a frame of the new moment has been drawn, in milliseconds. */
export async function measureSeeks(
  browser: Browser,
  url: string,
  replay: Uint8Array,
): Promise<{ openMs: number; seekMs: number[] }> {
  const player = new Player(await countingPage(browser, true));
  const { page } = player;
  await page.goto(`${url}?quality=high`);
  await page
    .getByLabel('Open a save or replay')
    .evaluate((input) => input.addEventListener('change', () => performance.mark('chosen')));
  await openFile(player, replay);
  const slider = page.getByLabel('Replay time');
  const openMs = await slider.evaluate(() => performance.measure('open', 'chosen').duration);
  await player.button('Pause').click();
  const seekMs = await slider.evaluate(async (input: HTMLInputElement) => {
    const times: number[] = [];
    const nextFrame = async (): Promise<void> => {
      for (const { frames } = window.drawn; window.drawn.frames === frames;)
        await new Promise(requestAnimationFrame);
    };
    for (const share of [0.9, 0.1, 0.55, 0.3, 0.99, 0.45, 0.7, 0.2, 0.8, 0.02]) {
      const [began, seconds] = [performance.now(), share * Number(input.max)];
      input.value = String(seconds);
      input.dispatchEvent(new Event('input', { bubbles: true }));
      do await nextFrame();
      while (Math.abs(window.glenhold.inspect().tick - 30 * seconds) > 45);
      times.push(performance.now() - began);
    }
    return times;
  });
  await page.context().close();
  return { openMs, seekMs };
}
