import { execFileSync, fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** Builds `dist/`, for a benchmark that runs the real server or page. */
export function buildGame(): void {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

/** Runs one job in a new process, so that it shares no compiled code or heap with any other. `entry` calls `serveJob`. */
export function runJob<Result>(entry: string, job: Serializable): Promise<Result> {
  const child = fork(fileURLToPath(entry), ['--job']);
  child.send(job);
  return new Promise((resolve, reject) => {
    let result: Result;
    child.on('message', (message) => (result = message as Result));
    child.on('error', reject);
    child.on('close', (code) =>
      code === 0 ? resolve(result) : reject(new Error(`The job ${JSON.stringify(job)} failed.`)),
    );
  });
}

export const isJobProcess = (): boolean => process.argv[2] === '--job';

/** The other end of `runJob`. */
export async function serveJob(work: (job: never) => unknown): Promise<void> {
  const [job] = (await once(process, 'message')) as [never];
  process.send?.(await work(job), () => process.disconnect());
}
