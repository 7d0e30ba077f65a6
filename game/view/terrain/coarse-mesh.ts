import { CELL_METRES, CELLS } from '../../../shared/terrain/mesh.ts';
import type { Relief } from './relief.ts';

/** The largest height error that the coarse mesh may have. */
export const COARSE_METRES = 0.9;
/** The coarse mesh is used beyond this zoom, where its error is a few pixels at most. */
export const COARSE_METRES_PER_PIXEL = 0.28;
/** The vertices around the centre of a block of four cells, in winding order: corners alternate with midpoints. */
// prettier-ignore
const RIM = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];

/** Whether the block around this vertex is flat enough for two triangles. False outside the map. */
function isEven(relief: Relief, column: number, row: number): boolean {
  if (Math.min(column, row) < 0 || Math.max(column, row) > CELLS) return false;
  const heightAt = ([dx, dz]: number[]): number =>
    relief.heightAt((column + dx) * CELL_METRES, (row + dz) * CELL_METRES);
  const rim = RIM.map(heightAt);
  const bulges = [1, 3, 5, 7].map((at) => rim[at] - (rim[at - 1] + rim[(at + 1) % 8]) / 2);
  return [...bulges, heightAt([0, 0]) - (rim[2] + rim[6]) / 2].every(
    (each) => Math.abs(each) < COARSE_METRES,
  );
}

/**
 * An index with fewer triangles over the same vertices of a square patch, for distant views on a software
 * renderer. A flat block drops an edge's midpoint only if its neighbour does too, so there are no cracks.
 */
export function coarseIndex(relief: Relief, left: number, top: number, cells: number): number[] {
  const index: number[] = [];
  for (let row = 1; row < cells; row += 2) {
    for (let column = 1; column < cells; column += 2) {
      const vertex = ([dx, dz]: number[]): number => (row + dz) * (cells + 1) + column + dx;
      const isEvenAt = ([dx, dz]: number[]): boolean =>
        isEven(relief, left + column + 2 * dx, top + row + 2 * dz);
      const isLevel = isEvenAt([0, 0]);
      const rim = RIM.filter((step, at) => at % 2 === 0 || !isLevel || !isEvenAt(step)).map(vertex);
      if (rim.length === 4) index.push(rim[0], rim[1], rim[3], rim[3], rim[1], rim[2]);
      else index.push(...rim.flatMap((each, at) => [vertex([0, 0]), each, rim[(at + 1) % rim.length]]));
    }
  }
  return index;
}
