import type { AbilityName } from '../../../shared/modes/skirmish/rules.ts';
import type { UnitName } from '../../../shared/rules/units.ts';
import {
  cry,
  grit,
  knock,
  reed,
  ring,
  rush,
  skirl,
  sound,
  swish,
  type Layer,
  type Sound,
} from '../synth/layers.ts';
import { NOTE } from '../music/scale.ts';

const { G, A, B, c, d, e, g, a } = NOTE;

type UnitSounds = Record<'came' | 'hurt' | 'fell', Sound> & {
  /** Of one who fights hand to hand. */
  blow: Sound | null;
};

/** Voices tire the ear sooner than thuds do. */
const CAME = { gapSeconds: 2 };
const HURT = { gapSeconds: 0.45 };
const FELL = { gapSeconds: 0.3, rank: 1.5 };
const CLANSMAN_FELL = { gapSeconds: 0.9, rank: 3 };

/** A body meets the ground. */
const flump = (at: number, hertz: number): Layer[] => [
  ring([hertz, hertz / 2], 0.16, { at, level: 0.8 }),
  rush(hertz * 3, 1, 0.1, { at, level: 0.4 }),
];

/** The "ch" of "och". */
const ch = (at: number): Layer => rush(1500, 3, 0.14, { at, level: 0.35, attackSeconds: 0.03, hold: 0.3 });

const hooves = (count: number): Layer[] =>
  Array.from({ length: count }, (_, index) =>
    ring(index % 2 ? [520, 400] : [700, 560], 0.05, { at: index * 0.085, level: 0.6 }),
  );

