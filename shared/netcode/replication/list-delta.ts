import type { RangeCoder } from '../codec/range-coder.ts';
import type { ColumnFormat } from './column-formats.ts';
import type { ListPart } from './schema.ts';

// The contexts of the list itself. Those of its columns follow.
const ANY_CHANGE = 0;
/** Six contexts, chosen by whether the slot is empty, idle or busy, and whether the slot two before it changed. */
const SLOT_CHANGES = 1;
const IS_REPLACED = 7;
const IS_ALIVE = 8;
const FIRST_COLUMN = 10;

interface PlacedColumn {
  format: ColumnFormat;
  /** Its index among the list's columns, and its first context. */
  index: number;
  context: number;
}

/** Delta-codes one list, slot by slot: removals, new occupants, and every changing column. It works on the list's `cells`. */
export class ListCodec {
  readonly contexts: number;
  /** Which slots have a new occupant, in the list that was last coded. */
  readonly isNew: Uint8Array;
  private readonly fixed: PlacedColumn[];
  private readonly changing: PlacedColumn[];
  private readonly busyColumn: number;
  private readonly slots: number;
  /** For each slot, a bit for each column that the writer must send. */
  private readonly dirty: Int32Array;

  constructor({ names, rows, teams, once, onChange, busyColumn }: ListPart) {
    let context = FIRST_COLUMN;
    const columns = [...once, ...onChange].map((format, index) => {
      const placed = { format, index: index + 1, context };
      // For each team: two contexts for whether it changed, and then the format's.
      context += teams * (2 + format.contexts);
      return placed;
    });
    this.contexts = context;
    this.fixed = columns.slice(0, once.length);
    this.changing = columns.slice(this.fixed.length);
    this.busyColumn = names.indexOf(busyColumn);
    this.slots = rows;
    this.dirty = new Int32Array(rows);
    this.isNew = new Uint8Array(rows);
  }

  /** Codes whether anything changes. If so, call `code` next. */
  codeAny(coder: RangeCoder, base: Uint16Array, source: Uint16Array): boolean {
    const { dirty, slots } = this;
    let any = false;
    const columns = coder.isWriter ? 1 + this.fixed.length + this.changing.length : 0;
    dirty.fill(0);
    this.isNew.fill(0);
    for (let column = 0, at = 0; column < columns; column++) {
      for (let slot = 0; slot < slots; slot++, at++) {
        if (source[at] === base[at]) continue;
        dirty[slot] |= 1 << column;
        any = true;
      }
    }
    return coder.flag(ANY_CHANGE, any);
  }

  /** Codes the changes, and applies them to `cells`, which starts as the baseline's. */
  code(coder: RangeCoder, cells: Uint16Array, source: Uint16Array): void {
    const { dirty, slots } = this;
    const busy = this.busyColumn * slots;
    for (let slot = 0, recent = 0; slot < slots; slot++) {
      const state = cells[slot] + (cells[busy + slot] === 0 ? 0 : 1);
      const changes = coder.bit(SLOT_CHANGES + state * 2 + ((recent >> 1) & 1), dirty[slot] === 0 ? 0 : 1);
      recent = ((recent << 1) | changes) & 3;
      if (changes === 1) this.codeSlot(coder, cells, source, slots, slot);
    }
  }

  private codeSlot(
    coder: RangeCoder,
    cells: Uint16Array,
    source: Uint16Array,
    slots: number,
    slot: number,
  ): void {
    const { isNew } = this;
    const occupantBits = (2 << this.fixed.length) - 1;
    const wasAlive = cells[slot] === 1;
    if (!wasAlive || coder.flag(IS_REPLACED, (this.dirty[slot] & occupantBits) !== 0)) {
      for (let at = slot; at < cells.length; at += slots) cells[at] = 0;
      isNew[slot] = cells[slot] = wasAlive ? coder.bit(IS_ALIVE, source[slot]) : 1;
      if (isNew[slot] === 0) return;
      for (const { format, index, context } of this.fixed) {
        // The team is the first fixed column, so it picks the contexts of all the others.
        const first = context + cells[slots + slot] * (2 + format.contexts);
        cells[index * slots + slot] = format.code(coder, first + 2, source[index * slots + slot], 0, slot);
      }
    }
    let changed = isNew[slot];
    for (const { format, index, context } of this.changing) {
      const at = index * slots + slot;
      const first = context + cells[slots + slot] * (2 + format.contexts);
      if (!coder.flag(first + changed, source[at] !== cells[at])) continue;
      cells[at] = format.code(coder, first + 2, source[at], cells[at], slot);
      changed = 1;
    }
  }
}
