import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { progress } from './report.ts';

/** Plays matches on one thread for each core. Each thread runs `entry`, which calls `serveMatches`. */
export async function playOnAllCores<Result>(entry: string, all: readonly unknown[]): Promise<Result[]> {
  const [jobs, results]: [unknown[], Result[]] = [[...all], []];
  const work = async (): Promise<void> => {
    const worker = new Worker(new URL(entry));
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      worker.postMessage(job);
      results.push(((await once(worker, 'message')) as Result[])[0]);
      progress(`Played ${results.length} of ${all.length} matches`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

export function serveMatches(play: (job: never) => unknown): void {
  parentPort?.on('message', (job) => parentPort?.postMessage(play(job as never)));
}
