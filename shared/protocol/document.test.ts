import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { setupOf, DEFAULT_SETTINGS } from '../modes/registry.ts';
import { encode } from '../netcode/codec/codec.ts';
import { Priorities } from '../netcode/replication/slices/priorities.ts';
import { emptySnapshot } from '../netcode/replication/snapshot.ts';
import { uniformViewer } from '../netcode/replication/viewer.ts';
import { writePacket } from '../netcode/transport/packet.ts';
import { COMMAND_ERRORS } from '../rules/command-errors.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { randomInputs } from '../testing/random-play.ts';
import { Scenario } from '../testing/scenario.ts';
import { INPUT } from './commands.ts';
import { emptyBaseline, emptyState, readDelta, readSlice, RUNS } from './document.testing.ts';
import { formatOf } from './format.ts';
import { TO_REPLICA } from './messages.ts';

const DOCUMENT = readFileSync('docs/protocol.md', 'utf8');

test.each(Object.keys(RUNS))(
  'a decoder written from the document follows a match of %s in whole snapshots',
  (mode) => {
    const { world } = new Scenario({ mode });
    const { deltas } = formatOf(world);
    let [sent, held] = [deltas.empty, emptyState(mode)];
    for (let count = 0; count < 150; count++) {
      for (let left = 1 + (count % 19); left > 0; left--) step(world, randomInputs(world));
      const { result, bytes } = deltas.encode(sent, capture(world));
      [sent, held] = [result, readDelta(held, result.tick, bytes)];
      expect(held.isValid).toBe(true);
      expect(Object.values(held.units).flat().join()).toBe(result.units.cells.join());
    }
  },
);

test.each(Object.keys(RUNS))(
  'the same in slices of %s, at every precision, with late acks and losses',
  (mode) => {
    const { world } = new Scenario({ mode });
    const { slices } = formatOf(world);
    const priorities = new Priorities(world.schema.units, { seat: 9, tolerance: 10, isUniform: false });
    const [sent, held, inFlight] = [slices.emptyBaseline(), emptyBaseline(mode), []];
    for (let count = 0; count < 150; count++) {
      for (let left = 1 + (count % 7); left > 0; left--) step(world, randomInputs(world));
      const selection = priorities.select(capture(world), uniformViewer(2 ** (count % 11)), Infinity);
      for (let fromSlot = 0, isFirst = true; isFirst || fromSlot < selection.end; isFirst = false) {
        const { slice, bytes, nextSlot } = slices.encode(sent, selection, [], {
          isFirst,
          fromSlot,
          maxBytes: 200,
        });
        const add = readSlice(held, slice.tick, bytes);
        expect(add).not.toBeNull();
        priorities.recordSent(slice, false);
        inFlight.push({ slice, add });
        fromSlot = nextSlot;
      }
      for (const { slice, add } of inFlight.splice(0, Math.max(0, inFlight.length - 3))) {
        if (count % 9 === 8) priorities.recordLost(slice);
        else add(slices.add(sent, slice));
      }
    }
    expect(held.rows.map(({ at }) => at[0])).toEqual([...sent.register.units.x]);
  },
);

test("the document's example packet matches the master's bytes, and decodes as described", () => {
  const { deltas } = formatOf(setupOf(DEFAULT_SETTINGS));
  const source = emptySnapshot(deltas.schema, 0);
  Object.entries({ alive: 1, generation: 1, health: 120, x: 120 * 256, z: 140 * 256 }).forEach(
    ([name, value]) => (source.units[name][0] = value),
  );
  const full = deltas.encode(deltas.empty, { ...source, tick: 6 });
  source.units.x[0] += 100;
  source.units.health[0] -= 14;
  const { bytes: delta } = deltas.encode(full.result, { ...source, tick: 9 });
  const bytes = encode(TO_REPLICA, {
    type: 'snapshot',
    tick: 9,
    baselineAge: 3,
    log: [],
    delta,
    events: new Uint8Array(0),
  });
  const ack = { newest: 4, earlier: 0xffffffff, heldMs: 20 };
  const packet = writePacket(
    { sequence: 5, ack, frames: [{ channel: 0, number: null, last: true, bytes }] },
    1,
  );

  const hexIn = (label) =>
    new RegExp(`\`\`\`${label}\\n([^\`]*)`)
      .exec(DOCUMENT)[1]
      .replace(/ {3}.*/g, '')
      .replace(/\s/g, '');
  const hex = (data) => Buffer.from(data).toString('hex');
  expect(['packet', 'baseline', 'delta'].map(hexIn)).toEqual([packet, full.bytes, delta].map(hex));
  const { units } = readDelta(readDelta(emptyState('coop'), 6, full.bytes), 9, delta);
  expect([units.x[0], units.z[0], units.health[0]]).toEqual([120 * 256 + 100, 140 * 256, 106]);
});

test('the document numbers commands and errors as the code does', () => {
  const rows = [
    ...DOCUMENT.slice(DOCUMENT.indexOf('| 0 move'), DOCUMENT.indexOf('Kinds are rows')).matchAll(
      /\| (\d+) (\w+) /g,
    ),
  ];
  const typeOf = (type) => encode(INPUT, { seat: 0, seenTick: 0, command: { type } })[2] & 63;
  // The last of them is numbered after all the rest, so none can be left out.
  expect([rows.length, Math.ceil(Math.log2(Object.keys(COMMAND_ERRORS).length))]).toEqual([
    typeOf('setPolicy') + 1,
    6,
  ]);
  expect(rows.map(([, , type]) => typeOf(type))).toEqual(rows.map(([, number]) => Number(number)));
});
