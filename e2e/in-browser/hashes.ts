import { MODE_NAMES, DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { randomPlayHashes } from '../../shared/testing/random-play.ts';

/** Bundled and run in each engine, which must all give the same numbers. */
export const hashes = (): number[][] =>
  MODE_NAMES.map((mode) =>
    randomPlayHashes({ ...DEFAULT_SETTINGS, mode, seed: 21, start: 'last' }, mode === 'battle' ? 3 : 12),
  );
