import { clamp } from '../netcode/clamp.ts';
import { uint, type Codec } from '../netcode/codec/codec.ts';

/** A number from `min`, in 2^bits steps of `step`. A writer clamps and rounds, so every report is within bounds. */
const ranged =
  (min: number, step: number, bits: number): Codec<number> =>
  (stream, value = min) =>
    min + step * uint(bits)(stream, clamp(Math.round((value - min) / step) || 0, 0, (1 << bits) - 1));

const place = ranged(-192, 0.625, 10);
const pixels = ranged(16, 16, 9);

/** A player's camera. It decides only what that player is sent first, and how precisely. */
export const CAMERA_REPORT = {
  /** In metres. */
  x: place,
  y: ranged(0, 0.5, 9),
  z: place,
  /** In radians. At a yaw of zero it looks along -Z, and the pitch is below the horizon. */
  yaw: ranged(-Math.PI, Math.PI / 128, 8),
  pitch: ranged(0, Math.PI / 128, 6),
  width: pixels,
  height: pixels,
  /** The pixels that a metre covers at a distance of one metre. */
  focalPixels: pixels,
};

export type CameraReport = Record<keyof typeof CAMERA_REPORT, number>;
