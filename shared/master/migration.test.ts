import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setupOf } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { EMPTY_START } from '../netcode/migration/migration-state.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { randomCommand } from '../testing/random-play.ts';
import { Scenario } from '../testing/scenario.ts';
import { stateOf } from '../testing/world-state.ts';
import { hashWorld, resumeWorld } from './checkpoint.ts';

const { settings } = new Scenario().world;

test('whenever the master is lost, its successor rebuilds the World of the last snapshot that it saw', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0.1, 0.3), (seed, loss) => {
      const world = createWorld({ ...settings, seed });
      const match = new HeadlessMatch(world, seed);
      const players = [match.join(0), match.join(1, { delayMs: 40, jitterMs: 60, loss })];
      const successor = players[1].replica;
      const hashes = new Map();
      const checkpoints = new Set();
      for (let round = 0; round < 4; round++) {
        for (let left = 560; left > 0; left--) {
          players.forEach(({ replica }, seat) => {
            const command = randomCommand(world, seat);
            if (command) replica.command(command);
          });
          match.run(1);
          if (left < 40 && world.match.tick % 3 === 0) hashes.set(world.match.tick, hashWorld(world));
        }
        const { state } = successor.successor;
        checkpoints.add(state.checkpoint);
        expect(state.tick).toBe(successor.receiver.newest.tick);
        expect(hashWorld(resumeWorld(world, state))).toBe(hashes.get(state.tick));
      }
      // Under heavy loss a later checkpoint may still be in transit, and the first one is used.
      expect(checkpoints.size).toBeGreaterThan(loss < 0.2 ? 1 : 0);
    }),
    { seed: 8, numRuns: 2, endOnFailure: true },
  );
});

test('a successor rebuilds a Skirmish that bots are fighting, and its own bots continue it', () => {
  const world = createWorld({ ...settings, mode: 'skirmish', rate: 30 });
  const match = new HeadlessMatch(world);
  const { successor } = match.join(3, { delayMs: 40, jitterMs: 30, loss: 0.1 }).replica;
  const hashes = new Map();
  match.run(2600);
  match.run(30, () => hashes.set(world.match.tick, hashWorld(world)));
  const resumed = resumeWorld(world, successor.state);
  expect(hashWorld(resumed)).toBe(hashes.get(successor.state.tick));
  expect([
    successor.state.checkpoint.length > 0,
    successor.state.log.some(({ input }) => input.command.type === 'ability'),
  ]).toEqual([true, true]);
  expect(stateOf(resumeWorld(world, match.master.migrationState()))).toStrictEqual(stateOf(world));

  new HeadlessMatch(resumed).run(900);
  expect(resumed.bands.haggisTick[3]).toBeGreaterThan(world.match.tick);
});

test('at tick 0 the settings are enough to resume from', () => {
  expect(stateOf(resumeWorld(setupOf(settings), EMPTY_START))).toStrictEqual(stateOf(createWorld(settings)));
});

test('an invalid migration state is rejected', () => {
  expect(resumeWorld(setupOf(settings), { tick: 5, checkpoint: Uint8Array.of(1, 2, 3), log: [] })).toBeNull();
  expect(resumeWorld(setupOf(settings), { ...EMPTY_START, tick: 1 << 28 })).toBeNull();
});