export const UNIT_SOUNDS: Record<UnitName, UnitSounds> = {
  scotsman: {
    // "Och aye."
    came: sound(
      0.34,
      [
        cry([140, 150], ['o'], 1, 0.12),
        ch(0.08),
        cry([150, 185, 135], ['a', 'a', 'i'], 1, 0.32, { at: 0.22 }),
      ],
      CAME,
    ),
    hurt: sound(0.27, [cry([205, 160], ['o'], 1, 0.13), ch(0.08)], HURT),
    fell: sound(0.5, [cry([215, 240, 170, 105], ['a', 'o', 'u'], 1, 0.55), flump(0.42, 150)], CLANSMAN_FELL),
    blow: null,
  },
  piper: {
    came: sound(0.3, [skirl([A, c, e, a], 0.08, 0.4)], { ...CAME, tuned: true }),
    hurt: sound(0.22, [reed([e, a * 1.2, g], 1500, 0.14)], HURT),
    // The bag goes down, and takes its time about it.
    fell: sound(
      0.48,
      [
        reed([a, e, d, B, G / 2], [1500, 600], 1.1, { shake: [7, 0.03, 0.2] }),
        reed([A / 2, A / 2.2, A / 5], [700, 250], 1.35, { level: 0.7 }),
        rush([2000, 800], 1.5, 0.5, { at: 0.9, level: 0.15, attackSeconds: 0.1 }),
      ],
      CLANSMAN_FELL,
    ),
    blow: null,
  },
  tosser: {
    // "Ho ho."
    came: sound(
      0.38,
      [cry([120, 105], ['o'], 1.15, 0.16), cry([108, 84], ['o'], 1.15, 0.28, { at: 0.2 })],
      CAME,
    ),
    hurt: sound(0.28, [cry([125, 92], ['u', 'o'], 1.15, 0.17)], HURT),
    fell: sound(
      0.58,
      [
        cry([135, 150, 100, 66], ['o', 'a', 'u'], 1.2, 0.7),
        flump(0.55, 110),
        knock('wood', 170, 0.3, { at: 0.72 }),
      ],
      CLANSMAN_FELL,
    ),
    blow: null,
  },
  chieftain: {
    came: sound(0.42, [skirl([A, e, a], 0.1, 0.5), flump(0, 120)], { ...CAME, rank: 3, tuned: true }),
    hurt: sound(0.26, [knock('iron', 620, 0.1), cry([140, 110], ['o'], 1.1, 0.14, { level: 0.6 })], HURT),
    fell: sound(
      0.8,
      [
        cry([150, 180, 120, 70], ['a', 'a', 'o', 'u'], 1.15, 0.95),
        flump(0.7, 105),
        knock('iron', 540, 0.5, { at: 0.85 }),
      ],
      { gapSeconds: 0.5, rank: 10, carries: 0.4 },
    ),
    blow: sound(0.4, [swish([700, 2400, 1200], 0.18), knock('iron', 760, 0.22, { at: 0.13 })], { rank: 2 }),
  },
  redcap: {
    came: sound(0.2, [cry([560, 640, 470], ['i', 'e'], 0.8, 0.5, { shake: [11, 0.06, 0.95] })], CAME),
    hurt: sound(0.14, [cry([620, 820], ['i'], 0.8, 0.08)], HURT),
    fell: sound(
      0.28,
      [cry([760, 900, 420], ['i', 'e', 'u'], 0.75, 0.22), ring([300, 900], 0.05, { at: 0.19 })],
      FELL,
    ),
    blow: sound(0.2, [swish([1800, 3200], 0.07), knock('iron', 980, 0.09, { at: 0.05 })]),
  },
  bogle: {
    came: sound(
      0.2,
      [cry([240, 370, 300], ['u'], 0.9, 0.75, { attackSeconds: 0.2, shake: [6, 0.05, 0.2] })],
      CAME,
    ),
    hurt: sound(0.15, [cry([330, 440], ['u', 'o'], 0.9, 0.12)], HURT),
    fell: sound(
      0.26,
      [
        ring([720, 600, 210], 0.5, { hold: 0.4, shake: [13, 0.08, 0.3] }),
        swish([1600, 400], 0.4, { level: 0.5 }),
      ],
      FELL,
    ),
    blow: null,
  },
  trow: {
    came: sound(0.28, [cry([92, 108, 80], ['u', 'o', 'u'], 1.1, 0.45, { shake: [8, 0.04, 0.7] })], CAME),
    hurt: sound(0.22, [cry([118, 90], ['e', 'u'], 1.1, 0.14, { shake: [35, 0.05, 0.6] })], HURT),
    // Its shield rolls round on its rim, and settles.
    fell: sound(
      0.4,
      [
        cry([130, 70], ['a', 'u'], 1.15, 0.3),
        ...[0.22, 0.38, 0.5, 0.59, 0.65].map((at, index) =>
          knock('iron', 330, 0.16, { at, level: 0.8 ** (index + 1) }),
        ),
      ],
      FELL,
    ),
    blow: sound(0.32, [
      swish([500, 900], 0.1, { level: 0.4 }),
      knock('wood', 230, 0.14, { at: 0.08 }),
      flump(0.08, 160),
    ]),
  },
  kelpie: {
    came: sound(
      0.34,
      [cry([620, 1050, 900, 700, 430], ['i', 'e', 'a'], 0.9, 0.85, { shake: [12, 0.09, 0.55] }), hooves(4)],
      { ...CAME, rank: 2 },
    ),
    hurt: sound(0.2, [rush([900, 500], 2, 0.22, { hold: 0.3, shake: [32, 0, 0.9] })], HURT),
    // It goes back to water.
    fell: sound(
      0.42,
      [
        cry([950, 720, 330], ['e', 'a', 'u'], 0.9, 0.55, { shake: [13, 0.1, 0.5] }),
        rush([2600, 900], 1, 0.5, { at: 0.35, level: 0.7, attackSeconds: 0.02 }),
        grit([60, 20], [900, 1700], 0.5, { at: 0.45, level: 0.5 }),
      ],
      FELL,
    ),
    blow: sound(0.28, [hooves(2), flump(0.085, 190)]),
  },
  giant: {
    came: sound(
      0.6,
      [
        cry([52, 70, 48], ['u', 'o', 'u'], 1.5, 1.2, { attackSeconds: 0.2, shake: [19, 0.04, 0.5] }),
        flump(0, 100),
        flump(0.6, 90),
      ],
      { gapSeconds: 2.5, rank: 3, carries: 0.3 },
    ),
    hurt: sound(0.24, [knock('stone', 360, 0.1), grit([160, 40], 1500, 0.2, { level: 0.5 })], HURT),
    fell: sound(
      0.9,
      [
        cry([72, 60, 36], ['o', 'u'], 1.5, 0.8, { level: 0.7, shake: [21, 0.05, 0.5] }),
        grit([30, 110, 14], [900, 420], 1.7, { hold: 0.5 }),
        grit([15, 50, 8], [380, 210], 1.5, { at: 0.2, hold: 0.5 }),
        ring([110, 40], 0.7, { at: 0.55 }),
        rush([500, 140], 1, 0.9, { at: 0.55, level: 0.7 }),
      ],
      { gapSeconds: 0.8, rank: 4, carries: 0.15 },
    ),
    blow: null,
  },
  nuckelavee: {
    // Horse and rider, each with a throat of its own.
    came: sound(
      0.95,
      [
        cry([55, 88, 78, 46], ['u', 'a', 'a', 'o'], 1.4, 2.1, { attackSeconds: 0.3, shake: [29, 0.08, 0.6] }),
        cry([300, 560, 470, 190], ['e', 'i', 'a'], 1.1, 1.7, { at: 0.3, level: 0.6, shake: [9, 0.1, 0.6] }),
        swish([250, 800, 200], 2.2, { level: 0.4 }),
      ],
      { gapSeconds: 3, rank: 10, carries: 0.7 },
    ),
    hurt: sound(0.3, [cry([84, 62], ['a', 'o'], 1.4, 0.32, { shake: [30, 0.08, 0.7] })], { gapSeconds: 1.1 }),
    fell: sound(
      1,
      [
        cry([96, 110, 62, 32], ['a', 'a', 'o', 'u'], 1.4, 1.9, { shake: [24, 0.08, 0.6] }),
        cry([620, 480, 110], ['i', 'a', 'u'], 1.1, 1.6, { level: 0.6, shake: [8, 0.12, 0.6] }),
        ring([110, 38], 0.9, { at: 1.4 }),
        rush([1500, 160], 1, 1.1, { at: 1.4, level: 0.8 }),
      ],
      { gapSeconds: 3, rank: 10, carries: 0.7 },
    ),
    blow: sound(
      0.7,
      [swish([200, 800, 300], 0.32), flump(0.22, 115), grit([120, 30], 800, 0.35, { at: 0.22 })],
      {
        gapSeconds: 1,
        rank: 3,
      },
    ),
  },
};

