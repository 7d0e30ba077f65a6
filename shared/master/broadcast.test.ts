import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { FIRST_SPECTATOR, length, ticks } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { dedicated } from './receiver-profile.ts';

/** Replicas join as spectators, so that bots keep every band moving. */
function setUp(mode, rate) {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode, rate });
  const match = new HeadlessMatch(world);
  const expectedByTick = new Map();
  let [seat, worstSteps] = [FIRST_SPECTATOR, 0];
  function join(conditions) {
    const seen = new Map();
    function onSnapshot({ tick, units }) {
      const expected = expectedByTick.get(tick);
      seen.set(tick, units.x.join());
      if (!expected) return;
      expect(units.health.join()).toBe(expected.health.join());
      units.x.forEach((x, slot) => {
        worstSteps = Math.max(worstSteps, length(x - expected.x[slot], units.z[slot] - expected.z[slot]));
      });
    }
    return { seen, ...match.join(seat++, conditions, { onSnapshot }, dedicated(world.settings)) };
  }
  const run = (seconds) =>
    match.run(ticks(seconds), () => expectedByTick.set(world.match.tick, capture(world).units));
  const secondBefore = (back) =>
    Array.from({ length: ticks(1) }, (_, at) => world.match.tick - ticks(back) - at);
  const recent = ({ seen }) => secondBefore(1).flatMap((tick) => seen.get(tick) ?? []);
  /** Rounding depends on the baseline, so only replicas that were sent the same bytes have identical positions. */
  const shares = (a, b) => recent(a).length === rate && recent(a).join() === recent(b).join();
  return { join, run, recent, shares, worstSteps: () => worstSteps };
}

test.each([
  ['skirmish', 30],
  ['battle', 20],
])('in a %s, near, far and late replicas converge on one broadcast stream', (mode, rate) => {
  const { join, run, shares, worstSteps } = setUp(mode, rate);
  const [near, far] = [join({ delayMs: 5 }), join({ delayMs: 150 })];
  run(8);
  const late = join({ delayMs: 40 });
  run(9);
  expect([shares(near, far), shares(near, late)]).toEqual([true, true]);
  for (const { replica } of [near, far, late])
    expect(replica.counts).toMatchObject({ resyncs: 0, missingBaselines: 0 });
  expect(worstSteps()).toBeLessThan(11);
});

test.each([
  ['loses packets', { loss: 0.2 }],
  ['is cut off', { loss: 1 }],
  ['is too thin', { bytesPerSecond: 3000 }],
])('a replica whose Link %s leaves the broadcast, costs the others no snapshot, and rejoins', (_, fault) => {
  const { join, run, recent, shares, worstSteps } = setUp('skirmish', 30);
  const [steady, faulty] = [join({ delayMs: 20 }), join({ delayMs: 50 })];
  run(8);
  const [usual, before] = [faulty.link.conditions, steady.seen.size];
  faulty.link.conditions = { ...usual, ...fault };
  run(6);
  expect(shares(steady, faulty)).toBe(false);
  expect(recent(faulty).length > 0).toBe(fault.loss !== 1);
  faulty.link.conditions = usual;
  run(5);
  expect(recent(faulty).length).toBeGreaterThan(0);
  run(35);
  expect(shares(steady, faulty)).toBe(true);
  expect(steady.seen.size - before).toBe(ticks(46));
  expect([steady, faulty].map(({ replica }) => replica.counts.resyncs)).toEqual([0, 0]);
  if (!fault.bytesPerSecond) expect(worstSteps()).toBeLessThan(11);
});
