import fc from 'fast-check';
import { expect, test } from 'vitest';
import { count, decode, encode, list, struct, text, uint } from './codec.ts';
import { TO_MASTER } from '../../protocol/messages.ts';

test('one declaration reads back what it wrote', () => {
  const codec = struct({ a: uint(32), c: list(count(2), 50), d: text(40) });
  const values = fc.record({
    a: fc.integer({ min: 0, max: 0xffffffff }),
    c: fc.array(fc.nat(1 << 29)),
    d: fc.string({ unit: 'binary', maxLength: 20 }),
  });
  fc.assert(
    fc.property(values, (value) => void expect(decode(codec, encode(codec, value))).toEqual(value)),
    { seed: 1 },
  );
});

test('a value that does not fit is an error at the writer, never another value at the reader', () => {
  expect(() => encode(uint(4), 16)).toThrow(RangeError);
  expect(() => encode(uint(4), 1.5)).toThrow(RangeError);
  expect(() => encode(count(0), -1)).toThrow(RangeError);
});

test('a message that is cut short or runs on is refused', () => {
  const bytes = encode(TO_MASTER, { type: 'chat', text: 'Och' });
  expect(decode(TO_MASTER, bytes.subarray(0, -1))).toBeNull();
  expect(decode(TO_MASTER, Uint8Array.of(...bytes, 0))).toBeNull();
});

test('a move order for 21 units is 16 bytes at most, and names any units of the largest register', () => {
  const move = (units) => ({
    type: 'command',
    seenTick: 18_000,
    command: { type: 'move', units, queue: false, x: 1, z: 2 },
  });
  expect(
    encode(TO_MASTER, move(Array.from({ length: 21 }, (_, index) => 40 + 2 * index))).length,
  ).toBeLessThanOrEqual(16);
  expect(decode(TO_MASTER, encode(TO_MASTER, move([4095, 0, 7, 7])))).toEqual(move([0, 7, 4095]));
});
