import type { Ruleset } from '../rules/ruleset.ts';
import { length } from '../rules/scale.ts';
import { cellAt, CELLS, cellX, cellZ, type Point, type Terrain } from './mesh.ts';
import { CLOSED, FlowField } from './flow-field.ts';
import { cellsUnder, type Sites } from './footprints.ts';

const FIELDS_KEPT = 32;
const SIGHT_STEP_METRES = 0.8;

/** The passable cells for one class of unit, and their cached flow fields. */
export class PathGrid {
  private readonly fields = new Map<number, FlowField>();
  private regions: Uint16Array | null = null;

  /** `goalsAt` expands a goal cell to all the cells that count as arriving: for a building, its whole footprint. */
  constructor(
    readonly penalties: Uint8Array,
    private readonly goalsAt: (cell: number) => number[],
  ) {}

  /** Changes the penalty of some cells, and forgets what was worked out from the old one. */
  set(cells: readonly number[], penalty: number): void {
    for (const cell of cells) this.penalties[cell] = penalty;
    this.fields.clear();
    this.regions = null;
  }

  flowField(goal: number): FlowField {
    let field = this.fields.get(goal);
    if (!field) {
      if (this.fields.size >= FIELDS_KEPT) this.fields.delete(this.fields.keys().next().value as number);
      this.fields.set(goal, (field = new FlowField(this.penalties, this.goalsAt(goal))));
    }
    return field;
  }

  isFreeAt(x: number, z: number): boolean {
    return this.penalties[cellAt(x, z)] === 0;
  }

  /** The first blocked cell on a straight line, or -1. */
  blockerOn(fromX: number, fromZ: number, toX: number, toZ: number): number {
    const steps = Math.ceil(length(toX - fromX, toZ - fromZ) / SIGHT_STEP_METRES);
    const dx = (toX - fromX) / steps;
    const dz = (toZ - fromZ) / steps;
    for (let step = 1; step <= steps; step++) {
      const cell = cellAt(fromX + dx * step, fromZ + dz * step);
      if (this.penalties[cell] !== 0) return cell;
    }
    return -1;
  }

  /**
   * The point itself if a unit can stand there, or else the middle of a nearest cell where one can.
   * With `from`, only ground that can be walked to from there counts.
   */
  nearestFree(x: number, z: number, from?: Point): Point {
    const region = from ? this.regionOf(cellAt(from.x, from.z)) : 0;
    const fits = (cell: number): boolean =>
      this.penalties[cell] === 0 && (!region || this.regionOf(cell) === region);
    const start = cellAt(x, z);
    if (fits(start)) return { x, z };
    const startCol = start % CELLS;
    const startRow = Math.floor(start / CELLS);
    let best = start;
    let bestMetres = Infinity;
    for (let ring = 1; ring < CELLS && ring * 2 - 1 < bestMetres; ring++) {
      for (let row = startRow - ring; row <= startRow + ring; row++) {
        const stride = Math.abs(row - startRow) === ring ? 1 : 2 * ring;
        for (let col = startCol - ring; col <= startCol + ring; col += stride) {
          const cell = row * CELLS + col;
          if (col < 0 || col >= CELLS || !fits(cell)) continue;
          const metres = length(cellX(cell) - x, cellZ(cell) - z);
          if (metres < bestMetres) [best, bestMetres] = [cell, metres];
        }
      }
    }
    return { x: cellX(best), z: cellZ(best) };
  }

  /** The middle of the nearest free cell that can be reached from a point through the `passable` cells alone, if any. */
  wayOut(x: number, z: number, passable: ReadonlySet<number>): Point | null {
    const metresTo = (cell: number): number => length(cellX(cell) - x, cellZ(cell) - z);
    const seen = new Set([cellAt(x, z)]);
    for (let frontier = [...seen]; frontier.length > 0;) {
      const beside = frontier.flatMap((cell) => [cell - 1, cell + 1, cell - CELLS, cell + CELLS]);
      const free = beside.filter((cell) => this.penalties[cell] === 0);
      if (free.length > 0) {
        const nearest = free.reduce((best, cell) => (metresTo(cell) < metresTo(best) ? cell : best));
        return { x: cellX(nearest), z: cellZ(nearest) };
      }
      frontier = beside.filter((cell) => passable.has(cell) && !seen.has(cell) && seen.add(cell));
    }
    return null;
  }

  /** The id of a cell's connected region, or 0 for a cell that is not free. */
  private regionOf(cell: number): number {
    if (this.regions) return this.regions[cell];
    const regions = (this.regions = new Uint16Array(CELLS * CELLS));
    for (let first = 0; first < regions.length; first++) {
      if (this.penalties[first] !== 0 || regions[first]) continue;
      const frontier = [first];
      for (let each = frontier.pop(); each !== undefined; each = frontier.pop()) {
        if (this.penalties[each] !== 0 || regions[each]) continue;
        regions[each] = first;
        frontier.push(each - 1, each + 1, each - CELLS, each + CELLS);
      }
    }
    return regions[cell];
  }
}

/** Each cell's penalty with nothing built. */
export const bareGroundOf = ({ open }: Terrain): Uint8Array => open.map((isOpen) => (isOpen ? 0 : CLOSED));

/** The grid in which each building puts its penalty on the open ground under it. */
export function pathGridWith(
  { rules, buildings, footprints }: { rules: Ruleset; buildings: Sites; footprints: Int16Array },
  bareGround: Uint8Array,
  penaltyOf: (slot: number) => number,
): PathGrid {
  const cellsOf = (slot: number): number[] =>
    cellsUnder(rules, buildings.kind[slot], buildings.x[slot], buildings.z[slot]);
  const penalties = bareGround.slice();
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot]) continue;
    for (const cell of cellsOf(slot)) if (bareGround[cell] === 0) penalties[cell] = penaltyOf(slot);
  }
  return new PathGrid(penalties, (cell) => (footprints[cell] < 0 ? [cell] : cellsOf(footprints[cell])));
}
