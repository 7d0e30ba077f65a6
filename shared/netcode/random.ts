/** Scrambles 32 bits into 32 others (the finaliser of MurmurHash3). */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Element `index` of the pseudorandom sequence for `seed`, in [0, 1). */
export const randomAt = (seed: number, index: number): number =>
  scramble(scramble(seed) + Math.imul(index, 0x9e3779b9)) / 0x1_0000_0000;

export function seededRandom(seed: number): () => number {
  let index = 0;
  return () => randomAt(seed, index++);
}
