import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { median, progress, report, round } from '../harness/report.ts';
import { CASES, play, TOWERS, type MatchResult } from './cases.ts';
import { playSkirmish, SKIRMISH_HEADING, SKIRMISHES, summarise, type SkirmishResult } from './skirmish.ts';

type Job = [name: string, seed: number];
type Result = MatchResult | SkirmishResult;

const NAMES = [...Object.keys(CASES), ...Object.keys(SKIRMISHES)];
const seedsFor = (name: string, seeds: number): number =>
  name in SKIRMISHES ? seeds * SKIRMISHES[name].seedMultiplier : seeds;

async function playAll(jobs: Job[]): Promise<Result[]> {
  const played: Result[] = [];
  const total = jobs.length;
  const work = async (): Promise<void> => {
    const worker = new Worker(new URL(import.meta.url));
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      worker.postMessage(job);
      played.push(((await once(worker, 'message')) as Result[])[0]);
      progress(`Played ${played.length} of ${total} matches`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return played;
}

async function main(): Promise<void> {
  const options = {
    seeds: { type: 'string', default: '20' },
    cases: { type: 'string' },
    json: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ options, allowPositionals: true });
  const names = values.cases?.split(',') ?? NAMES;
  const seeds = Number(values.seeds);
  if (!names.every((name) => NAMES.includes(name)) || !Number.isInteger(seeds) || seeds < 1) {
    console.error(`Usage: npm run bench -- balance [--seeds N] [--cases ${NAMES.join(',')}] [--json]`);
    process.exit(1);
  }
  const played = await playAll(
    names.flatMap((name) =>
      Array.from({ length: seedsFor(name, seeds) }, (_, seed): Job => [name, seed + 1]),
    ),
  );

  const of = (name: string): MatchResult[] =>
    played.filter((each) => 'won' in each).filter((each) => each.name === name);
  const skirmishes = names
    .filter((name) => name in SKIRMISHES)
    .map((name) => ({
      name,
      ...summarise(played.filter((each) => 'winner' in each).filter((each) => each.name === name)),
    }));
  const winRates = (wanted: string[]): Record<string, number> =>
    Object.fromEntries(
      wanted
        .filter((name) => names.includes(name))
        .map((name) => [name, of(name).filter(({ won }) => won).length / seeds]),
    );
  const holds = of('versus').flatMap(({ holdSeconds }) => holdSeconds);
  const stalled = played.filter((each) => each.stalled);
  const figures = {
    coopWinRate: winRates(['idle', 'easy', 'normal', 'hard', 'alone']),
    oneTowerWinRate: winRates(TOWERS),
    versusMedianHoldSeconds: holds.length > 0 ? round(median(holds)) : null,
    skirmish: Object.fromEntries(skirmishes.map(({ name, figures }) => [name, figures])),
    stalledMatches: stalled.length,
  };
  const medianOf = (name: string, figure: (each: MatchResult) => number): number =>
    round(median(of(name).map(figure)));
  report(
    figures,
    [
      [
        `Co-op, ${seeds} seeds a case`,
        'won',
        'median minutes',
        'last wave',
        'most units',
        'most projectiles',
      ],
      ...Object.entries({ ...figures.coopWinRate, ...figures.oneTowerWinRate }).map(([name, rate]) => [
        TOWERS.some((tower) => tower === name)
          ? `normal, only ${name}s`
          : name === 'alone'
            ? 'normal, alone'
            : name,
        `${Math.round(rate * 100)}%`,
        medianOf(name, ({ seconds }) => seconds / 60),
        medianOf(name, ({ wave }) => wave),
        medianOf(name, ({ peakUnits }) => peakUnits),
        medianOf(name, ({ peakProjectiles }) => peakProjectiles),
      ]),
    ],
    [SKIRMISH_HEADING, ...skirmishes.map(({ row }) => row)],
    [
      ['Also', ''],
      ['Versus: median seconds held', figures.versusMedianHoldSeconds ?? ''],
      [
        'Versus: least and most',
        holds.length > 0 ? `${round(Math.min(...holds))} to ${round(Math.max(...holds))}` : '',
      ],
      ['Stalled matches', [stalled.length, ...stalled.map(({ name, seed }) => `${name} ${seed}`)].join('; ')],
    ],
  );
}

if (isMainThread) await main();
else
  parentPort?.on('message', ([name, seed]: Job) =>
    parentPort?.postMessage((name in SKIRMISHES ? playSkirmish : play)(name, seed)),
  );
