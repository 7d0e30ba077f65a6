import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { seededRandom } from '../netcode/random.ts';
import { living } from '../netcode/replication/snapshot.ts';
import { Replica } from '../replica/replica.ts';
import { length, ticks, toMetres } from '../rules/scale.ts';
import { unitTarget } from '../rules/targets.ts';
import { capture } from '../sim/capture.ts';
import { applyDamage } from '../sim/lifecycle.ts';
import { navigationOf } from '../sim/world.ts';
import { Order } from '../state/orders.ts';
import { ORIGIN_STEPS } from '../terrain/launch.ts';
import { inSteps } from '../terrain/mesh.ts';
import { cameraOn } from '../testing/camera.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { linkPair } from '../netcode/transport/network-simulator.ts';
import { dedicated, remote } from './receiver-profile.ts';

function battle(units, seed = 1) {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'battle', units });
  const match = new HeadlessMatch(world, seed);
  const byTick = new Map();
  function run(count, afterEach) {
    for (let left = count; left > 0; left--) {
      match.tick();
      byTick.set(world.match.tick, capture(world).units);
      byTick.delete(world.match.tick - 60);
      afterEach?.();
    }
  }
  /** The worst error, in metres, of the newest snapshot's units within 20 m of a point, or else of all. */
  function worstError({ receiver: { newest } }, at) {
    const [shown, real] = [newest.units, byTick.get(newest.tick)];
    const slots = living(real).filter(
      (slot) =>
        shown.generation[slot] === real.generation[slot] &&
        (!at || length(toMetres(real.x[slot]) - at.x, toMetres(real.z[slot]) - at.z) < 20),
    );
    expect(slots.length).toBeGreaterThan(50);
    return toMetres(
      Math.max(...slots.map((slot) => length(shown.x[slot] - real.x[slot], shown.z[slot] - real.z[slot]))),
    );
  }
  const join = (seat, conditions, listeners) =>
    match.join(seat, conditions, listeners, dedicated(world.settings));
  const differences = ({ receiver: { newest } }) =>
    capture(world).units.cells.filter((cell, at) => cell !== newest.units.cells[at]).length;
  return { world, match, byTick, run, join, worstError, differences };
}

const networks = fc.record({
  delayMs: fc.nat(120),
  jitterMs: fc.nat(250),
  loss: fc.oneof(fc.constant(30), fc.nat(30)).map((percent) => percent / 100),
  duplication: fc.nat(30).map((percent) => percent / 100),
});

test('through loss, reordering, slot reuse and camera jumps, no unit has what was not its own, and at rest all is exact', () => {
  fc.assert(
    fc.property(networks, fc.nat(), (conditions, seed) => {
      const { world, byTick, run, join, differences } = battle(768, seed);
      const random = seededRandom(seed);
      const rowOf = (units, slot) =>
        ['generation', 'team', 'kind', 'health', 'target'].map((name) => units[name][slot]).join();
      const rows = Array.from({ length: 24 }, () => new Set());
      const wrong = [];
      const onSnapshot = ({ units }) =>
        rows.forEach((seen, slot) => !units.alive[slot] || seen.has(rowOf(units, slot)) || wrong.push(slot));
      const { replica } = join(1, { ...conditions, delayMs: conditions.delayMs + 1 }, { onSnapshot });
      const record = () => rows.forEach((seen, slot) => seen.add(rowOf(byTick.get(world.match.tick), slot)));
      run(ticks(12), () => {
        record();
        applyDamage(world, unitTarget(Math.floor(random() * rows.length)), 9999);
        if (random() < 0.1) replica.reportCamera(cameraOn({ x: random() * 256, z: random() * 256 }));
      });
      replica.command({ type: 'pause', paused: true });
      run(ticks(10), record);
      expect([wrong, differences(replica)]).toEqual([[], 0]);
      expect(replica.counts).toMatchObject({ resyncs: 0, missingBaselines: 0 });
      expect(Math.max(...world.units.generation)).toBeGreaterThan(5);
    }),
    { seed: 7, numRuns: 8, endOnFailure: true },
  );
});

test('slice numbers wrap without a fault', () => {
  const { run, join, worstError } = battle(256);
  const { replica } = join(1, { delayMs: 50 });
  run(ticks(120));
  expect(replica.counts).toEqual({
    snapshots: expect.toSatisfy((n) => n > 1190),
    resyncs: 0,
    missingBaselines: 0,
  });
  expect(worstError(replica)).toBeLessThan(0.04);
});

test('a newcomer to 10,240 units has them all within 5 s on 2 Mbit/s with 5% loss, its own first', () => {
  const { run, join } = battle(10_240);
  run(ticks(3));
  const { replica } = join(1, { delayMs: 50, loss: 0.05, bytesPerSecond: 250_000 });
  const count = (seat) => living(replica.receiver.newest.units).filter((slot) => slot % 2 === seat).length;
  replica.reportCamera(cameraOn({ x: 128, z: 128 }));
  run(ticks(0.5));
  expect([count(1) > 2000, count(0) < count(1) / 10]).toEqual([true, true]);
  run(ticks(4.5));
  expect([replica.wholeTick < Infinity, count(0) + count(1) > 10_150]).toEqual([true, true]);
});

