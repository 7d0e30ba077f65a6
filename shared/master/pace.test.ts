import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';

/** A match whose ticks take `cost.ms` of its simulated time. `play` runs its master's loop, and draws every 10 ms. */
function slowMatch() {
  const world = createWorld(DEFAULT_SETTINGS);
  const match = new HeadlessMatch(world);
  const { replica, link } = match.join(0, { delayMs: 20 });
  const cost = { ms: 0, dueAt: 0 };
  const drawn = [];
  function pass(ms) {
    for (let left = ms; left > 0; left--) {
      match.nowMs++;
      link.pump();
      if (Math.round(match.nowMs) % 10 > 0) continue;
      replica.poll();
      replica.draw();
      drawn.push(replica.jitterBuffer.drawnTick);
    }
  }
  const { simulation } = world;
  world.simulation = { ...simulation, step: (...args) => (pass(cost.ms), simulation.step(...args)) };
  function play(seconds) {
    const bursts = [];
    const [from, until] = [world.match.tick, match.nowMs + seconds * 1000];
    drawn.length = 0;
    while (match.nowMs < until) {
      const before = world.match.tick;
      pass(Math.max(1, Math.ceil(match.master.advance())));
      bursts.push(world.match.tick - before);
    }
    const steps = drawn.slice(1).map((tick, index) => (tick - drawn[index]) * 100);
    return { hz: (world.match.tick - from) / seconds, burst: Math.max(...bursts), steps };
  }
  return { cost, play, replica };
}

test('a master that cannot keep up slows evenly, tells its replicas, and recovers', () => {
  const { cost, play, replica } = slowMatch();
  cost.ms = 55;
  play(15);
  const { hz, burst, steps } = play(10);
  expect([replica.jitterBuffer.speed, burst]).toEqual([0.5, 1]);
  expect(hz).toBeCloseTo(15, 0);
  expect(Math.min(...steps)).toBeGreaterThan(11);
  expect(Math.max(...steps)).toBeLessThan(17);

  cost.ms = 5;
  play(5);
  expect(play(10).hz).toBeCloseTo(30, 0);
  expect(replica.jitterBuffer.speed).toBe(1);
});

test('one long stall does not slow a match', () => {
  const { cost, play, replica } = slowMatch();
  for (let round = 0; round < 4; round++) {
    cost.ms = 4000;
    play(0.05);
    cost.ms = 5;
    play(1);
    expect(replica.jitterBuffer.speed).toBe(1);
  }
});
