import { MODE_NAMES } from '../../shared/rules/modes.ts';
import { waywardHashes } from '../../shared/sim/wayward.ts';

/** Bundled and run in each engine, which must all give the same numbers. */
export const hashes = (): number[][] =>
  MODE_NAMES.map((mode) => waywardHashes({ mode, seed: 21, rate: 10 }, mode === 'battle' ? 3 : 12));