test('what is seen is precise, the rest is good for a minimap, and a jump of the camera is soon put right', () => {
  const { run, join, worstError } = battle(4096);
  const [from, to] = [
    { x: 128, z: 60 },
    { x: 150, z: 200 },
  ];
  const { replica } = join(1, { delayMs: 50 });
  const launches = [];
  replica.reportCamera(cameraOn(from));
  run(ticks(8));
  replica.projectiles.add = (added) => launches.push(...added);
  run(ticks(2) + 2);
  expect(worstError(replica, from)).toBeLessThan(0.1);
  expect(worstError(replica, to)).toBeGreaterThan(1);
  expect(worstError(replica)).toBeLessThan(2.6);
  expect(launches.length).toBeGreaterThan(100);
  expect(Math.max(...launches.map(({ z }) => z / ORIGIN_STEPS))).toBeLessThan(120);

  replica.reportCamera(cameraOn(to));
  // A round trip and two snapshots.
  run(9);
  expect(worstError(replica, to)).toBeLessThan(0.1);
});

test('with 20% loss, something of nine ticks a second is applied at 4,096 units', () => {
  const { run, join } = battle(4096);
  const { replica } = join(1, { delayMs: 50, loss: 0.2 });
  replica.reportCamera(cameraOn({ x: 128, z: 128 }));
  run(ticks(8));
  const { snapshots } = replica.counts;
  run(ticks(20));
  expect((replica.counts.snapshots - snapshots) / 20).toBeGreaterThan(9);
});

test('an order for a unit whose death was lost never moves the next unit in its slot', () => {
  const { world, run, join } = battle(2048);
  const { replica, masterConnection } = join(1, { delayMs: 20 });
  run(ticks(4));
  const [dead, bystander] = [2047, 2045];
  const generation = world.units.generation[dead];
  // Only each tick's first slice gets through, and that ends before these slots.
  const send = masterConnection.send.bind(masterConnection);
  let sentTick = 0;
  masterConnection.send = (delivery, bytes) => {
    if (sentTick < world.match.tick || delivery !== 'unreliable') send(delivery, bytes);
    sentTick = world.match.tick;
  };
  applyDamage(world, unitTarget(dead), 9999);
  run(ticks(1.5));
  const { tick, units } = replica.receiver.newest;
  expect([units.generation[dead], world.units.generation[dead]]).toEqual([generation, generation + 1]);
  expect(tick).toBeGreaterThan(world.units.bornTick[dead]);
  replica.command({ type: 'move', units: [dead, bystander], ...inSteps({ x: 200, z: 128 }) }, tick);
  run(6);
  expect([world.units.order[dead], world.units.order[bystander]]).toEqual([Order.manoeuvre, Order.move]);
});

test('a baseline that differs starts a new stream, and no unit vanishes meanwhile', () => {
  const { run, join, worstError } = battle(1024);
  const counts = [];
  const { replica } = join(
    1,
    { delayMs: 40 },
    { onSnapshot: ({ units }) => counts.push(living(units).length) },
  );
  run(ticks(3));
  counts.length = 0;
  replica.receiver.baseline.register.units.x.fill(9);
  run(ticks(3));
  const faults = replica.counts.resyncs + replica.connection.counts.malformed;
  expect([faults, replica.wholeTick < Infinity, Math.min(...counts) > 1000]).toEqual([1, true, true]);
  expect(worstError(replica)).toBeLessThan(0.04);
});

test('a flood of resyncs starts one new stream', () => {
  const { match, run, join } = battle(1024);
  join(1);
  run(ticks(1));
  const { sender } = match.master.clients.get(1);
  const states = new Set();
  for (let left = 100; left > 0; left--) {
    sender.receive({ type: 'resync' });
    states.add(sender.state);
  }
  expect(states.size).toBe(1);
});

test('a replica that is heard but hears nothing costs bounded memory, and catches up', () => {
  const { match, run, join, worstError } = battle(1024);
  const { replica, link } = join(1, { delayMs: 40 });
  run(ticks(3));
  const { receive } = link;
  link.receive = null;
  run(ticks(30));
  const { sender } = match.master.clients.get(1);
  expect([sender.state.inFlight.length, sender.events.length]).toEqual([128, 1024]);
  link.receive = receive;
  run(ticks(15));
  expect([replica.counts.resyncs, worstError(replica) < 0.04]).toEqual([0, true]);
});

test("after a change of master, the last picture's units stay until they are replaced or known to be gone", () => {
  const { world, match, run, join, differences } = battle(2048);
  const old = join(1).replica;
  run(ticks(3));
  old.command({ type: 'pause', paused: true });
  run(ticks(3));
  applyDamage(world, unitTarget(5), 9999);

  const [near, far] = linkPair();
  const counts = [];
  match.master.attach({ seat: 1, link: far, salt: 9, profile: remote(world.settings) });
  const replica = new Replica({
    setup: world,
    terrain: navigationOf(world).terrain,
    link: near,
    salt: 9,
    now: () => match.nowMs,
    carriedOver: old.receiver.newest,
    onSnapshot: ({ units }) => counts.push(living(units).length),
  });
  run(ticks(4), () => replica.poll());
  const alive = living(capture(world).units).length;
  expect([counts[0], Math.min(...counts), differences(replica)]).toEqual([alive + 1, alive, 0]);
});

test('any camera report is harmless', () => {
  const { run, join } = battle(1024);
  const { replica } = join(1);
  const numbers = fc.oneof(fc.double(), fc.integer({ min: -500, max: 9000 }));
  const report = fc.record(
    Object.fromEntries(Object.keys(cameraOn({ x: 0, z: 0 })).map((name) => [name, numbers])),
  );
  run(ticks(2));
  for (const camera of fc.sample(report, { seed: 3, numRuns: 60 })) {
    const { snapshots } = replica.counts;
    replica.reportCamera(camera);
    run(6);
    expect(replica.counts).toEqual({ snapshots: snapshots + 2, resyncs: 0, missingBaselines: 0 });
  }
});
