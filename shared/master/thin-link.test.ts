import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { length, TICK_MS, ticks, toMetres } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { Order } from '../state/orders.ts';
import { inSteps } from '../terrain/mesh.ts';
import { cameraOn } from '../testing/camera.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';

function battle(units, conditions, settings = {}) {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'battle', units, ...settings });
  const match = new HeadlessMatch(world);
  const expectedByTick = new Map();
  const seen = [];
  function onSnapshot(snapshot) {
    if (seen.at(-1)?.snapshot.tick === snapshot.tick) seen.pop();
    seen.push({
      snapshot,
      expected: expectedByTick.get(snapshot.tick),
      lateMs: (world.match.tick - snapshot.tick) * TICK_MS,
    });
  }
  const player = match.join(1, conditions, { onSnapshot });
  /** Returns the snapshots that arrived in that time. */
  function run(seconds) {
    seen.length = 0;
    for (let left = ticks(seconds); left > 0; left--) {
      match.tick();
      expectedByTick.set(world.match.tick, capture(world));
      expectedByTick.delete(world.match.tick - 150);
    }
    return [...seen];
  }
  return { world, match, run, ...player };
}

const worstError = ({ snapshot: { units }, expected }, isWanted) =>
  Math.max(
    ...[...units.alive.keys()]
      .filter(
        (slot) =>
          units.alive[slot] && units.generation[slot] === expected.units.generation[slot] && isWanted(slot),
      )
      .map((slot) =>
        toMetres(length(units.x[slot] - expected.units.x[slot], units.z[slot] - expected.units.z[slot])),
      ),
  );

test('on a link of half what a battle needs, delay does not grow, orders get through, and quality returns', () => {
  const { world, run, replica, link } = battle(4096, { delayMs: 40 });
  replica.reportCamera(cameraOn({ x: 120, z: 100 }));
  run(8);
  link.conditions.bytesPerSecond = 8000;
  run(15);
  const thin = run(30);
  expect(thin.length / 30).toBeGreaterThan(3);
  expect(Math.max(...thin.map(({ lateMs }) => lateMs))).toBeLessThan(900);
  expect(thin.reduce((sum, { lateMs }) => sum + lateMs, 0) / thin.length).toBeLessThan(450);

  const isSeen = ({ units }, slot) =>
    length(toMetres(units.x[slot]) - 120, toMetres(units.z[slot]) - 100) < 20;
  // The error swings with the congestion control's probing, over about ten seconds.
  const worst = thin.slice(-90).map((each) => worstError(each, (slot) => isSeen(each.snapshot, slot)));
  expect(worst.reduce((sum, each) => sum + each) / worst.length).toBeLessThan(0.6);
  expect(Math.max(...worst)).toBeLessThan(1.2);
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
  expect(worstError(after.at(-1), (slot) => isSeen(after.at(-1).snapshot, slot))).toBeLessThan(0.09);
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
  const { run, match } = battle(256, { delayMs: 50, jitterMs: 200, loss: 0.2 });
  const { priorities } = match.master.clients.get(1).sender.state;
  const loosenesses = Array.from({ length: 40 }, () => run(1) && priorities.looseness).slice(5);
  expect(Math.max(...loosenesses)).toBeLessThan(1.3);
});

test('a rise in latency is not mistaken for a thin link for long', () => {
  const { run, link } = battle(1024, { delayMs: 20 });
  run(8);
  link.conditions.delayMs = 150;
  run(25);
  expect(run(3).length).toBe(30);
});

test('a large battle at the highest rate still keeps under 256 kbit/s', () => {
  const { run, replica } = battle(4096, { delayMs: 50 }, { rate: 30 });
  const { counts } = replica.connection;
  run(4);
  const before = { ...counts };
  run(10);
  const kbits = ((counts.bytesIn - before.bytesIn + (counts.packetsIn - before.packetsIn) * 93) * 8) / 10_000;
  expect([kbits > 150, kbits < 256]).toEqual([true, true]);
});
