import fc from 'fast-check';
import { expect, test } from 'vitest';
import { count, decode, encode, list, runLengthSet, struct, text, uint } from './codec.ts';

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

test('a run-length set decodes any members, sorted, and evenly spaced ones take a few bytes', () => {
  const codec = runLengthSet(500);
  const spaced = (first, step, length) => Array.from({ length }, (_, index) => first + step * index);
  const runs = fc.array(fc.tuple(fc.nat(199), fc.nat(3), fc.nat(100)), { maxLength: 6 });
  fc.assert(
    fc.property(runs, fc.array(fc.nat(499)), (lines, strays) => {
      const members = [...strays, ...lines.flatMap((line) => spaced(...line))];
      expect(decode(codec, encode(codec, members))).toEqual([...new Set(members)].sort((a, b) => a - b));
    }),
  );
  expect(encode(codec, spaced(40, 2, 21))).toHaveLength(4);
  expect(decode(runLengthSet(80), encode(codec, spaced(40, 2, 21)))).toBeNull();
});
