import { setTimeout as sleep } from 'node:timers/promises';
import { TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { inLab, prepareLab, type LabMatch } from '../harness/lab.ts';
import { readOptions } from '../harness/options.ts';
import { assertPageShowsBattle, readCounters } from '../harness/page.ts';
import { progress, report } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';

const ALL_SIZES = [256, 2048, 4096];
/** From 48 s on, a checkpoint is always being sent. */
const { sizes, startTick, seconds } = readOptions().quick
  ? { sizes: [256], startTick: 0, seconds: 3 }
  : { sizes: ALL_SIZES, startTick: ticks(48), seconds: 20 };

type Rates = Record<'kbits' | 'packets' | 'snapshots' | 'ticks', number>;

/** Checks the wire benchmark's arithmetic: the same battle in real browsers, counted by the kernel. */
async function measure({ homes, guest }: LabMatch, units: number): Promise<Rates> {
  // The lab's own round trip is under a millisecond, which would make the codec's predictions too good.
  await guest.page.keyboard.press('F3');
  await guest.page.getByLabel('Add delay').fill('100');
  while ((await readCounters(guest)).tick < startTick) await sleep(1000);

  const read = async (): Promise<Record<string, number>> => {
    const { tick, snapshots, route } = await readCounters(guest);
    assertWorkload(route === 'direct', 'the direct route', route);
    return { tick, snapshots, ...homes[1].received(), ms: performance.now() };
  };
  const before = await read();
  await sleep(seconds * 1000);
  const after = await read();
  const rate = (name: string): number => ((after[name] - before[name]) * 1000) / (after.ms - before.ms);
  const rates = {
    kbits: round((rate('bytes') * 8) / 1000),
    packets: round(rate('packets')),
    snapshots: round(rate('snapshots')),
    ticks: round(rate('tick')),
  };
  // A match that runs slowly or skips snapshots would look cheap.
  assertWorkload(
    rates.ticks >= 0.8 * TICK_HZ && rates.snapshots >= 8,
    'full speed and ten snapshots a second',
    rates,
  );
  await assertPageShowsBattle(guest, units);
  return rates;
}

prepareLab();
const results: Record<string, Rates> = {};
for (const units of sizes) {
  progress(`${units} units`);
  results[units] = await inLab(units, (match) => measure(match, units));
}
await report('kernel', {
  usesBrowser: true,
  json: results,
  skippedKeys: ALL_SIZES.filter((units) => !sizes.includes(units)).map(String),
  tables: [
    {
      caption: `At the guest, each second, over ${seconds} s:`,
      rows: [
        ['Units', 'kbit', 'Packets', 'Snapshots', 'Ticks'],
        ...sizes.map((units) => [units, ...Object.values(results[units])]),
      ],
    },
  ],
});
