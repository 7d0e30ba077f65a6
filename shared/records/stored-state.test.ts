import { expect, test } from 'vitest';
import { saveCheckpoint } from '../master/checkpoint.ts';
import { decode } from '../netcode/codec/codec.ts';
import { u8 } from '../netcode/codec/columns.ts';
import { checkpointCodec } from '../netcode/migration/checkpoint.ts';
import { Scenario } from '../testing/scenario.ts';
import { restoreState, storeState } from './stored-state.ts';

const order = { tick: 2, input: { seat: 0, seenTick: 1, command: { type: 'stop', units: [0] } } };

function stored(log = [order]) {
  const { world } = new Scenario();
  return { world, state: storeState(world.declaration, { tick: 9, checkpoint: saveCheckpoint(world), log }) };
}

test('a stored state opens in a release that has added, dropped and moved columns', () => {
  const { world, state } = stored();
  const { match, tables } = world.declaration;
  const { faceX: _, health, ...kept } = tables.units.columns;
  const { recruits: __, ...keptTables } = tables;
  const later = {
    match: { fog: u8(1), ...match },
    tables: { ...keptTables, units: { ...tables.units, columns: { morale: u8(9), ...kept, health } } },
  };
  const { checkpoint, ...rest } = restoreState(later, state);
  const opened = decode(checkpointCodec(later), checkpoint);
  expect(rest).toEqual({ tick: 9, log: [order], edition: 2 });
  expect(opened.match).toEqual({ fog: 0, ...world.match });
  expect(opened.units).toMatchObject({
    health: world.units.health,
    x: world.units.x,
    morale: new Uint8Array(256),
  });
});

test('a damaged checkpoint gives no state, and an unknown command is left out', () => {
  const { world, state } = stored();
  expect(
    restoreState(world.declaration, { ...state, checkpoint: state.checkpoint.subarray(0, 99) }),
  ).toBeNull();
  const unknown = { ...order, input: { ...order.input, command: { type: 'dance' } } };
  expect(restoreState(world.declaration, stored([unknown, order]).state).log).toEqual([order]);
});

test('an order to half of the largest register is stored in under 2 kB, and comes back whole', () => {
  const units = Array.from({ length: 2048 }, (_, index) => 2 * index + 1);
  const large = { ...order, input: { ...order.input, command: { type: 'stop', units } } };
  const { world, state } = stored([large]);
  const text = JSON.stringify(state.log);
  expect(text.length).toBeLessThan(2000);
  expect(restoreState(world.declaration, { ...state, log: JSON.parse(text) }).log).toEqual([large]);
});
