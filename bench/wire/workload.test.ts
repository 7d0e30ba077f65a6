import { expect, test } from 'vitest';
import { quantile } from '../harness/statistics.ts';
import { responseTimes } from './response.ts';
import { runMelee } from './skirmish.ts';
import { FAIR, ROUGH, runBattle } from './workload.ts';

// Bytes and simulated times are the same on every machine, so a test can assert them, unlike real times.
test.each([
  [256, 200, 40],
  [2048, 800, 256],
])(
  'a Great Battle of %i is as busy as its workload says, with %i in flight, and costs a guest under %i kbit/s',
  (units, flying, most) => {
    const more = units === 256 ? [{ ...FAIR, profile: { exact: true } }] : [];
    const { alive, moving, projectiles, moves, guests } = runBattle(units, units === 256 ? 60 : 10, [
      FAIR,
      { ...ROUGH, draws: true },
      ...more,
    ]);
    const [fair, rough, exact] = guests;
    expect([alive > units * 0.95, moving > units / 2, projectiles > flying]).toEqual([true, true, true]);
    expect(Math.max(...Object.values(fair.kbits))).toBeLessThan(most);
    expect(rough.kbits.direct).toBeLessThan(1.3 * fair.kbits.direct);
    expect((fair.positionBytes * 8) / moves).toBeLessThan(6);
    expect([fair.snapshotsPerSecond, fair.tolerance, rough.tolerance]).toEqual([10, 1, 1]);
    for (const { accuracy, resyncs } of guests)
      expect([accuracy.worstMoving < 0.04, accuracy.worstAtRest, resyncs]).toEqual([true, 0, 0]);
    expect(quantile(rough.accuracy.drawn, 0.99)).toBeLessThan(0.1);
    expect(quantile(rough.accuracy.jumps, 1)).toBeLessThan(0.4);
    if (exact) expect(exact.kbits.direct).toBeLessThan(56);
  },
);

test('in a dedicated Skirmish of 180 units, a player who clicks eight times a second receives under 80 kbit/s and sends under 24', () => {
  const { alive, receivedKbits, sentKbits, snapshotsPerSecond } = runMelee(10, false);
  expect([alive >= 180, snapshotsPerSecond]).toEqual([true, 30]);
  expect(receivedKbits.relay).toBeLessThan(80);
  expect(sentKbits.relay).toBeLessThan(24);
});

test('a click shows as a step within 100 ms', () => {
  expect(Math.max(...responseTimes())).toBeLessThan(100);
});
