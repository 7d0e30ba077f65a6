import { chimes, reed, sine, grains, noise, pipeRun, sound, vocal, type Layer } from '../synth/layers.ts';
import { NOTE } from '../music/scale.ts';

const { G, A, B, c, d, e, a } = NOTE;
const ANNOUNCEMENT = { rank: 100, gapSeconds: 1, tuned: true };

/** A horn blast that slides up to its note, and brightens as it swells. */
const blast = (hertz: number, at: number, seconds: number): Layer =>
  reed([hertz * 0.93, ...Array<number>(9).fill(hertz)], [260, 720, 600, 330], seconds, {
    at,
    attackSeconds: 0.09,
    hold: 0.6,
    modulation: [5, 0.004, 0.1],
  });

const ROAR_SECONDS = 3;
const SWELL = { attackSeconds: 1.1, hold: 0.55 };

const drum = (at: number): Layer => sine([135, 58], 0.4, { at });

/** Sounds for changes in the state of a match. They have no position. */
export const MATCH_SOUNDS = {
  wave: sound(0.8, [blast(A / 4, 0, 0.85), blast(e / 4, 0.62, 1.9), drum(0)], ANNOUNCEMENT),
  waveBeaten: sound(0.45, [chimes([A, c, e, a], 0.11, 0.9)], ANNOUNCEMENT),
  // A pop, then a cash-register chime.
  haggis: sound(
    0.34,
    [sine([170, 620], 0.09), noise([700, 1800], 3, 0.07, { level: 0.5 }), chimes([2 * e], 0, 0.5, 0.13)],
    { ...ANNOUNCEMENT, priority: 4 },
  ),
  /** A crowd of thousands. It swells and fades, so that each start of it blends into the last. */
  roar: sound(
    0.6,
    [
      noise([260, 340, 280], 0.7, ROAR_SECONDS, SWELL),
      noise([900, 1150, 850], 1.6, ROAR_SECONDS, { ...SWELL, level: 0.4 }),
      grains(70, 140, ROAR_SECONDS, { ...SWELL, level: 0.7 }),
      [131, 167, 209, 251, 307].map((hertz, index) =>
        vocal([hertz, hertz * 1.12, hertz * 0.95], ['a', 'o', 'a'], 1, ROAR_SECONDS, {
          ...SWELL,
          level: 0.16,
          modulation: [4 + index, 0.04, 0.5],
        }),
      ),
    ],
    { priority: 3, gapSeconds: ROAR_SECONDS * 0.42 },
  ),
  scored: sound(0.5, [chimes([c, e, a], 0.09, 0.7), drum(0)], ANNOUNCEMENT),
  conceded: sound(0.45, [chimes([d, B, G], 0.13, 0.6), drum(0)], ANNOUNCEMENT),
  paused: sound(0.34, [chimes([e, A], 0.11, 0.35)], { ...ANNOUNCEMENT, gapSeconds: 0.1 }),
  resumed: sound(0.34, [chimes([A, e], 0.11, 0.35)], { ...ANNOUNCEMENT, gapSeconds: 0.1 }),
  victory: sound(
    0.7,
    [
      pipeRun([A, c, e], 0.15, 0.32),
      pipeRun([c, e, d, e, a], 0.15, 1.7, 0.6),
      reed(A / 2, 600, 2.9, { level: 0.6, attackSeconds: 0.1 }),
      [0, 0.6, 1.2].map(drum),
    ],
    ANNOUNCEMENT,
  ),
  // A falling tune, then a deflating bagpipe.
  defeat: sound(
    0.62,
    [
      pipeRun([e, d, B], 0.45, 0.47),
      reed([G, G, G * 0.94, G * 0.55], [1100, 450], 1.6, { at: 1.35, modulation: [5, 0.015, 0.2] }),
      reed([A / 2, A / 2, A / 2, A / 2, A / 2.1, A / 4], [600, 300], 3, { level: 0.6, attackSeconds: 0.1 }),
      drum(1.35),
    ],
    ANNOUNCEMENT,
  ),
  /** For a tie, and for the end of one defence. */
  undecided: sound(
    0.55,
    [pipeRun([A, e, d, B], 0.22, 1.1), reed(A / 2, 600, 1.8, { level: 0.6 })],
    ANNOUNCEMENT,
  ),
};
