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
/** Colour multipliers for full sun and for shade. */
export const SUNLIT: Colour = [1.14, 1.04, 0.86];
export const SHADED: Colour = [0.54, 0.63, 0.84];
/** The fog's colour towards the sun and away from it, and the sky's colour overhead. */
export const [WARM_FOG, COOL_FOG, ZENITH] = [0xffe2b4, 0xbfd0e0, 0x5d9bd8].map(rgb);
