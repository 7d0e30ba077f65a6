import { clamp } from '../netcode/clamp.ts';
import { MAP_METRES, toSteps } from '../rules/scale.ts';

/**
 * The one mesh that the simulation walks on, the replica casts rays at and the view draws:
 * a square grid of heights, each cell cut into two triangles from (x + 1, z) to (x, z + 1).
 */
export const CELL_METRES = 2;
export const CELLS = MAP_METRES / CELL_METRES;
export const VERTICES = CELLS + 1;
export const WATER_LEVEL = 0;

export interface Point {
  x: number;
  z: number;
}

export interface OatField extends Point {
  /** Money for each harvest. The fields that lie farther out are the richer. */
  yield: number;
}

/** A stretch of valley floor. It is `metres` wide to each side of the line. */
export interface Bend extends Point {
  metres: number;
}

/** A glade of `metres` in radius, guarded by monsters. */
export interface Camp extends Point {
  metres: number;
  /** Its name in the mode's table of camps. */
  kind: string;
  /** It is drawn as a stone circle. */
  isGreat: boolean;
}

/** A side's safe ground, of `metres` in radius. */
export interface Home extends Point {
  metres: number;
}

export interface Terrain {
  /** One for each vertex, row by row. */
  heights: Float32Array;
  /** One for each cell: 1 where a unit can walk to the middle of the map. */
  open: Uint8Array;
  /** One for each cell: 1 where a road is frozen. Roads are so beyond `iceFromMetres` from the middle. */
  ice: Uint8Array;
  iceFromMetres: number;
  spawnZones: readonly Point[];
  fields: readonly OatField[];
  /** One from each spawn zone to the middle, or the lanes between two homes. */
  roads: readonly (readonly Bend[])[];
  /** Like roads, but no wave comes down them. Each leads from a place of a mission's to the middle. */
  tracks: readonly (readonly Bend[])[];
  /** Both are empty unless the map has sides. */
  camps: readonly Camp[];
  homes: readonly Home[];
}

/** A point in metres, as a command carries it. */
export const inSteps = ({ x, z }: Point): Point => ({ x: toSteps(x), z: toSteps(z) });

const column = (metres: number): number =>
  metres <= 0 ? 0 : metres >= MAP_METRES ? CELLS - 1 : (metres / CELL_METRES) | 0;

export const cellAt = (x: number, z: number): number => column(z) * CELLS + column(x);
/** The outer ring of cells is only the map's rim. */
export const isOnTheMap = ({ x, z }: Point): boolean =>
  Math.min(x, z) >= CELL_METRES && Math.max(x, z) <= MAP_METRES - CELL_METRES;
export const cellX = (cell: number): number => ((cell % CELLS) + 0.5) * CELL_METRES;
export const cellZ = (cell: number): number => (Math.floor(cell / CELLS) + 0.5) * CELL_METRES;

/** Where a ray hit the ground: its height, and its slope along each axis. */
export interface GroundHit {
  y: number;
  slopeX: number;
  slopeZ: number;
}

/**
 * Casts a ray straight down at (x, z). Only one triangle lies under it, so there is nothing to search: find the cell,
 * pick its half, and intersect that plane. Beyond the border, the border's height holds.
 */
export function castDown({ heights }: Terrain, x: number, z: number, hit: GroundHit): GroundHit {
  const col = column(x);
  const row = column(z);
  const u = clamp(x / CELL_METRES - col, 0, 1);
  const v = clamp(z / CELL_METRES - row, 0, 1);
  const corner = row * VERTICES + col;
  // The half is picked by arithmetic, since the CPU could not predict a branch here.
  const half = +(u + v > 1);
  const apex = heights[corner + half * (VERTICES + 1)];
  const riseX = (heights[corner + 1 + half * CELLS] - apex) * (1 - 2 * half);
  const riseZ = (heights[corner + VERTICES - half * CELLS] - apex) * (1 - 2 * half);
  hit.y = apex + riseX * (u - half) + riseZ * (v - half);
  hit.slopeX = riseX / CELL_METRES;
  hit.slopeZ = riseZ / CELL_METRES;
  return hit;
}

const scratch: GroundHit = { y: 0, slopeX: 0, slopeZ: 0 };

export const heightAt = (terrain: Terrain, x: number, z: number): number =>
  castDown(terrain, x, z, scratch).y;

/** The same triangles as a list of corners (x, y, z each), wound to face up. */
export function triangles({ heights }: Terrain): Float32Array {
  const corners = new Float32Array(CELLS * CELLS * 18);
  let at = 0;
  const put = (col: number, row: number): void => {
    corners[at++] = col * CELL_METRES;
    corners[at++] = heights[row * VERTICES + col];
    corners[at++] = row * CELL_METRES;
  };
  for (let row = 0; row < CELLS; row++) {
    for (let col = 0; col < CELLS; col++) {
      put(col, row);
      put(col, row + 1);
      put(col + 1, row);
      put(col + 1, row);
      put(col, row + 1);
      put(col + 1, row + 1);
    }
  }
  return corners;
}
