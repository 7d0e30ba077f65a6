import type { Ruleset } from '../rules/ruleset.ts';
import type { Sites } from './footprints.ts';
import type { Start } from './launch.ts';
import { CELL_METRES, cellAt, type GroundHit, type Terrain } from './mesh.ts';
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

/** Where the flight functions leave their results, so that they allocate nothing. */
export interface FlightScratch {
  start: Start;
  /** The ground under the projectile that `fly` last moved. */
  ground: GroundHit;
  /** What the last `findStrikes` met, in no order. */
  hits: number[];
}

export const createScratch = (): FlightScratch => ({
  start: { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, ticks: 0 },
  ground: { y: 0, slopeX: 0, slopeZ: 0 },
  hits: [],
});

/** What stands still in a projectile's way. */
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

/** The cell that a step shorter than a cell passes through between its first and its last, or else its first. */
export function cellBetween(fromX: number, fromZ: number, x: number, z: number): number {
  const alongX = cellAt(x, fromZ);
  const alongZ = cellAt(fromX, z);
  const from = cellAt(fromX, fromZ);
  if (alongX === from || alongZ === from) return from;
  const share = (start: number, end: number): number =>
    (Math.floor(Math.max(start, end) / CELL_METRES) * CELL_METRES - start) / (end - start);
  return share(fromX, x) < share(fromZ, z) ? alongX : alongZ;
}
