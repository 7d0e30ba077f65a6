/** Thrown when bytes are not a valid message. Decoders throw nothing else. */
export class Malformed extends Error {}

/** Returns the result of `read`, or null if it throws Malformed. */
export function unlessMalformed<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof Malformed) return null;
    throw error;
  }
}

/**
 * One function describes a format in both directions. A writer stores the value that it is given and
 * returns it; a reader ignores that value and returns the one that it reads. Bits go high to low.
 */
export interface BitStream {
  /** The number of bits written or read so far. */
  readonly position: number;
  /** An unsigned integer of `count` bits, 32 at most. */
  bits(value: number, count: number): number;
  /** `count` bytes, which need not be byte-aligned. */
  bytes(value: Uint8Array | undefined, count: number): Uint8Array;
  /** An Exp-Golomb code: small numbers are short. The lowest `order` bits are written uncoded. */
  golomb(value: number, order: number): number;
  /** Codes the next `marked` index at or after `from`, as a gap. Returns it, or `limit` if there is none. */
  nextMarked(from: number, limit: number, marked: (index: number) => boolean): number;
}

const MAX_GOLOMB_BITS = 31;
const GAP_ORDER = 1;

export const bitLength = (value: number): number => 32 - Math.clz32(value);

export class BitWriter implements BitStream {
  /** See `RangeCoder.latest`. */
  static latest: BitWriter | null = null;

  position = 0;
  private buffer = new Uint8Array(64);

  constructor() {
    BitWriter.latest = this;
  }

  bits(value: number, count: number): number {
    if (value >>> 0 !== value || bitLength(value) > count) {
      throw new RangeError(`${value} does not fit ${count} bits`);
    }
    this.reserve(count);
    for (let left = count; left > 0;) {
      const room = 8 - (this.position & 7);
      const taken = Math.min(room, left);
      left -= taken;
      this.buffer[this.position >> 3] |= ((value >>> left) & ((1 << taken) - 1)) << (room - taken);
      this.position += taken;
    }
    return value;
  }

  bytes(value: Uint8Array, count: number): Uint8Array {
    this.reserve(8 * count + 8);
    const { buffer, position } = this;
    for (let index = 0, at = position >> 3; index < count; index++) {
      buffer[at++] |= value[index] >> (position & 7);
      buffer[at] = value[index] << (8 - (position & 7));
    }
    this.position += 8 * count;
    return value;
  }

  golomb(value: number, order: number): number {
    const shifted = value + (1 << order);
    const size = bitLength(shifted);
    if (value < 0 || shifted > 0x7fffffff) throw new RangeError(`${value} has no Exp-Golomb code`);
    this.bits(0, size - 1 - order);
    this.bits(shifted, size);
    return value;
  }

  nextMarked(from: number, limit: number, marked: (index: number) => boolean): number {
    let index = from;
    while (index < limit && !marked(index)) index++;
    this.golomb(index < limit ? index - from + 1 : 0, GAP_ORDER);
    return index;
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, (this.position + 7) >> 3);
  }

  private reserve(bits: number): void {
    if (this.position + bits <= this.buffer.length * 8) return;
    const grown = new Uint8Array((this.position + bits) >> 2);
    grown.set(this.buffer);
    this.buffer = grown;
  }
}

export class BitReader implements BitStream {
  /** See `RangeCoder.latest`. */
  static latest: BitReader | null = null;

  position = 0;

  constructor(private readonly buffer: Uint8Array) {
    BitReader.latest = this;
  }

  bits(_value: number, count: number): number {
    if (this.position + count > this.buffer.length * 8) throw new Malformed('the message ends early');
    let value = 0;
    for (let left = count; left > 0;) {
      const room = 8 - (this.position & 7);
      const taken = Math.min(room, left);
      left -= taken;
      value = (value << taken) | ((this.buffer[this.position >> 3] >> (room - taken)) & ((1 << taken) - 1));
      this.position += taken;
    }
    return value >>> 0;
  }

  bytes(_value: Uint8Array | undefined, count: number): Uint8Array {
    const { buffer, position } = this;
    if (position + 8 * count > buffer.length * 8) throw new Malformed('the message ends early');
    const value = new Uint8Array(count);
    for (let index = 0, at = position >> 3; index < count; index++, at++)
      value[index] = ((buffer[at] << 8) | (position & 7 ? buffer[at + 1] : 0)) >> (8 - (position & 7));
    this.position += 8 * count;
    return value;
  }

  golomb(_value: number, order: number): number {
    let rest = order;
    while (this.bits(0, 1) === 0) {
      if (++rest >= MAX_GOLOMB_BITS) throw new Malformed('a number is too long');
    }
    return ((1 << rest) | this.bits(0, rest)) - (1 << order);
  }

  nextMarked(from: number, limit: number): number {
    const gap = this.golomb(0, GAP_ORDER);
    if (from + gap > limit) throw new Malformed('an index is out of range');
    return gap === 0 ? limit : from + gap - 1;
  }

  /** Throws if whole bytes are left unread. */
  finish(): void {
    if (this.buffer.length * 8 - this.position >= 8) throw new Malformed('the message has trailing bytes');
  }
}
