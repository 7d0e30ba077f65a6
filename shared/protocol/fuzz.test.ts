import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadCheckpoint, saveCheckpoint } from '../master/checkpoint.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { decodeEvents, encodeEvents } from '../netcode/replication/events.ts';
import { Priorities } from '../netcode/replication/slices/priorities.ts';
import { ReckonedRegister } from '../netcode/replication/slices/reckoned-register.ts';
import { uniformViewer } from '../netcode/replication/viewer.ts';
import { Connection } from '../netcode/transport/connection.ts';
import { readPacket, writePacket } from '../netcode/transport/packet.ts';
import { readV1State } from '../records/stored-state-v1.ts';
import { restoreState } from '../records/stored-state.ts';
import { InterpolatedState } from '../replica/interpolated-state.ts';
import { MirroredProjectiles } from '../replica/mirrored-projectiles.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { navigationOf } from '../sim/world.ts';
import { stateOf } from '../state/world-state.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { randomInputs } from '../testing/random-play.ts';
import { RULES, Scenario } from '../testing/scenario.ts';
import { formatOf } from './format.ts';
import { launchCodec } from './launches.ts';
import { TO_MASTER, TO_REPLICA } from './messages.ts';
import { socketParser } from './socket-parser.ts';

// `npm run fuzz` runs these for much longer, from a new seed.
const RUNS = {
  seed: Number(process.env.SEED ?? 2),
  numRuns: Number(process.env.RUNS ?? 400),
  endOnFailure: true,
};

