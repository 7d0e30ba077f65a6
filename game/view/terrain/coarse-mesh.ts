import { CELL_METRES, CELLS } from '../../../shared/terrain/mesh.ts';
import type { Relief } from './relief.ts';

/** How far the land may lie from what stands for it. */
export const COARSE_METRES = 0.9;
/** It is used from so far off that this is a few pixels at most. */
export const COARSE_METRES_PER_PIXEL = 0.28;
/** Round the middle of a block of four cells, as its faces wind: a corner, the middle of a side, and so on. */
// prettier-ignore
const RIM = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];

/** Whether two triangles would do for the block around this vertex. Beyond the map, none would. */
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
 * Fewer triangles over the same vertices of a square patch, for a software renderer that is far off. Even ground
 * loses the middle of a side only where its neighbour does too, so there is no crack.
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
