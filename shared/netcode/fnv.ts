/** The starting value of a 32-bit FNV-1a hash. */
export const FNV_OFFSET = 0x811c9dc5 | 0;

/** Adds one byte or word to an FNV-1a hash. */
export const fnvMix = (hash: number, word: number): number => Math.imul(hash ^ word, 0x01000193);

/** Folds a 32-bit hash into 16 bits. */
export const fold16 = (hash: number): number => (hash ^ (hash >>> 16)) & 0xffff;
