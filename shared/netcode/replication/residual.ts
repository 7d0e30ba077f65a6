import { NUMBER, type RangeCoder } from '../codec/range-coder.ts';
import { within } from './column-formats.ts';

/** How many contexts one class of residual uses. */
export const RESIDUAL = 5 * NUMBER;
const MAX_SIZE = 0x1ffff;

/** How far a unit is from its predicted position. */
export interface Residual {
  x: number;
  z: number;
}

/**
 * Codes two sizes, and then the sign of each that is not zero. A large size on one axis makes one on the other likely.
 * `out` receives what the reader gets.
 */
export function codeResidual(coder: RangeCoder, context: number, x: number, z: number, out: Residual): void {
  const sizeX = within(coder.number(context, Math.abs(x | 0)), MAX_SIZE);
  // Sums of comparisons, since the CPU could not predict branches on these.
  const scale = +(sizeX > 0) + +(sizeX > 1) + +(sizeX > 4);
  const sizeZ = within(coder.number(context + (1 + scale) * NUMBER, Math.abs(z | 0)), MAX_SIZE);
  const hasZ = +(sizeZ > 0);
  const signs = coder.raw(+(sizeX > 0) + hasZ, ((x >>> 31) << hasZ) | (z >>> 31));
  out.x = Math.imul(sizeX, 1 - 2 * (signs >> hasZ));
  out.z = Math.imul(sizeZ, 1 - 2 * (signs & hasZ));
}
