import { SPEED_TEST } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import type { Clock } from '../netcode/clock.ts';
import { step } from '../sim/step.ts';

const TEST_MS = 600;
const BATCH_TICKS = 10;
/**
 * The units that a master can hold, if a tick of the test takes it a millisecond. At that size, a tick with three guests
 * takes about half of its time. `npm run bench -- siege` measures both.
 */
const UNITS_AT_ONE_MS = 16_000;

/** The largest register that this machine could run at full speed. It takes the best batch, since the first are not yet compiled. */
export function measureCapacity(now: Clock): number {
  const world = createWorld(SPEED_TEST);
  step(world);
  let bestMs = Infinity;
  for (const until = now() + TEST_MS; now() < until;) {
    const began = now();
    for (let left = BATCH_TICKS; left > 0; left--) step(world);
    bestMs = Math.min(bestMs, now() - began);
  }
  return Math.round((UNITS_AT_ONE_MS * BATCH_TICKS) / Math.max(1, bestMs));
}
