import { readOptions } from '../harness/options.ts';
import { isJobProcess, runJob, serveJob } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { ratioSpread, round, spread, type Spread } from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { timeTicks, type Case, type Job, type TickTimes } from './ticks.ts';

const SIZES = [256, 1024, 2048, 2560, 4096, 10_240];
const BATTLES = SIZES.map((units): Case => ({ units, workload: 'battle' }));
const battleOf = (units: number): Case => BATTLES[SIZES.indexOf(units)];
const ORDERS: Case = { units: 2048, workload: 'orders' };
const LARGEST_ORDERS: Case = { units: 10_240, workload: 'orders' };
const MARCH: Case = { units: 1024, workload: 'march' };
const CASES: Record<Job['engine'], Case[]> = {
  glenhold: [...BATTLES, ORDERS, LARGEST_ORDERS, MARCH],
  detour: [battleOf(1024), MARCH],
};

async function main(): Promise<void> {
  const { runs, seconds } = readOptions().quick ? { runs: 1, seconds: 1 } : { runs: 3, seconds: 30 };
  const samples: Record<Job['engine'], TickTimes[][]> = { glenhold: [], detour: [] };
  for (let run = 1; run <= runs; run++) {
    progress(`Run ${run} of ${runs}`);
    for (const engine of ['glenhold', 'detour'] as const)
      samples[engine].push(
        await runJob(import.meta.url, { engine, cases: CASES[engine], seconds } satisfies Job),
      );
  }

  const values = (engine: Job['engine'], each: Case, key: keyof TickTimes = 'meanMs'): number[] =>
    samples[engine].map((run) => run[CASES[engine].indexOf(each)][key]);
  const overDetour = (each: Case): Spread => ratioSpread(values('glenhold', each), values('detour', each));
  const spreads = {
    timeVsDetour: overDetour(battleOf(1024)),
    movementVsDetour: overDetour(MARCH),
    growthAtTenfold: ratioSpread(values('glenhold', battleOf(2560)), values('glenhold', battleOf(256))),
  };
  const row = (title: string, engine: Job['engine'], each: Case): Cell[] => [
    title,
    ...(['meanMs', 'p99Ms'] as const).map((key) => spread(values(engine, each, key))),
    `${round(100 * values(engine, each, 'movingShare')[0], 0)}%`,
  ];
  await report('sim', {
    json: {
      timeVsDetour: spreads.timeVsDetour.median,
      movementVsDetour: spreads.movementVsDetour.median,
      growthAtTenfold: round(spreads.growthAtTenfold.median),
      p99MsAt2048: spread(values('glenhold', ORDERS, 'p99Ms')).median,
      p99MsAt10240: spread(values('glenhold', LARGEST_ORDERS, 'p99Ms')).median,
      meanMs: Object.fromEntries(
        BATTLES.map((each) => [each.units, spread(values('glenhold', each)).median]),
      ),
      detourWalkingShare: spread(values('detour', battleOf(1024), 'movingShare')).median,
      spreads,
    },
    tables: [
      {
        caption: `Milliseconds a tick, over ${runs} runs of ${seconds} s:`,
        rows: [
          ['Workload', 'Mean', 'p99', 'Moving'],
          ...BATTLES.map((each) => row(`Battle, ${each.units} units`, 'glenhold', each)),
          row('Battle, 2048 units, with two new flow fields a second', 'glenhold', ORDERS),
          row('Battle, 10240 units, the same', 'glenhold', LARGEST_ORDERS),
          row('March, 1024 units', 'glenhold', MARCH),
          row("DetourCrowd, the battle's 1024 units", 'detour', battleOf(1024)),
          row("DetourCrowd, the march's 1024 units", 'detour', MARCH),
        ],
      },
      {
        caption: 'Ratios of the means, and the largest tick:',
        rows: [
          ['Measure', ...TARGET_HEADING, 'The peer does not'],
          [
            'Battle over DetourCrowd (aim 0.1)',
            ...against(spreads.timeVsDetour, { atMost: 0.2 }),
            'Pick targets, fly projectiles, choose goals or spawn units',
          ],
          ['March over DetourCrowd', ...against(spreads.movementVsDetour), 'Choose goals'],
          [
            'ms at 10240 units with flow fields, p99 (aim 8)',
            ...against(spread(values('glenhold', LARGEST_ORDERS, 'p99Ms')), { atMost: 16 }),
          ],
          ['2560 units over 256', ...against(spreads.growthAtTenfold, { atMost: 12 })],
        ],
      },
    ],
  });
}

await (isJobProcess() ? serveJob(timeTicks) : main());
