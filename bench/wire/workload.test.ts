import { expect, test } from 'vitest';
import { runBattle } from './workload.ts';

// Bytes are the same on every machine, so unlike times they can be held to account here.
test('the Great Battle is as busy as its workload says, and costs a guest under 128 kbit/s', () => {
  const { alive, moving, projectiles, kbits, resyncs } = runBattle(60, { delayMs: 50 });
  expect(alive).toBeGreaterThan(256 * 0.95);
  expect(moving).toBeGreaterThan(128);
  expect(projectiles).toBeGreaterThan(200);
  expect(Math.max(...Object.values(kbits))).toBeLessThan(128);
  expect(resyncs).toBe(0);
});
