import type { Trace } from '../../harness/battle.ts';

/** `exact` is to the step of 3.9 mm. `coarse` is within 4 cm, as a Great Battle is sent. */
export type Precision = 'exact' | 'coarse';

/** 4 cm, in whole steps. */
export const TOLERANCE_STEPS = 10;

/** The side of a peer's quantisation cell, in steps. 14 is the largest whose corners are within the tolerance. */
export const CELL_STEPS: Record<Precision, number> = { exact: 1, coarse: 14 };

/** What every codec carries besides positions, when it is timed. */
export const COLUMNS = [
  'alive',
  'team',
  'seat',
  'generation',
  'kind',
  'health',
  'target',
  'activity',
] as const;
export type Column = (typeof COLUMNS)[number];

export interface Codec {
  /** Encodes the trace's snapshot at `index` against the one before, and decodes it. Returns the bits of its positions. */
  transmit(index: number): number;
  /** What the decoder now holds for a slot. `x` and `z` are in steps. */
  read(column: Column | 'x' | 'z', slot: number): number;
}

/** `columns` is empty to measure positions alone. A codec may carry more than it is asked to. */
export type CodecFactory = (trace: Trace, precision: Precision, columns: readonly Column[]) => Codec;
