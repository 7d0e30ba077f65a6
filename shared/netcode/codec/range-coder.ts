import { bitLength, Malformed } from './bit-stream.ts';

/** The range is shifted up by a byte whenever it falls below this, so it always fits V8's small integers. */
const MIN_RANGE = 1 << 21;
const INITIAL_RANGE = 1 << 24;
/** Each coded bit moves its context's probability 1 / 2^LEARNING_SHIFT of the way towards that bit. */
const LEARNING_SHIFT = 5;
const ROUND_UP = (1 << LEARNING_SHIFT) - 1;
const RAW_BITS_AT_ONCE = 8;
const MAX_NUMBER_BITS = 30;

/** The number of contexts that `number` and `signed` each use. */
export const NUMBER = 14;
export const SIGNED = NUMBER + 1;

/** For each context, the probability that its next bit is 0, out of 65,536. */
export const initialProbabilities = (contexts: number): Uint16Array => new Uint16Array(contexts).fill(0x8000);

/**
 * An adaptive binary range coder. A bit that its context predicts well costs a small fraction of a bit. As with a
 * BitStream, one function describes a format in both directions: a writer stores the value that it is given and returns
 * it, and a reader ignores that value and returns the one that it reads.
 */
export class RangeCoder {
  /** Never read. When a garbage collection finds no coder alive, V8 drops their hidden class and recompiles the whole codec. */
  static latest: RangeCoder | null = null;

  /** The offset added to every context, so that each part of a message can number its contexts from 0. */
  firstContext = 0;
  readonly isWriter: boolean;
  private range = INITIAL_RANGE;
  /**
   * Writer: the amount added to the lower bound since the last output byte. Reader: the input's offset within the
   * range.
   */
  private low = 0;
  private at = 3;
  /** The writer's output, as base-256 digits whose carries are not yet propagated. */
  private readonly digits = [0, 0];

  /**
   * Reads `input`, or writes if that is null. A reader treats bytes past the end as zeros, so a writer omits trailing
   * zeros. Coding updates `probabilities` in place.
   */
  constructor(
    private readonly input: Uint8Array | null,
    readonly probabilities: Uint16Array,
  ) {
    RangeCoder.latest = this;
    this.isWriter = input === null;
    if (input) this.low = (this.byteAt(0) << 16) | (this.byteAt(1) << 8) | this.byteAt(2);
  }

  /** The approximate number of bits written or read so far. */
  get position(): number {
    return this.at * 8 - bitLength(this.range);
  }

  /**
   * The part of the range below `bound` stands for 0, and the rest for 1. It uses a mask, since the CPU could not
   * predict a branch here.
   */
  bit(context: number, value: number): number {
    const { probabilities, range, low } = this;
    const at = (this.firstContext + context) | 0;
    const probability = probabilities[at];
    const bound = Math.imul(range >> 12, (probability >> 4) | 1);
    const mask = this.isWriter ? -value | 0 : (bound - 1 - low) >> 31;
    this.low = this.isWriter ? low + (bound & mask) : low - (bound & mask);
    this.range = bound + ((range - 2 * bound) & mask);
    probabilities[at] =
      probability + (((0xffff & ~mask) - probability + (mask & ROUND_UP)) >> LEARNING_SHIFT);
    if (this.range < MIN_RANGE) this.renormalise();
    return mask & 1;
  }

  flag(context: number, value: boolean): boolean {
    return this.bit(context, +value) === 1;
  }

  /** Bits with no probability model, from high to low. */
  raw(bits: number, value: number): number {
    let result = 0;
    for (let left = bits; left > 0;) {
      const taken = left < RAW_BITS_AT_ONCE ? left : RAW_BITS_AT_ONCE;
      left -= taken;
      const max = (1 << taken) - 1;
      const share = (this.range >>= taken);
      const part = this.isWriter ? (value >> left) & max : Math.min(max, (this.low / share) | 0);
      this.low += Math.imul(this.isWriter ? part : -part, share);
      result = (result << taken) | part;
      if (share < MIN_RANGE) this.renormalise();
    }
    return result;
  }

  /** One of 2^bits values, each with a probability of its own. It uses 2^bits contexts. */
  symbol(context: number, bits: number, value: number): number {
    let node = 1;
    for (let left = bits - 1; left >= 0; left--)
      node = (node << 1) | this.bit(context + node, (value >>> left) & 1);
    return node - (1 << bits);
  }

  /** A non-negative integer: the length of `value + 1` in unary, then its second bit, and then the rest raw. */
  number(context: number, value: number): number {
    const bits = this.unary(context, 31 - Math.clz32(value + 1));
    if (bits === 0) return 0;
    const second = this.bit(context + 9 + (bits < 4 ? bits : 4), ((value + 1) >>> (bits - 1)) & 1);
    if (bits === 1) return 1 + second;
    return (((2 | second) << (bits - 1)) | this.raw(bits - 1, value + 1)) - 1;
  }

  signed(context: number, value: number): number {
    const size = this.number(context, Math.abs(value));
    return size !== 0 && this.flag(context + NUMBER, value < 0) ? -size : size;
  }

  /** Returns the shortest byte string that lies within the writer's final range. */
  finish(): Uint8Array {
    const { digits } = this;
    const count = digits.push(this.low + 0xffff) - 1;
    for (let index = count; index > 0; index--) digits[index - 1] += digits[index] >>> 8;
    // The lower bound was rounded up, so that its last two bytes can be omitted.
    let end = count - 1;
    while (end > 0 && (digits[end - 1] & 0xff) === 0) end--;
    const bytes = new Uint8Array(end);
    for (let index = 0; index < end; index++) bytes[index] = digits[index];
    return bytes;
  }

  /** The same as a `bit` of 1 so many times and then one of 0. It is the hottest loop, so its state is in locals. */
  private unary(context: number, count: number): number {
    const { probabilities, isWriter } = this;
    const first = (this.firstContext + context) | 0;
    let { range, low } = this;
    for (let ones = 0; ones <= MAX_NUMBER_BITS; ones++) {
      const at = first + (ones < 9 ? ones : 9);
      const probability = probabilities[at];
      const bound = Math.imul(range >> 12, (probability >> 4) | 1);
      if (isWriter ? ones === count : low < bound) {
        probabilities[at] = probability + ((0xffff - probability) >> LEARNING_SHIFT);
        this.narrow(bound, low);
        return ones;
      }
      probabilities[at] = probability - (probability >> LEARNING_SHIFT);
      low = (isWriter ? low + bound : low - bound) | 0;
      range = (range - bound) | 0;
      if (range >= MIN_RANGE) continue;
      this.narrow(range, low);
      ({ range, low } = this);
    }
    throw new Malformed('a number is too long');
  }

  private narrow(range: number, low: number): void {
    this.range = range;
    this.low = low;
    if (range < MIN_RANGE) this.renormalise();
  }

  private renormalise(): void {
    for (; this.range < MIN_RANGE; this.at++) {
      this.range <<= 8;
      if (this.isWriter) this.digits.push(this.low);
      this.low = this.isWriter ? 0 : (this.low << 8) | this.byteAt(this.at);
    }
  }

  private byteAt(index: number): number {
    return this.input !== null && index < this.input.length ? this.input[index] : 0;
  }
}