/** Random bytes, and valid bytes that are mutated or truncated, which get farther into a decoder. */
function near(real) {
  const changes = fc.array(fc.tuple(fc.nat(real.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  return fc.oneof(
    fc.uint8Array({ maxLength: 300, size: 'max' }),
    changes.map((list) => list.reduce((bytes, [index, byte]) => bytes.with(index, byte), real)),
    fc.nat(real.length).map((end) => real.subarray(0, end)),
  );
}

/** Checks that `read` never throws, and returns both null and values. Each value is passed to `use`. */
function fuzz(real, read, use = () => {}) {
  let rejected = 0;
  expect(read(real)).not.toBeNull();
  fc.assert(
    fc.property(near(real), (bytes) => {
      const value = read(bytes);
      if (value === null) rejected++;
      else use(value);
    }),
    RUNS,
  );
  expect(rejected).toBeGreaterThan(0);
}

function played(mode) {
  const { world } = new Scenario({ mode });
  const { deltas } = formatOf(world);
  const [log, launches] = [[], []];
  for (let left = 900; left > 0; left--) {
    const inputs = randomInputs(world);
    launches.push(...step(world, inputs).launches);
    log.push(...inputs.map((input) => ({ tick: world.match.tick, input })));
  }
  const { result: base } = deltas.encode(deltas.empty, capture(world));
  for (let left = 6; left > 0; left--) step(world);
  const next = deltas.encode(base, capture(world));
  /** Nothing that a replica accepts from a master may break its drawing. */
  function draw(snapshot, launched = []) {
    const [interpolated, projectiles] = [
      new InterpolatedState(world, navigationOf(world).terrain),
      new MirroredProjectiles(world),
    ];
    projectiles.add(launched);
    interpolated.update(base, snapshot, snapshot.tick);
    projectiles.update(interpolated);
    expect([...interpolated.x, ...interpolated.y, ...interpolated.yaw].every(Number.isFinite)).toBe(true);
  }
  return { world, deltas, base, next, log, launches, draw };
}

const [versus, skirmish, battle] = ['versus', 'skirmish', 'battle'].map(played);

test('commands, and whatever they do to a World', () => {
  const { command } = versus.log.find(({ input }) => input.command.type === 'build').input;
  const run = ({ type, command }) =>
    type === 'command' &&
    [0, 1].forEach((seat) => step(new Scenario({ mode: 'versus' }).world, [{ seat, seenTick: 1, command }]));
  fuzz(
    encode(TO_MASTER, { type: 'command', seenTick: 900, command }),
    (bytes) => decode(TO_MASTER, bytes),
    run,
  );
});

test('abilities, from any seat, and whatever they do to a Skirmish', () => {
  const { command } = skirmish.log.find(({ input }) => input.command.type === 'ability').input;
  const { world } = new Scenario({ mode: 'skirmish', size: 2 });
  const run = ({ type, command }) => {
    if (type !== 'command' || command.type === 'pause') return;
    for (const name of ['haggisTick', 'chargeTick', 'warCryTick']) world.bands[name].fill(0);
    for (let seat = 0; seat < 6; seat++) step(world, [{ seat, seenTick: world.match.tick, command }]);
  };
  fuzz(
    encode(TO_MASTER, { type: 'command', seenTick: 900, command }),
    (bytes) => decode(TO_MASTER, bytes),
    run,
  );
  expect(stateOf(loadCheckpoint(world, saveCheckpoint(world)))).toStrictEqual(stateOf(world));
});

test('messages to a replica', () => {
  const { log, next } = versus;
  const message = {
    type: 'snapshot',
    tick: 9,
    baselineAge: 3,
    log,
    delta: next.bytes,
    events: next.bytes,
  };
  fuzz(encode(TO_REPLICA, message), (bytes) => decode(TO_REPLICA, bytes));
});

test.each([
  ['versus', versus],
  ['skirmish', skirmish],
  ['battle', battle],
])('deltas and checkpoints of %s', (_, { world, deltas, base, next, draw }) => {
  fuzz(
    next.bytes,
    (bytes) => deltas.decode(base, next.result.tick, bytes),
    ({ result }) => draw(result),
  );
  fuzz(saveCheckpoint(world), (bytes) => loadCheckpoint(world, bytes));
});

test.each([
  ['skirmish', skirmish],
  ['battle', battle],
])('slices of %s, and their acks', (_, { world, launches, draw }) => {
  const { slices } = formatOf(world);
  const baseline = slices.emptyBaseline();
  const priorities = new Priorities(world.schema.units, { seat: 0, tolerance: 10, isUniform: true });
  function next() {
    for (let left = 9; left > 0; left--) step(world);
    const selection = priorities.select(capture(world), uniformViewer(10), Infinity);
    const coded = slices.encode(baseline, selection, launches.slice(-5), {
      isFirst: true,
      fromSlot: 0,
      maxBytes: 9999,
    });
    priorities.recordSent(coded.slice, false);
    return coded;
  }
  slices.add(baseline, next().slice);
  const { tick } = world.match;
  fuzz(
    next().bytes,
    (bytes) => slices.decode(baseline, tick + 9, bytes),
    ({ slice, events }) => {
      const shown = new ReckonedRegister(world.schema.units);
      shown.apply(slice.tick, slice.updates);
      draw({ ...(slice.parts ?? baseline.parts), units: shown.at(slice.tick + 3) }, events);
    },
  );

  const match = new HeadlessMatch(world);
  const [liar, honest] = [0, 1].map((seat) => match.join(seat, { delayMs: 100 }).replica);
  match.run(45);
  const { snapshots } = honest.counts;
  fuzz(
    encode(TO_MASTER, { type: 'slicesApplied', stream: 0, number: 20, missing: [1, 4] }),
    (bytes) => decode(TO_MASTER, bytes),
    (message) => {
      liar.connection.send('unreliable', encode(TO_MASTER, message));
      match.tick();
    },
  );
  expect([honest.counts.snapshots > snapshots, honest.counts.resyncs]).toEqual([true, 0]);
});

test('the state in a stored match of version 1', () => {
  const { legacy } = JSON.parse(readFileSync('compatibility/fixtures/3200429/match-versus.json', 'utf8'));
  fuzz(new Uint8Array(Buffer.from(legacy, 'base64')), readV1State, (stored) =>
    restoreState(versus.world.declaration, stored),
  );
});

test('launches', () => {
  const { next, launches, draw } = battle;
  fuzz(
    encodeEvents(launchCodec(RULES), { ...next.result }, launches.slice(-40)),
    (bytes) => decodeEvents(launchCodec(RULES), { ...next.result }, bytes),
    (launched) => draw(next.result, launched),
  );
});

test('packets, and any frames within a valid one', () => {
  fuzz(
    writePacket(
      { sequence: 1, ack: null, frames: [{ channel: 1, number: 0, last: true, bytes: Uint8Array.of(1) }] },
      1,
    ),
    (bytes) => readPacket(bytes, 1),
  );
  const frame = fc.record({
    channel: fc.nat(3),
    number: fc.oneof(fc.nat(70), fc.nat(0xffff)),
    last: fc.boolean(),
    bytes: fc.uint8Array({ maxLength: 90 }),
  });
  const link = { receive: null, send() {} };
  const sizes = [];
  new Connection({
    link,
    now: () => 0,
    salt: 1,
    maxMessageBytes: 200,
    deliver: ({ length }) => sizes.push(length),
  });
  let sequence = 0;
  fc.assert(
    fc.property(
      fc.array(frame, { maxLength: 8 }),
      (frames) => void link.receive(writePacket({ sequence: sequence++, ack: null, frames }, 1)),
    ),
    RUNS,
  );
  expect([sizes.length > 10, sizes.every((size) => size <= 16 * 90)]).toEqual([true, true]);
});

test('socket frames always give one packet', () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        fc.json().map((json) => `2${json}`),
        fc.uint8Array(),
      ),
      (frame) => {
        const packets = [];
        new socketParser.Decoder().on('decoded', (packet) => packets.push(packet)).add(frame);
        expect(packets).toHaveLength(1);
      },
    ),
    RUNS,
  );
});
