import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initialProbabilities, RangeCoder } from './range-coder.ts';

test('the range coder decodes any sequence of bits, raw values and numbers', () => {
  const step = fc.oneof(
    fc.tuple(fc.constant('bit'), fc.nat(3), fc.constantFrom(0, 1, 1, 1, 1, 1, 1)),
    fc.tuple(fc.constant('raw'), fc.constant(16), fc.constantFrom(0, 0xffff, 0x8000, 1234)),
    fc.tuple(fc.constant('signed'), fc.constant(4), fc.integer({ min: -(2 ** 30), max: 2 ** 30 })),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 400, size: 'max' }), (steps) => {
      const writer = new RangeCoder(null, initialProbabilities(32));
      for (const [how, first, value] of steps) writer[how](first, value);
      const reader = new RangeCoder(writer.finish(), initialProbabilities(32));
      expect(steps.map(([how, first]) => reader[how](first, 0))).toEqual(steps.map(([, , value]) => value));
    }),
    { seed: 1, numRuns: 300 },
  );
});
