import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ticks } from '../../shared/rules/scale.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { createBattle, unitsInSnapshot } from '../harness/battle.ts';
import { readOptions } from '../harness/options.ts';
import { progress, report } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { activityBetween, assertFighting } from '../harness/workload.ts';

const SIZES = [256, 2560];
const MINUTES = readOptions().quick ? [0.2, 0.3] : [10, 20, 30, 40, 50, 60];

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

async function megabytes(): Promise<number> {
  // Buffers are freed a little after the objects that held them.
  for (let left = 3; left > 0; left--) await sleep(50, collectGarbage());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** A master and one replica that draws every tick. If either leaks, their sum grows. */
async function measure(units: number): Promise<number[]> {
  const before = await megabytes();
  const match = new HeadlessMatch(createBattle(units));
  const { replica } = match.join(1, { delayMs: 50, loss: 0.02 });
  /** Checks the last second as the replica drew it, which shows that snapshots still arrive. */
  function runUntil(tick: number): void {
    match.run(tick - ticks(1) - match.world.match.tick);
    const earlier = unitsInSnapshot(replica.interpolated.snapshot);
    match.run(ticks(1));
    assertFighting(units, activityBetween(earlier, unitsInSnapshot(replica.interpolated.snapshot)));
  }
  const samples = [];
  for (const minute of MINUTES) {
    runUntil(ticks(minute * 60));
    progress(`${units} units: minute ${minute}`);
    samples.push(round((await megabytes()) - before));
  }
  return samples;
}

const results: Record<string, number[]> = {};
for (const units of SIZES) results[units] = await measure(units);
await report('memory', {
  json: { minutes: MINUTES, megabytes: results },
  tables: [
    {
      caption: 'MB of master and replica together:',
      rows: [['After minute', ...MINUTES], ...SIZES.map((units) => [`${units} units`, ...results[units]])],
    },
  ],
});
