import { bitLength, Malformed } from '../codec/bit-stream.ts';
import { SIGNED, type RangeCoder } from '../codec/range-coder.ts';

/** How one cell of a list is coded, where `was` is its value in the baseline (0 for a new occupant). */
export interface ColumnFormat {
  /** How many contexts it uses, from `context` on. */
  contexts: number;
  code(coder: RangeCoder, context: number, value: number, was: number, slot: number): number;
}

export function within(value: number, max: number): number {
  if (value < 0 || value > max) throw new Malformed('a value is out of range');
  return value;
}

/** An enumeration of `count` values. */
export function choice(count: number): ColumnFormat {
  const bits = bitLength(count - 1);
  return {
    contexts: 1 << bits,
    code: (coder, context, value) => within(coder.symbol(context, bits, value), count - 1),
  };
}

/** An integer up to `max`, coded as its difference from the baseline. */
export const upTo = (max: number): ColumnFormat => ({
  contexts: SIGNED,
  code: (coder, context, value, was) => within(was + coder.signed(context, value - was), max),
});