/** What men are heard at while they live. */
export const WORK_SOUNDS = {
  hammer: sound(0.24, [knock('wood', 480, 0.1), knock('iron', 1350, 0.07, { level: 0.3 })], {
    gapSeconds: 0.11,
  }),
  sickle: sound(0.11, [swish([2200, 4200], 0.17), grit(320, 3000, 0.16, { at: 0.08, level: 0.7 })], {
    gapSeconds: 0.3,
  }),
  // Short, and all in the drones' own chord, so that it fits whatever tune is playing.
  piping: sound(
    0.15,
    [skirl([A, e, A, c, e, a, e], 0.13, 0.55), reed(A / 2, 600, 1.45, { level: 0.5, attackSeconds: 0.15 })],
    { gapSeconds: 5, tuned: true },
  ),
};

/** A Chieftain's abilities, as each is used. A haggis is heard as any other throw is. */
export const ABILITY_SOUNDS: Record<AbilityName, Sound | null> = {
  haggis: null,
  charge: sound(
    0.55,
    [cry([130, 190, 175], ['a', 'a', 'e'], 1.1, 0.7), swish([300, 1200], 0.8, { level: 0.6 })],
    { rank: 6 },
  ),
  warCry: sound(
    0.65,
    [
      cry([120, 165, 165, 140], ['o', 'a', 'a', 'i'], 1.15, 1.1),
      skirl([A, c, e, a], 0.09, 0.9, 0.25),
      flump(0, 110),
    ],
    { rank: 6, tuned: true },
  ),
};
