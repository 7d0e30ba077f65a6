import { DataTexture, LinearFilter } from 'three';
import { MAP_METRES } from '../../../shared/rules/scale.ts';

/** The texture's channels. */
export const Mark = { torchlight: 0, porridge: 1, trampled: 2 } as const;
const UPLOAD_EVERY_SECONDS = 0.2;

/** Marks on the ground, at a pixel a metre. Any number of them cost the same to draw. */
export class GroundMap {
  private readonly pixels = new Uint8ClampedArray(4 * MAP_METRES * MAP_METRES);
  readonly texture = Object.assign(new DataTexture(this.pixels, MAP_METRES, MAP_METRES), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
  private isChanged = false;
  private uploadedAt = -Infinity;

  /** Adds up to `share` of a full mark, fading out to a radius of `metres`. */
  add(mark: number, x: number, z: number, metres: number, share: number): void {
    const last = MAP_METRES - 1;
    for (let row = Math.max(0, Math.floor(z - metres)); row <= Math.min(last, z + metres); row++) {
      for (let col = Math.max(0, Math.floor(x - metres)); col <= Math.min(last, x + metres); col++) {
        const left = 1 - ((col + 0.5 - x) ** 2 + (row + 0.5 - z) ** 2) / (metres * metres);
        if (left > 0) this.pixels[4 * (row * MAP_METRES + col) + mark] += 0xff * share * left * left;
      }
    }
    this.isChanged = true;
  }

  clear(mark: number): void {
    for (let at = mark; at < this.pixels.length; at += 4) this.pixels[at] = 0;
    this.isChanged = true;
  }

  /** Call in each frame. */
  upload(seconds: number): void {
    if (!this.isChanged || seconds - this.uploadedAt < UPLOAD_EVERY_SECONDS) return;
    [this.texture.needsUpdate, this.isChanged, this.uploadedAt] = [true, false, seconds];
  }
}
