import fc from 'fast-check';
import { expect, test } from 'vitest';
import { count, decode, encode, list, struct, text, uint } from './codec.ts';

test('a codec decodes what it encoded', () => {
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

test('the writer throws on a value that does not fit, instead of truncating it', () => {
  expect(() => encode(uint(4), 16)).toThrow(RangeError);
  expect(() => encode(uint(4), 1.5)).toThrow(RangeError);
  expect(() => encode(count(0), -1)).toThrow(RangeError);
});
