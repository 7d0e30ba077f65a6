import fc from 'fast-check';
import { expect, test } from 'vitest';
import { initialProbabilities, RangeCoder } from '../codec/range-coder.ts';
import { codeResidual, RESIDUAL } from './residual.ts';

const steps = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -0x1ffff, max: 0x1ffff }));

test('residuals decode exactly, whatever their sizes and signs', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ x: steps, z: steps })), (residuals) => {
      function code(coder, { x, z }) {
        const out = {};
        codeResidual(coder, 0, x, z, out);
        return out;
      }
      const writer = new RangeCoder(null, initialProbabilities(RESIDUAL));
      expect(residuals.map((each) => code(writer, each))).toEqual(residuals);
      const reader = new RangeCoder(writer.finish(), initialProbabilities(RESIDUAL));
      expect(residuals.map(() => code(reader, { x: 0, z: 0 }))).toEqual(residuals);
    }),
    { seed: 1 },
  );
});
