import type { CameraReport } from '../protocol/camera-report.ts';
import type { Point } from '../terrain/mesh.ts';

/** A 1080p camera that looks north at a point, from about the usual distance. */
export const cameraOn = ({ x, z }: Point): CameraReport => ({
  x,
  y: 50,
  z: z + 46,
  yaw: 0,
  pitch: 0.8,
  width: 1920,
  height: 1080,
  focalPixels: 1713,
});
