import { expect, test } from 'vitest';
import { COMPETENT } from '../bots/bot.ts';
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
  return { cost, play, replica, match };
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

test('a match runs at the slowest speed that a person asks for, as far as its machine can, and is drawn evenly', () => {
  const { cost, play, replica, match } = slowMatch();
  match.master.attachBot(2, COMPETENT);
  replica.askSpeed(3);
  play(3);
  const { hz, steps } = play(5);
  expect([Math.round(hz), replica.speeds.speed, replica.counts.resyncs]).toEqual([90, 3, 0]);
  expect(Math.min(...steps)).toBeGreaterThan(70);
  expect(Math.max(...steps)).toBeLessThan(110);

  const friend = match.join(1);
  friend.replica.askSpeed(2);
  play(1);
  expect([Math.round(play(1).hz / 10), replica.speeds.speed, replica.speeds.highest]).toEqual([6, 2, 3]);
  friend.link.conditions.loss = 1;
  cost.ms = 14;
  play(6);
  expect([replica.speeds.speed, replica.jitterBuffer.speed]).toEqual([3, 2]);
});

test('neither a spectator nor a player of Versus changes the speed', () => {
  for (const [mode, seat] of [
    ['coop', 8],
    ['versus', 0],
  ]) {
    const match = new HeadlessMatch(createWorld({ ...DEFAULT_SETTINGS, mode }));
    match.join(seat).replica.askSpeed(3);
    match.run(60);
    expect(match.world.match.tick).toBe(60);
  }
});
