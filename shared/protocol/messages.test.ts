import { expect, test } from 'vitest';
import { decode, encode } from '../netcode/codec/codec.ts';
import { TO_MASTER } from './messages.ts';

test('a message that is truncated or has trailing bytes is rejected', () => {
  const bytes = encode(TO_MASTER, { type: 'chat', text: 'Och' });
  expect(decode(TO_MASTER, bytes.subarray(0, -1))).toBeNull();
  expect(decode(TO_MASTER, Uint8Array.of(...bytes, 0))).toBeNull();
});

test('a move order for 21 units is 16 bytes at most, and names any units of the largest register', () => {
  const move = (units) => ({
    type: 'command',
    number: 255,
    seenTick: 18_000,
    command: { type: 'move', units, queue: false, x: 1, z: 2 },
  });
  expect(
    encode(TO_MASTER, move(Array.from({ length: 21 }, (_, index) => 40 + 2 * index))).length,
  ).toBeLessThanOrEqual(16);
  expect(decode(TO_MASTER, encode(TO_MASTER, move([4095, 0, 7, 7])))).toEqual(move([0, 7, 4095]));
});
