import { BUILDINGS } from '../rules/buildings.ts';
import type { Refusal } from '../rules/refusals.ts';
import { length } from '../rules/scale.ts';
import { CELL_METRES, cellAt, CELLS, type Terrain } from './mesh.ts';

/** The buildings, as both the World and a snapshot hold them. Positions are whole metres. */
export interface Sites {
  alive: ArrayLike<number>;
  kind: ArrayLike<number>;
  team: ArrayLike<number>;
  x: ArrayLike<number>;
  z: ArrayLike<number>;
}

const SPAWN_ZONE_METRES = 20;

/** Buildings stand on the corners of cells. */
export const snapToGrid = (metres: number): number => Math.round(metres / CELL_METRES) * CELL_METRES;

function cellsUnder(kind: number, x: number, z: number): number[] {
  const reach = BUILDINGS[kind].halfMetres - CELL_METRES / 2;
  const cells: number[] = [];
  for (let dz = -reach; dz <= reach; dz += CELL_METRES) {
    for (let dx = -reach; dx <= reach; dx += CELL_METRES) cells.push(cellAt(x + dx, z + dz));
  }
  return cells;
}

/** For each cell, the slot of the building that stands on it, or -1. */
export function mapFootprints(sites: Sites, into: Int16Array = new Int16Array(CELLS * CELLS)): Int16Array {
  into.fill(-1);
  for (let slot = 0; slot < sites.alive.length; slot++) {
    if (!sites.alive[slot]) continue;
    for (const cell of cellsUnder(sites.kind[slot], sites.x[slot], sites.z[slot])) into[cell] = slot;
  }
  return into;
}

export function metresFromWall(sites: Sites, slot: number, x: number, z: number): number {
  const half = BUILDINGS[sites.kind[slot]].halfMetres;
  return length(
    Math.max(0, Math.abs(x - sites.x[slot]) - half),
    Math.max(0, Math.abs(z - sites.z[slot]) - half),
  );
}

/** Why a building cannot stand here, or null if it can. The build ghost and the master both ask this. */
export function refusePlace(
  terrain: Terrain,
  sites: Sites,
  kind: number,
  x: number,
  z: number,
): Refusal | null {
  if (cellsUnder(kind, x, z).some((cell) => !terrain.open[cell])) return 'badGround';
  if (terrain.spawnZones.some((zone) => length(zone.x - x, zone.z - z) < SPAWN_ZONE_METRES))
    return 'spawnZone';
  for (let slot = 0; slot < sites.alive.length; slot++) {
    if (!sites.alive[slot]) continue;
    // A lane of one cell stays free around every building, so that no ring of them shuts anyone in.
    const apart = BUILDINGS[kind].halfMetres + BUILDINGS[sites.kind[slot]].halfMetres + CELL_METRES;
    if (Math.abs(sites.x[slot] - x) < apart && Math.abs(sites.z[slot] - z) < apart) return 'occupied';
  }
  return null;
}
