import {
  chimes,
  grains,
  knock,
  noise,
  sine,
  sound,
  swish,
  vocal,
  type Layer,
  type Sound,
} from '../synth/layers.ts';

export type UnitSounds = Record<'spawned' | 'hurt' | 'died', Sound> & {
  /** For melee units only. */
  blow: Sound | null;
};

/** Makes a creature's call, at a share of its usual pitch and for some seconds. */
type Voice = (pitch: number, seconds: number) => Layer[];

const voiceOf =
  (hertz: number, vowels: Parameters<typeof vocal>[1], size: number, wobble: number): Voice =>
  (pitch, seconds) => [
    vocal([hertz * pitch, hertz * pitch * 1.2, hertz * pitch * 0.75], vowels, size, seconds, {
      modulation: [wobble, 0.06, 0.5],
    }),
  ];

function small(voice: Voice, blow: (Layer | Layer[])[]): UnitSounds {
  return {
    spawned: sound(0.3, voice(1, 0.6), { gapSeconds: 2 }),
    hurt: sound(0.16, voice(1.25, 0.14), { gapSeconds: 0.45 }),
    died: sound(0.34, [voice(0.8, 0.45), sine([120, 60], 0.16, { at: 0.25, level: 0.7 })], {
      gapSeconds: 0.3,
    }),
    blow: sound(0.2, blow, { gapSeconds: 0.25 }),
  };
}

function boss(voice: Voice): UnitSounds {
  const heard = { gapSeconds: 3, priority: 10, minNearness: 0.7 };
  const crash = (at: number): Layer[] => [
    sine([110, 38], 0.7, { at }),
    noise([1200, 160], 1, 0.8, { at, level: 0.7 }),
  ];
  return {
    spawned: sound(0.9, voice(1, 1.9), heard),
    hurt: sound(0.28, voice(1.2, 0.3), { gapSeconds: 1.1 }),
    died: sound(0.95, [voice(0.8, 1.5), crash(1.1)], heard),
    blow: sound(0.65, [swish([200, 700, 300], 0.3), crash(0.2)], { gapSeconds: 1, priority: 3 }),
  };
}

const timber: Voice = (pitch, seconds) => [
  ...knock('wood', 260 * pitch, 0.12),
  grains([70, 20], 700 * pitch, seconds),
];

/** The creatures of the other lands, and what a mission places. */
export const CREATURE_SOUNDS = {
  draugr: small(voiceOf(82, ['u', 'o'], 1.25, 17), [knock('iron', 520, 0.12)]),
  huldra: small(
    (pitch, seconds) => [
      ...voiceOf(440, ['u', 'i', 'u'], 0.9, 5)(pitch, seconds),
      ...chimes([880 * pitch], 0, seconds),
    ],
    [swish([900, 1800], 0.14)],
  ),
  trollKing: boss(voiceOf(50, ['o', 'a', 'u'], 1.6, 18)),
  scarab: small(
    (pitch, seconds) => [
      grains([160, 70], 2200 * pitch, seconds, { hold: 0.6 }),
      noise(1700 * pitch, 6, seconds, { level: 0.5 }),
    ],
    [knock('wood', 1100, 0.05)],
  ),
  mummy: small(
    (pitch, seconds) => [
      ...voiceOf(70, ['u', 'u'], 1.3, 7)(pitch, seconds),
      noise(900, 2, seconds, { level: 0.3 }),
    ],
    [noise(400, 1, 0.12)],
  ),
  sphinx: boss(voiceOf(150, ['a', 'e', 'a'], 1.3, 31)),
  lantern: small(
    (pitch, seconds) => [
      sine([620 * pitch, 930 * pitch, 540 * pitch], seconds, {
        attackSeconds: seconds / 3,
        modulation: [7, 0.03, 0.4],
      }),
    ],
    [swish([1400, 600], 0.16)],
  ),
  kappa: small(voiceOf(190, ['e', 'a'], 0.9, 38), [
    sine([300, 700], 0.08),
    noise(1300, 2, 0.1, { level: 0.5 }),
  ]),
  oni: boss(voiceOf(72, ['a', 'o', 'o'], 1.45, 26)),
  cart: { ...small(timber, []), blow: null },
  lair: {
    ...boss((pitch, seconds) => [grains([30, 110, 14], 500 * pitch, seconds, { hold: 0.5 })]),
    blow: null,
  },
} satisfies Record<string, UnitSounds>;
