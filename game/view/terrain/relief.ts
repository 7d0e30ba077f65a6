import { createNoise2D } from 'simplex-noise';
import { MathUtils } from 'three';
import { seededRandom } from '../../../shared/netcode/random.ts';
import { MAP_METRES, MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import { CELL_METRES, cellAt, CELLS, heightAt, type Terrain } from '../../../shared/terrain/mesh.ts';

/** Has a fixed seed, so that every player sees the same landscape. */
export const noise = createNoise2D(seededRandom(1));

/** The distance of a position outside the map. Negative inside it. */
export const metresBeyond = (x: number, z: number): number =>
  Math.max(Math.abs(x - MAP_MIDDLE), Math.abs(z - MAP_MIDDLE)) - MAP_METRES / 2;

/** Heights and slopes for drawing: the map's own, extended with far hills that no unit can reach. */
export class Relief {
  /** For each cell, the distance in cells to the nearest walkable ground. */
  private readonly cellsFromOpen: Uint8Array;

  constructor(readonly terrain: Terrain) {
    const away = (this.cellsFromOpen = terrain.open.map((isOpen) => (isOpen ? 0 : CELLS)));
    const relax = (cell: number, step: number): void => {
      for (const other of [cell + step, cell + step * CELLS])
        away[cell] = Math.min(away[cell], (away[other] ?? CELLS) + 1);
    };
    for (let cell = 0; cell < away.length; cell++) relax(cell, -1);
    for (let cell = away.length - 1; cell >= 0; cell--) relax(cell, 1);
  }

  /** The far hills rise gently at first, so that they never come between the camera and the map. */
  heightAt(x: number, z: number): number {
    const beyond = metresBeyond(x, z);
    const near = heightAt(this.terrain, x, z);
    if (beyond <= 0) return near;
    const farHills =
      (0.55 + noise(x / 340 + 7, z / 340) * 0.42 + noise(x / 120, z / 120) * 0.13) *
      Math.min(135, beyond * 0.26);
    return (
      MathUtils.lerp(near, 14 + noise(x / 60, z / 60) * 7, MathUtils.smoothstep(beyond, 0, 60)) + farHills
    );
  }

  /** The gradient along each axis, measured over `metres` each way. */
  slopeAt(x: number, z: number, metres = CELL_METRES): [x: number, z: number] {
    const rise = (dx: number, dz: number): number =>
      (this.heightAt(x + dx, z + dz) - this.heightAt(x - dx, z - dz)) / (2 * metres);
    return [rise(metres, 0), rise(0, metres)];
  }

  metresFromOpen(x: number, z: number): number {
    return this.cellsFromOpen[cellAt(x, z)] * CELL_METRES + Math.max(0, metresBeyond(x, z));
  }
}
