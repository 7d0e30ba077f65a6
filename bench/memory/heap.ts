import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** This thread's heap and buffers. */
export async function megabytes(): Promise<number> {
  // Buffers are freed a little after the objects that held them.
  for (let left = 3; left > 0; left--) await sleep(50, collectGarbage());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}
