import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MODE_NAMES } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { seededRandom } from '../netcode/random.ts';
import { formatOf } from '../protocol/format.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { stateOf } from '../state/world-state.ts';
import { randomInputs } from '../testing/random-play.ts';
import { Scenario } from '../testing/scenario.ts';
import { hashWorld, loadCheckpoint, resumeWorld, saveCheckpoint } from './checkpoint.ts';

// These tests also cover state that is added later. They compare whole objects, not checkpoints, and a restored World
// starts without the caches that the running one has built up.
test.each(MODE_NAMES)(
  'in %s, a checkpoint at any tick plus the commands since gives the current World',
  (mode) => {
    const settings = { ...new Scenario({ mode }).world.settings, seed: 12, start: 'last' };
    const world = createWorld(settings);
    const random = seededRandom(12);
    const log = [];
    for (let round = 0; round < 12; round++) {
      const checkpoint = saveCheckpoint(world);
      expect(stateOf(loadCheckpoint(world, checkpoint))).toStrictEqual(stateOf(world));
      for (let left = 1 + random() * (mode === 'battle' ? 100 : 800); left > 0; left--) {
        const inputs = randomInputs(world);
        const { errors } = step(world, inputs);
        log.push(
          ...inputs.filter((_, index) => !errors[index]).map((input) => ({ tick: world.match.tick, input })),
        );
      }
      const resumed = resumeWorld(world, { tick: world.match.tick, checkpoint, log });
      expect(hashWorld(resumed)).toBe(hashWorld(world));
    }
    expect(new Set(log.map(({ input }) => input.command.type)).size).toBeGreaterThanOrEqual(4);
    expect(world.match.kills).toBeGreaterThan(0);
  },
);

test('a checkpoint with a value out of bounds is rejected', () => {
  for (const corrupt of [
    ({ units }) => (units.x[0] = NaN),
    ({ units }) => (units.z[0] = 300),
    ({ units }) => (units.kind[0] = 99),
    ({ match }) => (match.wave = 1e9),
  ]) {
    const { world } = new Scenario();
    corrupt(world);
    expect(loadCheckpoint(world, saveCheckpoint(world))).toBeNull();
  }
});

test('a forged checkpoint that passes the bounds can still be stepped and sent', () => {
  fc.assert(
    fc.property(fc.constantFrom(...MODE_NAMES), fc.nat(), (mode, seed) => {
      const { world } = new Scenario({ mode });
      const random = seededRandom(seed);
      const within = (min, max) =>
        [min, max, min + random() * (max - min), Math.min(max, random() * 40)][(random() * 4) | 0];
      for (const [table, { columns }] of Object.entries(world.declaration.tables)) {
        for (const [name, { min, max }] of Object.entries(columns)) {
          const cells = world[table][name];
          for (let slot = 0; slot < Math.min(24, cells.length); slot++)
            if (random() < 0.6) cells[slot] = within(min, max);
        }
      }
      for (const [name, { max }] of Object.entries(world.declaration.match)) {
        if (random() < 0.3 && !/paused|outcome/.test(name)) world.match[name] = Math.floor(within(0, max));
      }
      const forged = loadCheckpoint(world, saveCheckpoint(world));
      expect(forged).not.toBeNull();
      const { deltas } = formatOf(forged);
      for (let tick = 0; tick < 20; tick++) {
        step(forged, randomInputs(forged));
        deltas.encode(deltas.empty, capture(forged));
      }
      saveCheckpoint(forged);
    }),
    { seed: 7, numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true },
  );
});
