import { setTimeout as sleep } from 'node:timers/promises';
import { ticks } from '../../shared/rules/scale.ts';
import { readCounters, inLab, type Pair } from '../harness/lab.ts';
import { progress, report, round } from '../harness/report.ts';

const SIZES = [256, 2048, 4096];
/** By then a checkpoint is trickling, as one always is from there on. */
const STEADY_TICK = ticks(48);
const SECONDS = 30;

/** A check on the wire benchmark's arithmetic: the same battle in real browsers, counted by the kernel. */
async function count({ homes, guest }: Pair): Promise<Record<string, number>> {
  // The lab's own round trip is next to nothing, which would flatter the predictions.
  await guest.page.keyboard.press('F3');
  await guest.page.getByLabel('Add delay').fill('100');
  while ((await readCounters(guest)).tick < STEADY_TICK) await sleep(1000);

  const read = async (): Promise<Record<string, number>> => {
    const { tick, snapshots } = await readCounters(guest);
    return { tick, snapshots, ...homes[1].received(), ms: performance.now() };
  };
  const before = await read();
  await sleep(SECONDS * 1000);
  const after = await read();
  const rate = (name: string): number => ((after[name] - before[name]) * 1000) / (after.ms - before.ms);
  return {
    kbits: round((rate('bytes') * 8) / 1000),
    packets: round(rate('packets')),
    snapshots: round(rate('snapshots')),
    ticks: round(rate('tick')),
  };
}

const figures: Record<string, Record<string, number>> = {};
for (const units of SIZES) {
  progress(`${units} units`);
  figures[units] = await inLab(units, count);
}
report(figures, [
  ['At the guest, each second', 'kbit', 'packets', 'snapshots', 'ticks'],
  ...SIZES.map((units) => [`${units} units`, ...Object.values(figures[units])]),
]);
