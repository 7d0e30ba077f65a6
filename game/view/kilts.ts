import { rgb, type Colour } from './light.ts';

export interface Kilt {
  name: string;
  css: string;
  colour: Colour;
  /** Which tartan the shader weaves. Players differ in pattern as well as in colour. */
  pattern: number;
}

const kilt = (name: string, hex: number, pattern: number): Kilt => ({
  name,
  css: `#${hex.toString(16).padStart(6, '0')}`,
  colour: rgb(hex),
  pattern,
});

export const KILTS: readonly Kilt[] = [
  kilt('Blue', 0x3277e0, 1),
  kilt('Gold', 0xf0b429, 2),
  kilt('Red', 0xd8392f, 3),
  kilt('Heather', 0xa35bd1, 4),
  kilt('Sea', 0x1fb8a6, 5),
  kilt('Snow', 0xeeeae0, 6),
];

/** For what belongs to no seat. */
export const NO_KILT = kilt('None', 0x5b4a63, 0);
