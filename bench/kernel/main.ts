import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { MAP_MIDDLE, TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import { inLab, inLabMatch, prepareLab, type LabMatch } from '../harness/lab.ts';
import { readOptions } from '../harness/options.ts';
import { assertPageShowsBattle, readCounters } from '../harness/page.ts';
import { progress, report } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';

const ALL_SIZES = [256, 2048, 4096, 10_240];
/** This size is run again, with a busy loop for each of two cores. */
const BUSY_SIZE = 2048;
const [SIEGE_TICK, SKIRMISH_TICK] = [ticks(120), ticks(45)];
const TITLES: Record<string, string | undefined> = {
  busy: `${BUSY_SIZE}, beside two busy loops`,
  skirmish: 'A 3v3 in which four bots play',
};
const { sizes, startTick, seconds } = readOptions().quick
  ? { sizes: [256], startTick: 0, seconds: 3 }
  : { sizes: ALL_SIZES, startTick: ticks(15), seconds: 20 };

type Rates = Record<'kbits' | 'packets' | 'snapshots' | 'ticks', number>;

/** Checks the wire benchmark's arithmetic: the same battle in real browsers, counted by the kernel. */
async function count(
  { homes, guest }: LabMatch,
  place: Point,
  fromTick: number,
  isBusy: boolean,
): Promise<Rates> {
  await guest.page.setViewportSize({ width: 1920, height: 1080 });
  await guest.click(await guest.onMinimap(place));
  // The lab's own round trip is under a millisecond, which would make the codec's predictions too good.
  await guest.page.keyboard.press('F3');
  await guest.page.getByLabel('Add delay').fill('100');
  while ((await readCounters(guest)).tick < fromTick) await sleep(1000);

  const read = async (): Promise<Record<string, number>> => {
    const { tick, snapshots, route } = await readCounters(guest);
    assertWorkload(route === 'direct' || (isBusy && route !== 'local'), 'a guest on the direct route', route);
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
    isBusy || (rates.ticks >= 0.8 * TICK_HZ && rates.snapshots >= 8),
    'full speed and ten snapshots a second',
    rates,
  );
  return rates;
}

async function measure(match: LabMatch, units: number, isBusy = false): Promise<Rates> {
  const rates = await count(match, { x: MAP_MIDDLE, z: MAP_MIDDLE }, startTick, isBusy);
  await assertPageShowsBattle(match.guest, units);
  return rates;
}

/** The last night with the horde at the walls, looking at the north one. */
async function measureSiege(match: LabMatch): Promise<Rates & { units: number }> {
  const rates = await count(match, { x: MAP_MIDDLE, z: MAP_MIDDLE - 36 }, SIEGE_TICK, false);
  const { units, match: state } = await match.guest.inspect();
  assertWorkload(units.length >= 9000 && state.kills > 5000, '9,000 units, and thousands felled', [
    units.length,
    state.kills,
  ]);
  return { ...rates, units: units.length };
}

/** Four bots fight, and the two browsers give no orders. So it is far lighter than the wire benchmark's melee. */
async function measureSkirmish(match: LabMatch): Promise<Rates> {
  const rates = await count(match, { x: MAP_MIDDLE, z: MAP_MIDDLE }, SKIRMISH_TICK, false);
  const seats = new Set((await match.guest.inspect()).units.map(({ seat }) => seat));
  assertWorkload(seats.size >= 5 && rates.snapshots >= 24, 'a 3v3 at 30 snapshots a second', [seats, rates]);
  return rates;
}

prepareLab();
const results: Record<string, Rates & { units?: number }> = {};
for (const units of sizes) {
  progress(`${units} units`);
  results[units] = await inLab(units, (match) => measure(match, units));
}
if (sizes.includes(BUSY_SIZE)) {
  progress(`${BUSY_SIZE} units, on a busy machine`);
  const loops = [0, 1].map(() => new Worker('for (;;);', { eval: true }));
  try {
    results.busy = await inLab(BUSY_SIZE, (match) => measure(match, BUSY_SIZE, true));
  } finally {
    await Promise.all(loops.map((loop) => loop.terminate()));
  }
}
if (!readOptions().quick) {
  progress('A Siege');
  results.siege = await inLabMatch('?host=siege&start=last&units=10240&map=pass', measureSiege);
  progress('A Skirmish');
  results.skirmish = await inLabMatch('?host=skirmish&size=3', measureSkirmish);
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
        ...Object.entries(results).map(([name, { units, ...rates }]) => [
          TITLES[name] ?? (units ? `${units.toLocaleString('en-GB')}, in a Siege` : Number(name)),
          ...Object.values(rates),
        ]),
      ],
    },
  ],
});
