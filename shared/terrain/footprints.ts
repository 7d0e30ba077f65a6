import type { Ruleset } from '../rules/ruleset.ts';
import { length } from '../rules/scale.ts';
import { CELL_METRES, cellAt, CELLS } from './mesh.ts';

/** The buildings, as both the World and a snapshot hold them. Positions are whole metres. */
export interface Sites {
  alive: ArrayLike<number>;
  kind: ArrayLike<number>;
  team: ArrayLike<number>;
  x: ArrayLike<number>;
  z: ArrayLike<number>;
}

/** The nearest centre coordinate at which a building's footprint covers whole cells. */
export function snapToGrid(rules: Ruleset, kind: number, metres: number): number {
  const half = rules.buildings[kind].halfMetres;
  return Math.round((metres - half) / CELL_METRES) * CELL_METRES + half;
}

export function cellsUnder(rules: Ruleset, kind: number, x: number, z: number): number[] {
  const reach = rules.buildings[kind].halfMetres - CELL_METRES / 2;
  const cells: number[] = [];
  for (let dz = -reach; dz <= reach; dz += CELL_METRES) {
    for (let dx = -reach; dx <= reach; dx += CELL_METRES) cells.push(cellAt(x + dx, z + dz));
  }
  return cells;
}

/** For each cell, the slot of the building that stands on it, or -1. */
export function mapFootprints(
  rules: Ruleset,
  sites: Sites,
  into: Int16Array = new Int16Array(CELLS * CELLS),
): Int16Array {
  into.fill(-1);
  for (let slot = 0; slot < sites.alive.length; slot++) {
    if (!sites.alive[slot]) continue;
    for (const cell of cellsUnder(rules, sites.kind[slot], sites.x[slot], sites.z[slot])) into[cell] = slot;
  }
  return into;
}

export function metresFromWall(rules: Ruleset, sites: Sites, slot: number, x: number, z: number): number {
  const half = rules.buildings[sites.kind[slot]].halfMetres;
  return length(
    Math.max(0, Math.abs(x - sites.x[slot]) - half),
    Math.max(0, Math.abs(z - sites.z[slot]) - half),
  );
}

/** The slot of the first living building of a kind, or -1. */
export function findBuilding(sites: Sites, kind: number): number {
  for (let slot = 0; slot < sites.alive.length; slot++)
    if (sites.alive[slot] && sites.kind[slot] === kind) return slot;
  return -1;
}
