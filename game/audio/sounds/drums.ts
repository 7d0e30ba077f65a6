import { sine, noise, sound } from '../synth/layers.ts';

export const DRUMS = {
  bass: sound(0.62, [sine([150, 66, 55], 0.36), noise(260, 1, 0.07, { level: 0.4 })]),
  snare: sound(0.5, [noise(2900, 0.6, 0.12), sine([330, 240], 0.05, { level: 0.6 })]),
};
