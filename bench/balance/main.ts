import { isMainThread } from 'node:worker_threads';
import { exitWith, readOptions } from '../harness/options.ts';
import { report } from '../harness/report.ts';
import { playOnAllCores, serveMatches } from '../harness/threads.ts';
import { CASES, play, type MatchResult } from './cases.ts';
import { playSkirmish, SKIRMISHES, type SkirmishResult } from './skirmish.ts';
import { summariseAll } from './summary.ts';

type Job = [name: string, seed: number];
type Result = MatchResult | SkirmishResult;

const NAMES = [...Object.keys(CASES), ...Object.keys(SKIRMISHES)];

async function main(): Promise<void> {
  const { quick, ...options } = readOptions();
  const names = options.cases?.split(',') ?? NAMES;
  const seeds = Number(options.seeds ?? (quick ? 1 : 20));
  if (!names.every((name) => NAMES.includes(name)) || !Number.isInteger(seeds) || seeds < 1)
    exitWith(`Usage: npm run bench -- balance [--seeds N] [--cases ${NAMES.join(',')}] [--json]`);
  const seedsFor = (name: string): number =>
    quick
      ? seeds
      : Math.ceil(seeds * (name in SKIRMISHES ? SKIRMISHES[name].seedMultiplier : (CASES[name].share ?? 1)));
  const jobs = names.flatMap((name) =>
    Array.from({ length: seedsFor(name) }, (_, seed): Job => [name, seed + 1]),
  );
  await report('balance', summariseAll(names, await playOnAllCores<Result>(import.meta.url, jobs)));
}

if (isMainThread) await main();
else serveMatches(([name, seed]: Job) => (name in SKIRMISHES ? playSkirmish : play)(name, seed));
