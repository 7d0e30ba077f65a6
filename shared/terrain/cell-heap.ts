const CELL_BITS = 14;

export const cellIn = (entry: number): number => entry & ((1 << CELL_BITS) - 1);
export const costIn = (entry: number): number => entry >> CELL_BITS;

/** A binary heap of map cells by 16-bit cost. An entry is one integer, with the cost above the cell. */
export class CellHeap {
  private readonly entries: number[] = [];

  /** Infinity if it is empty. */
  get lowestCost(): number {
    return this.entries.length > 0 ? costIn(this.entries[0]) : Infinity;
  }

  push(cell: number, cost: number): void {
    const { entries } = this;
    const entry = (cost << CELL_BITS) | cell;
    let at = entries.length;
    for (; at > 0 && entries[(at - 1) >> 1] > entry; at = (at - 1) >> 1) entries[at] = entries[(at - 1) >> 1];
    entries[at] = entry;
  }

  /** Removes the entry of the lowest cost. There must be one. */
  pop(): number {
    const { entries } = this;
    const first = entries[0];
    const last = entries.pop() as number;
    const size = entries.length;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && entries[child + 1] < entries[child]) child++;
      if (entries[child] >= last) break;
      entries[at] = entries[child];
    }
    if (size > 0) entries[at] = last;
    return first;
  }
}
