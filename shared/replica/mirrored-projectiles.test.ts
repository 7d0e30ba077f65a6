import { expect, test, vi } from 'vitest';
import { createWorld } from '../modes/simulations.ts';
import { ORIGIN_STEPS } from '../terrain/launch.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { Scenario } from '../testing/scenario.ts';

const battle = () => createWorld(new Scenario({ mode: 'battle' }).world.settings);

test("a mirrored projectile follows the master's within 10 cm until it hits something", () => {
  const world = battle();
  const match = new HeadlessMatch(world);
  const { replica } = match.join(1, { delayMs: 50, jitterMs: 20 });
  const { projectiles: real } = world;
  const { projectiles, interpolated } = replica;

  // The position at each age of each of the master's projectiles, keyed by launch tick and origin.
  const paths = new Map();
  const names = [];
  const nameOf = (tick, x, z) => [tick, x, z].join();
  const mirrored = [];
  const errors = [];
  const kinds = new Set();
  match.run(450, () => {
    real.alive.forEach((alive, slot) => {
      if (!alive) return;
      if (real.age[slot] === 0) names[slot] = nameOf(world.match.tick, real.x[slot], real.z[slot]);
      if (real.age[slot] === 0) paths.set(names[slot], []);
      paths.get(names[slot]).push([real.x[slot], real.y[slot], real.z[slot]]);
    });
    for (const {
      slot,
      launch: { tick, x, z },
    } of projectiles.begun)
      mirrored[slot] = { tick, path: paths.get(nameOf(tick, x / ORIGIN_STEPS, z / ORIGIN_STEPS)) };
    projectiles.flights.alive.forEach((alive, slot) => {
      if (!alive) return;
      const age = interpolated.playTick - mirrored[slot].tick;
      const [from, to] = mirrored[slot].path.slice(Math.floor(age));
      if (!to) return;
      const expected = from.map((value, axis) => value + (to[axis] - value) * (age % 1));
      errors.push(
        Math.hypot(
          projectiles.drawn.x[slot] - expected[0],
          projectiles.drawn.y[slot] - expected[1],
          projectiles.drawn.z[slot] - expected[2],
        ),
      );
      kinds.add(projectiles.flights.kind[slot]);
    });
  });
  expect(errors.length).toBeGreaterThan(20_000);
  expect(kinds.size).toBeGreaterThanOrEqual(3);
  expect(errors.reduce((max, error) => Math.max(max, error))).toBeLessThan(0.1);
});

test('a replica that loses every launch still shows the right health', () => {
  const world = battle();
  const match = new HeadlessMatch(world);
  const { replica } = match.join(1, { delayMs: 50 });
  const lost = vi.spyOn(replica.projectiles, 'add').mockImplementation(() => {});
  const healthAt = new Map();
  match.run(450, () => healthAt.set(world.match.tick, world.units.health.slice()));
  const { tick, units } = replica.interpolated.snapshot;
  expect([lost.mock.calls.length > 50, replica.projectiles.count]).toEqual([true, 0]);
  expect(world.match.kills).toBeGreaterThan(10);
  expect(units.health).toEqual(healthAt.get(tick));
});
