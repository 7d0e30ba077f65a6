import { getEnvironmentData } from 'node:worker_threads';
import { createDedicatedMaster } from './dedicated-master.ts';
import { runScheduler } from './scheduler.ts';

// The real master thread, with fault injection and an optional clock that the test controls. See rig.testing.ts.
const { fault, clock, turns, starts, hungMs } = getEnvironmentData('rig');
const never = new Int32Array(new SharedArrayBuffer(4));
const leak = [];
const FAULTS = [
  () => {
    throw new Error('An injected crash.');
  },
  () => Atomics.wait(never, 0, 0),
  () => {
    for (;;) leak.push(new Array(100_000).fill(1));
  },
];

function create(start, now) {
  Atomics.add(starts, 0, 1);
  const update = createDedicatedMaster(start, now);
  return () => {
    if (fault[0] === start.settings.seed && fault[2] > 0) {
      Atomics.sub(fault, 2, 1);
      FAULTS[fault[1]]();
    }
    return update();
  };
}

function sleep(ms) {
  if (!clock) return Atomics.wait(never, 0, 0, ms);
  const turn = Atomics.load(turns, 0);
  // If the test has advanced the clock since the master last read it, that step is not yet done.
  if (turn === seenTurn) {
    Atomics.store(turns, 1, turn);
    Atomics.notify(turns, 1);
    Atomics.wait(turns, 0, turn);
  }
  seenTurn = Atomics.load(turns, 0);
}
let seenTurn = -1;

runScheduler({ now: () => (clock ? clock[0] : performance.now()), sleep }, create, hungMs);
