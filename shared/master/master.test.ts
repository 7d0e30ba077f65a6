import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { encode } from '../netcode/codec/codec.ts';
import { seededRandom } from '../netcode/random.ts';
import { TO_REPLICA } from '../protocol/messages.ts';
import { inSteps } from '../terrain/mesh.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { Scenario } from '../testing/scenario.ts';
import { hashWorld, loadCheckpoint } from './checkpoint.ts';

function pair(conditions = { delayMs: 30 }) {
  const scenario = Scenario.quiet();
  const men = [0, 1].map((seat) => scenario.friend('scotsman', 120 + seat * 16, 140, seat));
  const match = new HeadlessMatch(scenario.world);
  const notices = [[], []];
  const players = [0, 1].map((seat) =>
    match.join(seat, conditions, { onNotice: (it) => notices[seat].push(it) }),
  );
  match.run(30);
  return { scenario, men, match, notices, players, guest: players[1].replica };
}

test("a command for another seat's units is refused, and only its sender is told", () => {
  const { scenario, men, match, notices, guest } = pair();
  guest.command({ type: 'move', units: men, ...inSteps({ x: 128, z: 150 }) });
  match.run(60);
  expect(notices).toEqual([[], [{ type: 'commandError', reason: 'notYours' }]]);
  expect([scenario.metresFrom(men[0], 120, 140), scenario.metresFrom(men[1], 136, 140)]).toEqual([0, 0]);
});

test('a guest gets ten snapshots a second', () => {
  const { match, guest } = pair();
  const { snapshots } = guest.counts;
  match.run(300);
  expect(guest.counts.snapshots - snapshots).toBe(100);
});

test('malformed datagrams and messages are counted at both ends, and play goes on', () => {
  const { scenario, men, match, players, guest } = pair({});
  const { link, masterLink, masterConnection } = players[1];
  const random = seededRandom(1);
  const noise = () => Uint8Array.from({ length: 1 + random() * 1200 }, () => random() * 256);
  for (let each = 0; each < 200; each++) {
    masterLink.send(noise());
    link.send(noise());
  }
  for (const end of [masterConnection, guest.connection]) end.send('urgent', Uint8Array.of(0, 0, 0));
  guest.command({ type: 'move', units: [men[1]], ...inSteps({ x: 136, z: 146 }) });
  match.run(90);
  expect([masterConnection.counts.malformed, guest.connection.counts.malformed]).toEqual([201, 201]);
  expect(scenario.metresFrom(men[1], 136, 146)).toBeLessThan(0.2);
  expect(guest.interpolated.z[men[1]]).toBeCloseTo(146, 0);
});

test('a wrong checksum is counted, and a full snapshot corrects the replica', () => {
  const { scenario, men, match, guest } = pair({});
  guest.receiver.newest.units.x[men[0]] += 100;
  match.run(30);
  expect(guest.counts.resyncs).toBe(1);
  expect(guest.interpolated.x[men[0]]).toBe(scenario.world.units.x[men[0]]);
});

test('a snapshot whose baseline is missing is counted and not applied', () => {
  const { players, guest } = pair({});
  const { tick } = guest.receiver.newest;
  const message = {
    type: 'snapshot',
    tick: tick + 9,
    baselineAge: 1,
    log: [],
    delta: new Uint8Array(6),
    events: new Uint8Array(0),
  };
  players[1].masterConnection.send('unreliable', encode(TO_REPLICA, message));
  players[1].masterConnection.flush();
  expect([guest.counts.missingBaselines, guest.receiver.newest.tick]).toEqual([1, tick]);
});

test('a silent seat is away, keeps its units, and is back when it is heard', () => {
  const { scenario, men, match, players, guest } = pair();
  players[1].link.conditions.loss = 1;
  match.run(600);
  expect([scenario.world.match.awayMask, scenario.world.units.seat[men[1]]]).toEqual([0b10, 1]);
  players[1].link.conditions.loss = 0;
  match.run(45);
  expect(scenario.world.match.awayMask).toBe(0);
  expect(scenario.world.match.tick - guest.jitterBuffer.drawnTick).toBeLessThan(12);
});

test('after a sleep the master catches up by a few ticks, not the whole backlog', () => {
  const { scenario, match } = pair();
  const { tick } = scenario.world.match;
  match.nowMs += 3_600_000;
  match.run(30);
  expect(scenario.world.match.tick - tick).toBeLessThanOrEqual(36);
  expect(scenario.world.match.tick - tick).toBeGreaterThanOrEqual(30);
});

test('chat reaches everyone under the seat of its Link, and a flood of it is cut off', () => {
  const { match, notices, guest } = pair();
  for (let each = 0; each < 100; each++) guest.chat(`Line ${each}`);
  match.run(30);
  expect(notices[0][0]).toEqual({ type: 'chat', seat: 1, toAll: true, text: 'Line 0' });
  expect(notices[0]).toEqual(notices[1]);
  expect(notices[0].length).toBeLessThan(20);
});

test('a spectator that asks gets the World as it stands, and no oftener than the limit', () => {
  const match = new HeadlessMatch(createWorld({ ...DEFAULT_SETTINGS, mode: 'battle' }));
  const { replica } = match.join(8, { delayMs: 40, loss: 0.1 });
  const hashes = new Map();
  const received = new Set();
  match.run(60);
  expect(replica.successor.checkpoint).toBeNull();
  match.run(600, () => {
    hashes.set(match.world.match.tick, hashWorld(match.world));
    replica.requestCheckpoint();
    if (replica.successor.checkpoint) received.add(replica.successor.checkpoint);
  });
  expect(received.size).toBeGreaterThanOrEqual(2);
  expect(received.size).toBeLessThanOrEqual(4);
  for (const { tick, state } of received)
    expect(hashWorld(loadCheckpoint(match.world, state))).toBe(hashes.get(tick));
});
