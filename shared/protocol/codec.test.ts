import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scene } from '../sim/scene.ts';
import { capture } from '../master/capture.ts';
import { readPacket } from '../net/packet.ts';
import { count, decode, encode, int, list, struct, text, uint } from './codec.ts';
import { decodeDifference, encodeDifference } from './difference.ts';
import { LEGACY } from './legacy.ts';
import { TO_MASTER, TO_REPLICA } from './messages.ts';

test('one declaration reads back what it wrote', () => {
  const codec = struct({ a: uint(32), b: int(12), c: list(count(2), 50), d: text(40) });
  const values = fc.record({
    a: fc.integer({ min: 0, max: 0xffffffff }),
    b: fc.integer({ min: -2048, max: 2047 }),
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

test('any bytes give a value or a refusal, and never an exception', () => {
  const { result: baseline, bytes: real } = encodeDifference(
    null,
    capture(new Scene({ mode: 'battle' }).world),
  );
  const damaged = fc
    .tuple(fc.nat(real.length - 1), fc.nat(255))
    .map(([index, byte]) => real.with(index, byte));
  let refused = 0;
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array({ maxLength: 200, size: 'max' }), damaged), (bytes) => {
      const answers = [
        ...[TO_MASTER, TO_REPLICA, LEGACY].map((codec) => decode(codec, bytes)),
        ...[null, baseline].map((base) => decodeDifference(base, 9, bytes)),
        readPacket(bytes, 1),
      ];
      refused += answers.filter((answer) => answer === null).length;
    }),
    { seed: 2, numRuns: 2000 },
  );
  expect(refused).toBeGreaterThan(9000);
});
