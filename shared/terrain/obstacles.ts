import type { Ruleset } from '../rules/ruleset.ts';
import type { Sites } from './footprints.ts';
import type { Start } from './launch.ts';
import { CELL_METRES, cellAt, type GroundHit, type Point, type Terrain } from './mesh.ts';
import type { Bodies, UnitGrid } from './unit-grid.ts';

export interface Flights {
  alive: Uint8Array;
  kind: Uint8Array;
  team: Uint8Array;
  age: Uint16Array;
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  vz: Float32Array;
}

/** Reusable output buffers, so that the flight functions allocate nothing. */
export interface FlightScratch {
  start: Start;
  /** Where the projectile that `fly` last moved was before, and the ground under it now. */
  from: Point;
  ground: GroundHit;
  /** The targets that the last `findStrikes` hit, in no order. */
  hits: number[];
}

export const createScratch = (): FlightScratch => ({
  start: { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, ticks: 0 },
  from: { x: 0, z: 0 },
  ground: { y: 0, slopeX: 0, slopeZ: 0 },
  hits: [],
});

/** The terrain and buildings that a projectile can hit. */
export interface StaticObstacles {
  rules: Ruleset;
  scratch: FlightScratch;
  terrain: Terrain;
  buildings: Sites;
  footprints: Int16Array;
}

/** Everything that a projectile can run into. */
export interface Obstacles extends StaticObstacles {
  units: Bodies;
  grid: UnitGrid;
}

/**
 * For a step shorter than a cell: the cell that it crosses between its start and end cells, or the start cell if there
 * is none.
 */
export function cellBetween(fromX: number, fromZ: number, x: number, z: number): number {
  const alongX = cellAt(x, fromZ);
  const alongZ = cellAt(fromX, z);
  const from = cellAt(fromX, fromZ);
  if (alongX === from || alongZ === from) return from;
  const share = (start: number, end: number): number =>
    (Math.floor(Math.max(start, end) / CELL_METRES) * CELL_METRES - start) / (end - start);
  return share(fromX, x) < share(fromZ, z) ? alongX : alongZ;
}
