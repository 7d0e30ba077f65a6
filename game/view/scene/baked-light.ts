import { clamp } from '../../../shared/netcode/clamp.ts';
import { MAP_METRES } from '../../../shared/rules/scale.ts';
import { CELL_METRES, CELLS, heightAt, VERTICES, type Terrain } from '../../../shared/terrain/mesh.ts';
import { TO_SUN } from './lighting.ts';

const nearestLine = (metres: number): number =>
  metres <= 0 ? 0 : metres >= MAP_METRES ? CELLS : (metres / CELL_METRES + 0.5) | 0;

/** Static lighting at each terrain vertex: the hills' shadows, and ambient occlusion in hollows and woods. */
export class BakedLight {
  /** Each from 0 to 1. */
  readonly sun = new Float32Array(VERTICES * VERTICES);
  readonly sky = new Float32Array(VERTICES * VERTICES);

  constructor(terrain: Terrain) {
    terrain.heights.forEach((y, vertex) => {
      const [x, z] = [(vertex % VERTICES) * CELL_METRES, Math.floor(vertex / VERTICES) * CELL_METRES];
      let sun = 1;
      for (let metres = 3; metres < 50; metres *= 1.3) {
        const ground = heightAt(terrain, x + TO_SUN.x * metres, z + TO_SUN.z * metres);
        sun = Math.min(sun, 0.5 + ((y + TO_SUN.y * metres * 0.8 - ground) / metres) * 5);
      }
      let occlusion = 0;
      for (let angle = 0; angle < 6; angle++)
        occlusion += heightAt(terrain, x + Math.sin(angle) * 5, z + Math.cos(angle) * 5) - y;
      this.sun[vertex] = Math.max(0, sun);
      this.sky[vertex] = 1 - clamp(occlusion * 0.022, 0, 0.25);
    });
  }

  /** The sunlight at a position, from 0 in a hill's shadow to 1. */
  at(x: number, z: number): number {
    return this.sun[nearestLine(z) * VERTICES + nearestLine(x)];
  }

  /** Darkens one light by up to `share`, fading out to a radius of `metres`. */
  dim(light: 'sun' | 'sky', x: number, z: number, metres: number, share: number): void {
    for (let row = nearestLine(z - metres); row <= nearestLine(z + metres); row++) {
      for (let col = nearestLine(x - metres); col <= nearestLine(x + metres); col++) {
        const out = Math.hypot(col * CELL_METRES - x, row * CELL_METRES - z) / metres;
        this[light][row * VERTICES + col] *= 1 - share * Math.max(0, 1 - out * out);
      }
    }
  }
}
