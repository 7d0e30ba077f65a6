import { expect, test } from 'vitest';
import { initialProbabilities, RangeCoder } from '../codec/range-coder.ts';
import { codeResidual, RESIDUAL } from './residual.ts';

test('a residual is exact at tolerance 0, and within 4 cm of the unrounded position at tolerance 1', () => {
  const residual = {};
  const steps = [...Array(81).keys()].map((each) => each - 40);
  const residuals = [...steps.flatMap((dx) => steps.map((dz) => [dx, dz])), [65_535, -65_535]];
  for (const [tolerance, max] of [
    [0, 0],
    [1, 0.04 * 256 - Math.SQRT1_2],
  ]) {
    const code = (coder) =>
      residuals.map(
        ([dx, dz]) =>
          codeResidual(coder, 0, tolerance, dx * coder.isWriter, dz * coder.isWriter, residual) ?? [
            residual.x,
            residual.z,
          ],
      );
    const writer = new RangeCoder(null, initialProbabilities(RESIDUAL));
    const written = code(writer);
    expect(code(new RangeCoder(writer.finish(), initialProbabilities(RESIDUAL)))).toEqual(written);
    expect(
      Math.max(
        ...written.map(([x, z], index) => Math.hypot(x - residuals[index][0], z - residuals[index][1])),
      ),
    ).toBeLessThanOrEqual(max);
  }
});
