import { CELLS } from './mesh.ts';

/** The four of a cell's eight neighbours that come before it. */
const EARLIER = [-1, -CELLS - 1, -CELLS, -CELLS + 1];

/** The cells around a square of cells, in order, from a corner. `cells` runs from its first corner to its last. */
function ringAround(cells: readonly number[]): number[] {
  const steps = Math.sqrt(cells.length) + 1;
  let cell = cells[0] - CELLS - 1;
  return [1, CELLS, -1, -CELLS].flatMap((step) => Array.from({ length: steps }, () => (cell += step) - step));
}

/**
 * The blocked cells, in groups that touch at a side or a corner (union-find). A new building cuts the free ground in
 * two exactly when it touches one group in two separate places, so that needs no search. The map's edge is blocked.
 */
export class Barriers {
  /** Made when first needed: most buildings touch nothing. */
  private parents: Uint16Array | null = null;

  /** It takes `free` over, and changes it. */
  constructor(private readonly free: Uint8Array) {}

  wouldDisconnect(cells: readonly number[]): boolean {
    const ring = ringAround(cells);
    const isBlocked = (index: number): boolean => !this.free[ring.at(index % ring.length) as number];
    // A free corner between two blocked cells does not border the building, and those two touch each other.
    const separates = (index: number): boolean =>
      !isBlocked(index) &&
      (index % (ring.length / 4) !== 0 || !isBlocked(index - 1) || !isBlocked(index + 1));
    const contacts = ring.filter((_, index) => isBlocked(index) && separates(index - 1));
    return contacts.length > 1 && new Set(contacts.map((cell) => this.groupOf(cell))).size < contacts.length;
  }

  block(cells: readonly number[]): void {
    for (const cell of cells) {
      this.free[cell] = 0;
      if (this.parents)
        for (const step of EARLIER) for (const sign of [1, -1]) this.join(cell, cell + sign * step);
    }
  }

  private groupOf(cell: number): number {
    const parents = this.parents ?? this.findGroups();
    while (parents[cell] !== cell) {
      parents[cell] = parents[parents[cell]];
      cell = parents[cell];
    }
    return cell;
  }

  private findGroups(): Uint16Array {
    const parents = (this.parents = new Uint16Array(this.free.length));
    for (let cell = 0; cell < parents.length; cell++) {
      parents[cell] = cell;
      if (!this.free[cell]) for (const step of EARLIER) this.join(cell, cell + step);
    }
    return parents;
  }

  private join(cell: number, other: number): void {
    if (this.free[other] === 0) (this.parents as Uint16Array)[this.groupOf(cell)] = this.groupOf(other);
  }
}
