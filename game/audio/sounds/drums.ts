import { ring, rush, sound } from '../synth/layers.ts';

export const DRUMS = {
  bass: sound(0.62, [ring([150, 66, 55], 0.36), rush(260, 1, 0.07, { level: 0.4 })]),
  snare: sound(0.5, [rush(2900, 0.6, 0.12), ring([330, 240], 0.05, { level: 0.6 })]),
};
