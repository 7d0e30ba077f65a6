import { length, REGISTER_SLOTS } from '../rules/scale.ts';
import { mapFootprints } from '../terrain/footprints.ts';
import { makeGlen } from '../terrain/glen.ts';
import { cellAt, CELLS, cellX, cellZ, type Point, type Terrain } from '../terrain/mesh.ts';
import type { Obstacles } from '../terrain/strike.ts';
import { UnitGrid } from '../terrain/unit-grid.ts';
import { buildFlowField, isFree, type Ground } from './flow-field.ts';
import type { World } from './world.ts';

const FIELDS_KEPT = 96;
const SIGHT_STEP_METRES = 0.8;

/**
 * What follows from a World and is kept only to save time: its terrain, footprints, grid and flow
 * fields. A fresh Land gives the same answers as a used one, so checkpoints leave it out.
 */
export class Land implements Ground, Obstacles {
  readonly terrain: Terrain;
  readonly open: Uint8Array;
  readonly footprints: Int16Array;
  readonly grid = new UnitGrid(REGISTER_SLOTS);
  readonly units: World['units'];
  readonly buildings: World['buildings'];
  private readonly fields = new Map<number, Uint16Array>();

  constructor(world: World) {
    this.terrain = makeGlen(world.settings);
    this.open = this.terrain.open;
    this.units = world.units;
    this.buildings = world.buildings;
    this.footprints = mapFootprints(world.buildings);
  }

  buildingsChanged(): void {
    mapFootprints(this.buildings, this.footprints);
    this.fields.clear();
  }

  flowField(goal: number): Uint16Array {
    const field = this.fields.get(goal) ?? buildFlowField(this, goal);
    this.fields.delete(goal);
    this.fields.set(goal, field);
    if (this.fields.size > FIELDS_KEPT) this.fields.delete([...this.fields.keys()][0]);
    return field;
  }

  isFreeAt(x: number, z: number): boolean {
    return isFree(this, cellAt(x, z));
  }

  /** Whether a straight walk gets there, or as far as the wall of `goalBuilding`. */
  isClearWalk(fromX: number, fromZ: number, toX: number, toZ: number, goalBuilding = -1): boolean {
    const steps = Math.ceil(length(toX - fromX, toZ - fromZ) / SIGHT_STEP_METRES);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const cell = cellAt(fromX + (toX - fromX) * share, fromZ + (toZ - fromZ) * share);
      if (!isFree(this, cell)) return goalBuilding >= 0 && this.footprints[cell] === goalBuilding;
    }
    return true;
  }

  /** The point itself if a unit can stand there, or else the middle of a nearest cell where one can. */
  nearestFree(x: number, z: number): Point {
    const start = cellAt(x, z);
    if (isFree(this, start)) return { x, z };
    const startCol = start % CELLS;
    const startRow = Math.floor(start / CELLS);
    let best = start;
    let bestMetres = Infinity;
    for (let ring = 1; ring < CELLS && bestMetres === Infinity; ring++) {
      for (let row = startRow - ring; row <= startRow + ring; row++) {
        const stride = Math.abs(row - startRow) === ring ? 1 : 2 * ring;
        for (let col = startCol - ring; col <= startCol + ring; col += stride) {
          const cell = row * CELLS + col;
          if (col < 0 || col >= CELLS || !isFree(this, cell)) continue;
          const metres = length(cellX(cell) - x, cellZ(cell) - z);
          if (metres < bestMetres) [best, bestMetres] = [cell, metres];
        }
      }
    }
    return { x: cellX(best), z: cellZ(best) };
  }
}

const lands = new WeakMap<World, Land>();

export function landOf(world: World): Land {
  let land = lands.get(world);
  if (!land) lands.set(world, (land = new Land(world)));
  return land;
}
