import { expect, test } from 'vitest';
import { quantile } from '../harness/statistics.ts';
import { responseTimes } from './response.ts';
import { runMelee } from './skirmish.ts';
import { FAIR, ROUGH, runBattle } from './workload.ts';

// Bytes and simulated times are the same on every machine, so a test can assert them, unlike real times.
test.each([
  [256, 200, 28.8],
  [2048, 800, 256],
])(
  'a Great Battle of %i is as busy as its workload says, with %i in flight, and costs a guest under %d kbit/s',
  (units, flying, most) => {
    const more = units === 256 ? [{ ...FAIR, profile: { exact: true } }] : [];
    const { alive, moving, projectiles, moves, guests } = runBattle(units, units === 256 ? 60 : 10, [
      FAIR,
      { ...ROUGH, draws: true },
      ...more,
    ]);
    const [fair, rough, exact] = guests;
    expect([alive > units * 0.95, moving > units / 2, projectiles > flying]).toEqual([true, true, true]);
    expect(Math.max(fair.kbits.direct, fair.kbits.turn)).toBeLessThan(most);
    expect(rough.kbits.direct).toBeLessThan(1.3 * fair.kbits.direct);
    expect((fair.positionBytes * 8) / moves).toBeLessThan(6);
    expect([fair.snapshotsPerSecond, rough.resyncs]).toEqual([10, 0]);
    for (const { accuracy, resyncs } of guests.filter((guest) => guest !== rough))
      expect([accuracy.worstMoving < 0.04, accuracy.worstAtRest, resyncs]).toEqual([true, 0, 0]);
    expect(quantile(rough.accuracy.drawn, 0.99)).toBeLessThan(0.15);
    expect(quantile(rough.accuracy.jumps, 0.999)).toBeLessThan(0.15);
    if (exact) expect(exact.kbits.direct).toBeLessThan(40);
  },
);

test('at 10,240 units, a guest who looks at the front receives under 256 kbit/s, and sees errors of under 2 pixels', () => {
  const guest = { ...FAIR, draws: true, cameraMetres: 66, profile: { isSuccessor: false } };
  const { alive, moving, guests } = runBattle(10_240, 4, [guest]);
  const [{ kbits, accuracy, snapshotsPerSecond }] = guests;
  expect([alive > 9728, moving > 5120, snapshotsPerSecond]).toEqual([true, true, 10]);
  expect(kbits.turn).toBeLessThan(256);
  expect(quantile(accuracy.pixels, 0.99)).toBeLessThan(2);
});

test('in a dedicated Skirmish of 180 units, a player who clicks eight times a second receives under 80 kbit/s and sends under 24', () => {
  const { alive, receivedKbits, sentKbits, snapshotsPerSecond } = runMelee(10, false);
  expect([alive >= 180, snapshotsPerSecond]).toEqual([true, 30]);
  expect(receivedKbits.relay).toBeLessThan(80);
  expect(sentKbits.relay).toBeLessThan(24);
});

test('a click shows as a step within 100 ms', () => {
  expect(Math.max(...responseTimes())).toBeLessThan(100);
});
