import { clamp } from '../netcode/clamp.ts';
import { uniformViewer, VIEWER_SQUARES, type Viewer } from '../netcode/replication/viewer.ts';
import type { CameraReport } from '../protocol/camera-report.ts';
import { MAP_METRES, STEPS_PER_METRE } from '../rules/scale.ts';
import { heightAt, type Terrain } from '../terrain/mesh.ts';

/** 4 cm. It holds everywhere in a register of the usual size, and in a larger one until the camera is known. */
export const TOLERANCE_STEPS = 10;
/** On screen. The nearest units are held to no less than `MIN_METRES`. */
const TOLERANCE_PIXELS = 1.5;
const MIN_METRES = 0.012;
/** Off screen, the tolerance doubles over this share of the distance from the camera, up to a dot of the minimap. */
const DOUBLING_SHARE = 0.03;
const MAX_METRES = 2.5;
const SQUARE_METRES = MAP_METRES / VIEWER_SQUARES;
/** A square counts as on screen if its middle is this near, which allows for its corners, tall units and rounding. */
const MARGIN_METRES = 3;

/** Turns one player's camera reports into a Viewer. */
export class CameraViewer {
  private readonly viewer = uniformViewer(TOLERANCE_STEPS);
  private camera: CameraReport | null = null;
  private isStale = false;

  constructor(private readonly terrain: Terrain) {}

  /** It is worked out here and not in `report`, so that a flood of reports costs nothing. */
  get current(): Viewer {
    if (this.isStale && this.camera) this.project(this.camera);
    this.isStale = false;
    return this.viewer;
  }

  report(camera: CameraReport): void {
    this.isStale ||= JSON.stringify(camera) !== JSON.stringify(this.camera);
    this.camera = camera;
  }

  private project({ x, y, z, yaw, pitch, width, height, focalPixels }: CameraReport): void {
    const { tolerance, isSeen } = this.viewer;
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [
      Math.sin(yaw),
      Math.cos(yaw),
      Math.sin(pitch),
      Math.cos(pitch),
    ];
    const [halfWidth, halfHeight] = [width / 2, height / 2];
    const [sideways, upwards] = [Math.hypot(halfWidth, focalPixels), Math.hypot(halfHeight, focalPixels)];
    for (let square = 0; square < tolerance.length; square++) {
      const groundX = ((square % VIEWER_SQUARES) + 0.5) * SQUARE_METRES;
      const groundZ = (Math.floor(square / VIEWER_SQUARES) + 0.5) * SQUARE_METRES;
      const above = heightAt(this.terrain, groundX, groundZ) + 1 - y;
      const ahead = -(groundX - x) * sinYaw - (groundZ - z) * cosYaw;
      const right = (groundX - x) * cosYaw - (groundZ - z) * sinYaw;
      const depth = ahead * cosPitch - above * sinPitch;
      const up = ahead * sinPitch + above * cosPitch;
      // The distance beyond the nearer side of the frustum, and beyond its top or bottom.
      const outside =
        Math.max(
          (Math.abs(right) * focalPixels - depth * halfWidth) / sideways,
          (Math.abs(up) * focalPixels - depth * halfHeight) / upwards,
        ) - MARGIN_METRES;
      const distance = Math.max(Math.abs(depth), SQUARE_METRES);
      const onScreen = Math.max(MIN_METRES, (TOLERANCE_PIXELS * distance) / focalPixels);
      const metres =
        outside <= 0 ? onScreen : onScreen * 2 ** Math.min(10, outside / (DOUBLING_SHARE * distance));
      tolerance[square] = clamp(metres, MIN_METRES, MAX_METRES) * STEPS_PER_METRE;
      isSeen[square] = outside <= 0 ? 1 : 0;
    }
  }
}
