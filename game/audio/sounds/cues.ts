import {
  chimes,
  vocal,
  grains,
  knock,
  reed,
  sine,
  noise,
  sound,
  swish,
  type Sound,
} from '../synth/layers.ts';
import { NOTE } from '../music/scale.ts';

const { A, c, d, e, f, g, a } = NOTE;
/** Feedback to the player's input has the highest priority, so that battle sounds never displace it. */
const FEEDBACK = { rank: 100, gapSeconds: 0.05 };
const CHIME = { ...FEEDBACK, tuned: true, gapSeconds: 0.25 };

/** The interface's sounds. They have no position. */
export const CUES = {
  press: sound(0.4, [knock('wood', 620, 0.07), noise(2200, 2, 0.015, { level: 0.3 })], FEEDBACK),
  select: sound(
    0.3,
    [knock('wood', A, 0.08, { level: 0.7 }), knock('wood', e, 0.12, { at: 0.045 })],
    FEEDBACK,
  ),
  // "Aye."
  order: sound(
    0.3,
    [vocal([135, 165, 150], ['a', 'a', 'e', 'i'], 1, 0.22), knock('wood', 330, 0.05)],
    FEEDBACK,
  ),
  // "Hah!", and a blade being drawn.
  attack: sound(
    0.42,
    [
      noise(1300, 2, 0.06, { level: 0.3 }),
      vocal([190, 235, 170], ['a'], 1, 0.2, { at: 0.03 }),
      swish([2400, 4200], 0.16, { level: 0.22 }),
    ],
    FEEDBACK,
  ),
  place: sound(
    0.55,
    [sine([190, 80], 0.18), knock('wood', 260, 0.16), grains([200, 40], 1500, 0.22, { level: 0.3 })],
    FEEDBACK,
  ),
  // "Uh-uh."
  error: sound(
    0.4,
    [vocal([165, 158], ['o'], 1, 0.11), vocal([131, 112], ['o', 'u'], 1, 0.2, { at: 0.15 })],
    {
      ...FEEDBACK,
      gapSeconds: 0.3,
    },
  ),
  alert: sound(
    0.6,
    [0, 0.17, 0.34].map((at, index) => [
      ...knock('iron', index === 1 ? d : g, 0.8, { at }),
      reed(index === 1 ? d / 2 : g / 2, 900, 0.16, { at, level: 0.4 }),
    ]),
    { ...CHIME, gapSeconds: 1.5 },
  ),
  ping: sound(0.42, [chimes([2 * e], 0, 0.6), sine(2 * e, 0.6, { at: 0.2, level: 0.35 })], CHIME),
  chat: sound(0.28, [sine([c, f], 0.07), sine([e, a, a], 0.14, { at: 0.075 })], CHIME),
  lesson: sound(0.36, [chimes([A, e, a], 0.09, 0.7)], CHIME),
} satisfies Record<string, Sound>;

export type Cue = keyof typeof CUES;
