import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setupOf } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { EMPTY_START } from '../netcode/migration/migration-state.ts';
import { ticks } from '../rules/scale.ts';
import { stateOf } from '../state/world-state.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { randomCommand } from '../testing/random-play.ts';
import { Scenario } from '../testing/scenario.ts';
import { createStandby, hashWorld, resumeWorld } from './checkpoint.ts';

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
  expect(successor.state.log.some(({ input }) => input.command.type === 'ability')).toBe(true);
  expect(stateOf(resumeWorld(world, match.master.migrationState()))).toStrictEqual(stateOf(world));

  new HeadlessMatch(resumed).run(900);
  expect(resumed.bands.haggisTick[3]).toBeGreaterThan(world.match.tick);
});

/** A late guest of a large battle, whose orders are in the log. */
function lateGuest(conditions) {
  const world = createWorld({ ...settings, mode: 'battle', units: 1024 });
  const match = new HeadlessMatch(world);
  match.run(ticks(21));
  const { replica, link } = match.join(1, conditions);
  const hashes = new Map();
  const play = (seconds) =>
    match.run(ticks(seconds), () => {
      if (world.match.tick % 20 === 0)
        replica.command({ type: 'move', units: [1, 3], x: world.match.tick, z: 30_000 });
      hashes.set(
        world.match.tick,
        world.units.x.reduce((sum, x) => sum + x),
      );
    });
  const matches = (resumed) => resumed.units.x.reduce((sum, x) => sum + x) === hashes.get(resumed.match.tick);
  return { world, successor: replica.successor, link, play, matches };
}

test('a standby keeps the one checkpoint of a large match fresh, so a takeover replays only seconds', () => {
  const { world, successor, play, matches } = lateGuest({ delayMs: 40, jitterMs: 60, loss: 0.1 });
  const standby = createStandby(world, () => 0);
  play(20);
  for (let round = 0; round < 5; round++) {
    successor.addCheckpoint(standby.advance(successor.loggedState));
    play(3);
  }
  const { loggedState } = successor;
  expect([world.match.tick - successor.checkpointTick < ticks(5), loggedState.log.length > 0]).toEqual([
    true,
    true,
  ]);
  expect(matches(resumeWorld(world, loggedState))).toBe(true);
  const resumed = standby.takeOver(loggedState);
  expect([matches(resumed), world.match.tick - resumed.match.tick < ticks(1.5)]).toEqual([true, true]);
});

test('on a machine too slow to catch up, a takeover rewinds instead of waiting', () => {
  const { world, successor, play, matches } = lateGuest({});
  play(20);
  let ms = 0;
  const resumed = createStandby(world, () => (ms += 100)).takeOver(successor.state);
  expect([matches(resumed), resumed.match.tick - successor.checkpointTick]).toEqual([true, 50]);
});

test('a successor that missed part of the log keeps what it had, until a new checkpoint comes', () => {
  const { world, successor, link, play, matches } = lateGuest({ delayMs: 20 });
  play(15);
  const cutTick = world.match.tick;
  link.conditions.loss = 1;
  play(200);
  link.conditions.loss = 0;
  play(1);
  expect(successor.state.tick).toBeLessThan(cutTick + ticks(130));
  play(20);
  expect([successor.checkpointTick > cutTick, matches(resumeWorld(world, successor.loggedState))]).toEqual([
    true,
    true,
  ]);
});

test('at tick 0 the settings are enough to resume from', () => {
  expect(stateOf(resumeWorld(setupOf(settings), EMPTY_START))).toStrictEqual(stateOf(createWorld(settings)));
});

test('an invalid migration state is rejected', () => {
  expect(resumeWorld(setupOf(settings), { tick: 5, checkpoint: Uint8Array.of(1, 2, 3), log: [] })).toBeNull();
  expect(resumeWorld(setupOf(settings), { ...EMPTY_START, tick: 1 << 28 })).toBeNull();
});
