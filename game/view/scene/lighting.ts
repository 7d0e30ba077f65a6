import { Vector3 } from 'three';

/** Red, green and blue from 0 to 1, in the display's colour space. All lighting is computed in that space. */
export type Colour = readonly [number, number, number];

export const rgb = (hex: number): Colour => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];

export function mix(from: Colour, to: Colour, share: number): Colour {
  const part = Math.min(1, Math.max(0, share));
  const channel = (index: number): number => from[index] + (to[index] - from[index]) * part;
  return [channel(0), channel(1), channel(2)];
}

/** A low sun in the west-south-west, which lights the faces that a north-facing camera sees. */
export const TO_SUN = new Vector3(-0.72, 0.54, 0.44).normalize();
/** The light at one time of day. The shaders use these names. */
export interface Palette {
  /** Colour multipliers for full sun or moon, for shade, and for what is kept readable whatever falls on it. */
  sunlit: Colour;
  shade: Colour;
  ambient: Colour;
  /** The fog's colour towards the sun and away from it, and the sky's colour overhead. */
  warmFog: Colour;
  coolFog: Colour;
  zenith: Colour;
}

export type Hour = 'dawn' | 'day' | 'dusk' | 'night';

export const palette = (sunlit: Colour, shade: Colour, ambient: Colour, ...sky: number[]): Palette => {
  const [warmFog, coolFog, zenith] = sky.map(rgb);
  return { sunlit, shade, ambient, warmFog, coolFog, zenith };
};

export const DAY = palette([1.14, 1.04, 0.86], [0.54, 0.63, 0.84], [1, 1, 1], 0xffe2b4, 0xbfd0e0, 0x5d9bd8);
const DUSK = palette([1.26, 0.8, 0.5], [0.44, 0.4, 0.66], [1, 0.84, 0.76], 0xff9a52, 0x9a6f9c, 0x3c4390);
const NIGHT = palette([0.5, 0.58, 0.92], [0.22, 0.26, 0.52], [0.78, 0.8, 1], 0x3a4c86, 0x1a2250, 0x0a0f30);
const DAWN = palette(
  [1.26, 0.96, 0.78],
  [0.56, 0.52, 0.78],
  [1.04, 0.94, 0.92],
  0xffcf9e,
  0xe2aeb6,
  0x7b90d0,
);
export const HIGHLAND_LIGHT: Record<Hour, Palette> = { dawn: DAWN, day: DAY, dusk: DUSK, night: NIGHT };
/** The colour multiplier beside a torch. */
export const TORCHLIT: Colour = [1.55, 0.92, 0.5];
