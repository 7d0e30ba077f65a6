import { runScheduler } from './scheduler.ts';

const never = new Int32Array(new SharedArrayBuffer(4));

runScheduler({ now: () => performance.now(), sleep: (ms) => Atomics.wait(never, 0, 0, ms) });
