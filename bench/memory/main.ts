import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { USUAL_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { progress, report, round } from '../harness/report.ts';

const SIZES = [256, 2560];
const MINUTES = [10, 20, 30, 40, 50, 60];

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

async function megabytes(): Promise<number> {
  // Buffers are given back a little after the objects that held them.
  for (let left = 3; left > 0; left--) await sleep(50, collect());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** A master and one replica that draws every tick. Were either to grow, their sum would. */
async function playAnHour(units: number): Promise<number[]> {
  const before = await megabytes();
  const match = new HeadlessMatch(createWorld({ ...USUAL_SETTINGS, mode: 'battle', units }));
  match.join(1, { delayMs: 50, loss: 0.02 });
  const samples = [];
  for (const minute of MINUTES) {
    match.run(ticks(minute * 60) - match.world.match.tick);
    progress(`${units} units: minute ${minute}`);
    samples.push(round((await megabytes()) - before));
  }
  return samples;
}

const figures: Record<string, number[]> = {};
for (const units of SIZES) figures[units] = await playAnHour(units);
report({ minutes: MINUTES, megabytes: figures }, [
  ['MB of master and replica, after minute', ...MINUTES],
  ...SIZES.map((units) => [`${units} units`, ...figures[units]]),
]);
