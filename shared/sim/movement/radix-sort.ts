/** After the sorted keys, so that a scan for a larger key needs no bounds check. */
const SENTINEL = 1 << 30;

/** A stable sort of 16-bit values by 16-bit keys, which allocates nothing. */
export class RadixSort {
  count = 0;
  readonly keys: Int32Array;
  readonly values: Uint16Array;
  /** Each entry is its key and then its value. */
  private readonly entries: Int32Array;
  private readonly byLowByte: Int32Array;
  /** The histogram of the keys' low bytes, and then that of their high bytes. */
  private readonly starts = new Int32Array(512);

  constructor(capacity: number) {
    this.keys = new Int32Array(capacity + 1);
    this.values = new Uint16Array(capacity);
    this.entries = new Int32Array(capacity);
    this.byLowByte = new Int32Array(capacity);
  }

  clear(): void {
    this.count = 0;
    this.starts.fill(0);
  }

  add(key: number, value: number): void {
    this.entries[this.count++] = (key << 16) | value;
    this.starts[key & 0xff]++;
    this.starts[256 + ((key >> 8) & 0xff)]++;
  }

  sort(): void {
    const { count, keys, values, entries, byLowByte, starts } = this;
    for (let byte = 0, low = 0, high = 0; byte < 256; byte++) {
      starts[byte] = low += starts[byte];
      starts[256 + byte] = high += starts[256 + byte];
    }
    for (let index = count - 1; index >= 0; index--)
      byLowByte[--starts[(entries[index] >> 16) & 0xff]] = entries[index];
    for (let index = count - 1; index >= 0; index--) {
      const entry = byLowByte[index];
      const to = --starts[256 + (entry >>> 24)];
      keys[to] = entry >>> 16;
      values[to] = entry;
    }
    keys[count] = SENTINEL;
  }
}
