import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { exitWith, readOptions } from '../harness/options.ts';
import { progress, report } from '../harness/report.ts';
import { CASES, play, type MatchResult } from './cases.ts';
import { playSkirmish, SKIRMISHES, type SkirmishResult } from './skirmish.ts';
import { summariseAll } from './summary.ts';

type Job = [name: string, seed: number];
type Result = MatchResult | SkirmishResult;

const NAMES = [...Object.keys(CASES), ...Object.keys(SKIRMISHES)];

/** Plays the matches on one thread for each core. */
async function playAll(jobs: Job[]): Promise<Result[]> {
  const results: Result[] = [];
  const total = jobs.length;
  const work = async (): Promise<void> => {
    const worker = new Worker(new URL(import.meta.url));
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      worker.postMessage(job);
      results.push(((await once(worker, 'message')) as Result[])[0]);
      progress(`Played ${results.length} of ${total} matches`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

async function main(): Promise<void> {
  const { quick, ...options } = readOptions();
  const names = options.cases?.split(',') ?? NAMES;
  const seeds = Number(options.seeds ?? (quick ? 1 : 20));
  if (!names.every((name) => NAMES.includes(name)) || !Number.isInteger(seeds) || seeds < 1)
    exitWith(`Usage: npm run bench -- balance [--seeds N] [--cases ${NAMES.join(',')}] [--json]`);
  const seedsFor = (name: string): number =>
    name in SKIRMISHES && !quick ? seeds * SKIRMISHES[name].seedMultiplier : seeds;
  const jobs = names.flatMap((name) =>
    Array.from({ length: seedsFor(name) }, (_, seed): Job => [name, seed + 1]),
  );
  await report('balance', summariseAll(names, seeds, await playAll(jobs)));
}

if (isMainThread) await main();
else
  parentPort?.on('message', ([name, seed]: Job) =>
    parentPort?.postMessage((name in SKIRMISHES ? playSkirmish : play)(name, seed)),
  );
