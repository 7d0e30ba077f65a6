import { Vector3 } from 'three';

/** Red, green and blue from 0 to 1, as the screen shows them. All lighting here is done in those terms. */
export type Colour = readonly [number, number, number];

export const rgb = (hex: number): Colour => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];

export function mix(from: Colour, to: Colour, share: number): Colour {
  const part = Math.min(1, Math.max(0, share));
  const channel = (index: number): number => from[index] + (to[index] - from[index]) * part;
  return [channel(0), channel(1), channel(2)];
}

/** A low sun in the west-south-west. It lights what faces a camera that looks north. */
export const TO_SUN = new Vector3(-0.72, 0.54, 0.44).normalize();
/** What a colour is multiplied by in full sun, and under the sky alone. */
export const SUNLIT: Colour = [1.14, 1.04, 0.86];
export const SHADED: Colour = [0.54, 0.63, 0.84];
/** The air towards the sun, away from it, and overhead. */
export const [WARM_FOG, COOL_FOG, ZENITH] = [0xffe2b4, 0xbfd0e0, 0x5d9bd8].map(rgb);
