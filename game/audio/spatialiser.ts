import { clamp } from '../../shared/netcode/clamp.ts';
import { length } from '../../shared/rules/scale.ts';
import type { Camera } from '../view/camera.ts';

/** The ground that the screen's height covers at the zoom where sounds play at their nominal level. */
const DEFAULT_SPAN_METRES = 42;
const MAX_PAN = 0.8;

export type Viewpoint = Pick<Camera, 'focus' | 'yaw' | 'metresPerPixel' | 'height'>;

/** Gives a sound's volume and pan relative to the centre of the view. Zoomed out, hearing is wider but quieter. */
export class Spatialiser {
  private x = 0;
  private z = 0;
  private sin = 0;
  private cos = 1;
  /** Roughly the distance from the centre of the screen to its side. */
  private reachMetres = DEFAULT_SPAN_METRES;
  private zoomShare = 1;

  follow({ focus, yaw, metresPerPixel, height }: Viewpoint): void {
    const spanMetres = metresPerPixel * height;
    [this.x, this.z, this.sin, this.cos] = [focus.x, focus.z, Math.sin(yaw), Math.cos(yaw)];
    this.reachMetres = 8 + 0.7 * spanMetres;
    this.zoomShare = clamp(Math.sqrt(DEFAULT_SPAN_METRES / spanMetres), 0.5, 1.25);
  }

  /** The gain for a sound at this position: half at the screen's side, and a ninth at twice that distance. */
  nearness(x: number, z: number): number {
    const reaches = length(x - this.x, z - this.z) / this.reachMetres;
    return this.zoomShare / (1 + reaches * reaches * reaches);
  }

  pan(x: number, z: number): number {
    const rightMetres = (x - this.x) * this.cos - (z - this.z) * this.sin;
    return MAX_PAN * Math.tanh((1.5 * rightMetres) / this.reachMetres);
  }
}
