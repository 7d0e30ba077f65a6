import { rgb, type Colour } from './scene/lighting.ts';

/** Half of a tartan's stripe pattern, which is then mirrored: a colour and a thread count for each stripe. */
type Sett = readonly (readonly [hex: number, threads: number])[];

export interface Kilt {
  name: string;
  css: string;
  colour: Colour;
  /** Players differ in pattern as well as in colour. */
  sett: Sett;
  /** Its layer in the shader's array of tartan textures. */
  pattern: number;
}

const [BLACK, WHITE] = [0x1c1a24, 0xfffbee];

const kilt = (name: string, pattern: number, hex: number, sett: (own: number) => Sett): Kilt => ({
  name,
  css: `#${hex.toString(16).padStart(6, '0')}`,
  colour: rgb(hex),
  sett: sett(hex),
  pattern,
});

// prettier-ignore
export const KILTS: readonly Kilt[] = [
  // A pale windowpane.
  kilt('Blue', 1, 0x2f7bf0, (own) => [[WHITE, 2], [own, 9], [0x173a8c, 5]]),
  // Three black bars.
  kilt('Gold', 2, 0xffb81f, (own) => [[BLACK, 2], [own, 2], [BLACK, 2], [own, 9], [0xd8392f, 1]]),
  // A plain, bold check.
  kilt('Red', 3, 0xe8352c, (own) => [[own, 10], [BLACK, 6]]),
  // A fine, even grid.
  kilt('Heather', 4, 0xb05fe6, (own) => [[0x4a2170, 1], [own, 6], [0x4a2170, 2], [own, 6], [0x4a2170, 1]]),
  // Tramlines.
  kilt('Sea', 5, 0x17c4ae, (own) => [[0x0b4d52, 2], [WHITE, 2], [own, 12]]),
  // A small shepherd's check.
  kilt('Snow', 6, 0xf4f0e6, (own) => [[own, 2], [0x565c6b, 3], [own, 6], [0x565c6b, 3], [own, 2]]),
];

/** For units that belong to no seat. */
export const NO_KILT = kilt('None', 0, 0x3f3158, (own) => [[own, 16]]);

/** For buildings that all the clans share. */
// prettier-ignore
export const COMMON_KILT = kilt('Glen', 7, 0x2e8a57, (own) => [[0xf2c14e, 1], [own, 8], [0x1d2f5c, 5], [0xc8352e, 2]]);
