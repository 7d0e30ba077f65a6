import { clamp, length } from '../../shared/rules/scale.ts';
import type { Camera } from '../view/camera.ts';

/** How much ground the screen's height shows at the zoom for which sounds have their own level. */
const DEFAULT_SPAN_METRES = 42;
const MAX_PAN = 0.8;

export type Viewpoint = Pick<Camera, 'focus' | 'yaw' | 'metresPerPixel' | 'height'>;

/** Where the player listens from: the middle of the view. From higher up more is heard, and all of it less. */
export class Spatialiser {
  private x = 0;
  private z = 0;
  private sin = 0;
  private cos = 1;
  /** About from the middle of the screen to its side. */
  private reachMetres = DEFAULT_SPAN_METRES;
  private zoomShare = 1;

  follow({ focus, yaw, metresPerPixel, height }: Viewpoint): void {
    const spanMetres = metresPerPixel * height;
    [this.x, this.z, this.sin, this.cos] = [focus.x, focus.z, Math.sin(yaw), Math.cos(yaw)];
    this.reachMetres = 8 + 0.7 * spanMetres;
    this.zoomShare = clamp(Math.sqrt(DEFAULT_SPAN_METRES / spanMetres), 0.5, 1.25);
  }

  /** The share of a sound's level that arrives: half at the screen's side, and a ninth at twice as far. */
  nearness(x: number, z: number): number {
    const reaches = length(x - this.x, z - this.z) / this.reachMetres;
    return this.zoomShare / (1 + reaches * reaches * reaches);
  }

  pan(x: number, z: number): number {
    const rightMetres = (x - this.x) * this.cos - (z - this.z) * this.sin;
    return MAX_PAN * Math.tanh((1.5 * rightMetres) / this.reachMetres);
  }
}
