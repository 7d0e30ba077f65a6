/** Maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ..., so that a small number of either sign has few bits. */
export const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1);

/** A cursor that writes or reads variable-length integers. In each byte, the top bit says that another follows. */
export class VarintStream {
  /** The second number of the last `readPair`, kept here so that reading allocates nothing. */
  second = 0;

  constructor(
    readonly bytes: Uint8Array,
    public offset = 0,
  ) {}

  /** LEB128. */
  write(value: number): void {
    for (; value > 0x7f; value >>>= 7) this.bytes[this.offset++] = 0x80 | (value & 0x7f);
    this.bytes[this.offset++] = value;
  }

  read(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = this.bytes[this.offset++];
      value |= (byte & 0x7f) << shift;
    }
    return value;
  }

  /** Two numbers in one varint, so that a small pair takes one byte. The bytes give them 4 and 3 bits, then 3 and 4, in turn. */
  writePair(first: number, second: number): void {
    for (let bits = 4, hasMore = true; hasMore; bits = 7 - bits) {
      const low = (first & ((1 << bits) - 1)) | ((second << bits) & 0x7f);
      first >>>= bits;
      second >>>= 7 - bits;
      hasMore = (first | second) !== 0;
      this.bytes[this.offset++] = hasMore ? 0x80 | low : low;
    }
  }

  /** Returns the first number, and leaves the other in `second`. */
  readPair(): number {
    let first = 0;
    this.second = 0;
    for (let bits = 4, firstShift = 0, secondShift = 0, byte = 0x80; byte > 0x7f; bits = 7 - bits) {
      byte = this.bytes[this.offset++];
      first |= (byte & ((1 << bits) - 1)) << firstShift;
      this.second |= ((byte & 0x7f) >> bits) << secondShift;
      firstShift += bits;
      secondShift += 7 - bits;
    }
    return first;
  }
}
