import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../../e2e/support/player.ts';
import type { Inspection } from '../../game/inspection.ts';
import { activityBetween, assertFighting } from './workload.ts';

/** A few of a page's counters. Copying thousands of units out of it on every poll would slow it. */
export async function readCounters({
  page,
}: Player): Promise<Pick<Inspection, 'tick' | 'snapshots' | 'route'>> {
  await sleep(200);
  return page.evaluate(() => {
    const { tick, snapshots, route } = window.glenhold.inspect();
    return { tick, snapshots, route };
  });
}

/** Watches a page for a second of play, and throws unless it shows a battle of this size. */
export async function assertPageShowsBattle(player: Player, units: number): Promise<void> {
  const before = await player.inspect();
  await sleep(1000);
  const after = await player.until(({ tick }) => tick >= before.tick + 30);
  assertFighting(units, activityBetween(before.units, after.units));
}

/** The longest wait for a snapshot while `work` runs, in seconds. It is timed inside the page, every 10 ms. */
export async function longestGapDuring({ page }: Player, work: () => Promise<unknown>): Promise<number> {
  const watcher = await page.evaluateHandle(() => {
    let [longestMs, seen, seenAt] = [0, -1, performance.now()];
    const timer = setInterval(() => {
      const { snapshots } = window.glenhold.inspect();
      longestMs = Math.max(longestMs, performance.now() - seenAt);
      if (snapshots !== seen) [seen, seenAt] = [snapshots, performance.now()];
    }, 10);
    return {
      stop(): number {
        clearInterval(timer);
        return Math.max(longestMs, performance.now() - seenAt) / 1000;
      },
    };
  });
  await sleep(300);
  await work();
  return watcher.evaluate((each) => each.stop());
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}
