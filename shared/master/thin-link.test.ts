import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { length, TICK_MS, ticks, toMetres } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { Order } from '../state/orders.ts';
import { inSteps } from '../terrain/mesh.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';

function battle(units, conditions, settings = {}) {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'battle', units, ...settings });
  const match = new HeadlessMatch(world);
  const expectedByTick = new Map();
  const seen = [];
  const onSnapshot = (snapshot) =>
    seen.push({
      snapshot,
      expected: expectedByTick.get(snapshot.tick),
      lateMs: (world.match.tick - snapshot.tick) * TICK_MS,
    });
  const player = match.join(1, conditions, { onSnapshot });
  /** Returns the snapshots that arrived in that time. */
  function run(seconds) {
    seen.length = 0;
    for (let left = ticks(seconds); left > 0; left--) {
      match.tick();
      if (world.match.tick % 3 === 0) expectedByTick.set(world.match.tick, capture(world));
      expectedByTick.delete(world.match.tick - 150);
    }
    return [...seen];
  }
  return { world, match, run, ...player };
}

const worstError = ({ snapshot: { units }, expected }, isWanted) =>
  Math.max(
    ...[...units.alive.keys()]
      .filter((slot) => units.alive[slot] && isWanted(slot))
      .map((slot) =>
        toMetres(length(units.x[slot] - expected.units.x[slot], units.z[slot] - expected.units.z[slot])),
      ),
  );

test('on a link of half what a battle needs, delay does not grow, orders get through, and quality returns', () => {
  const { world, run, replica, link } = battle(2048, { delayMs: 40 });
  replica.lookAt({ x: 120, z: 60 });
  run(8);
  link.conditions.bytesPerSecond = 8000;
  run(15);
  const thin = run(30);
  expect(thin.length / 30).toBeGreaterThan(3);
  expect(Math.max(...thin.map(({ lateMs }) => lateMs))).toBeLessThan(900);
  expect(thin.reduce((sum, { lateMs }) => sum + lateMs, 0) / thin.length).toBeLessThan(450);

  const last = thin.at(-1);
  const { seat, z } = last.snapshot.units;
  const far = worstError(last, (slot) => seat[slot] === 0 && toMetres(z[slot]) > 120);
  expect(far).toBeGreaterThan(0.3);
  expect(
    worstError(
      last,
      (slot) =>
        Math.abs(toMetres(z[slot]) - 60) < 30 && Math.abs(toMetres(last.snapshot.units.x[slot]) - 120) < 30,
    ),
  ).toBeLessThan(0.13);
  replica.command(
    { type: 'move', units: [2047], queue: false, ...inSteps({ x: 200, z: 128 }) },
    world.match.tick,
  );
  run(0.3);
  expect(world.units.order[2047]).toBe(Order.move);

  link.conditions.bytesPerSecond = Infinity;
  run(25);
  const after = run(3);
  expect([after.length, replica.counts.resyncs]).toEqual([30, 0]);
  expect(worstError(after.at(-1), () => true)).toBeLessThan(0.04);
});

test('on a link too thin for even a small battle, delay stays bounded too', () => {
  const { run } = battle(256, { delayMs: 40, bytesPerSecond: 2800 });
  run(30);
  const thin = run(40);
  expect(thin.length / 40).toBeGreaterThan(3);
  expect(Math.max(...thin.map(({ lateMs }) => lateMs))).toBeLessThan(1500);
  expect(thin.reduce((sum, { lateMs }) => sum + lateMs, 0) / thin.length).toBeLessThan(600);
});

test('jitter and loss alone do not make the master back off', () => {
  const { run, replica } = battle(256, { delayMs: 50, jitterMs: 200, loss: 0.2 });
  const tolerances = Array.from({ length: 40 }, () => run(1) && replica.tolerance).slice(5);
  expect(new Set(tolerances)).toEqual(new Set([1]));
});

test('a rise in latency is not mistaken for a thin link for long', () => {
  const { run, link } = battle(1024, { delayMs: 20 });
  run(8);
  link.conditions.delayMs = 150;
  run(25);
  expect(run(3).length).toBe(30);
});

test('the largest battle at the highest rate still keeps under 256 kbit/s', () => {
  const { run, replica } = battle(4096, { delayMs: 50 }, { rate: 30 });
  const { counts } = replica.connection;
  run(4);
  const before = { ...counts };
  run(10);
  const kbits = ((counts.bytesIn - before.bytesIn + (counts.packetsIn - before.packetsIn) * 93) * 8) / 10_000;
  expect([kbits > 150, kbits < 256]).toEqual([true, true]);
});

test('a full snapshot of 4,096 units gets through 20% loss, and play goes on from it', () => {
  const { run, replica } = battle(4096, { delayMs: 50, loss: 0.2 });
  expect(run(10).length).toBeGreaterThan(15);
  expect([replica.counts.resyncs, replica.receiver.newest.units.alive.filter(Boolean).length > 4000]).toEqual(
    [0, true],
  );
});
