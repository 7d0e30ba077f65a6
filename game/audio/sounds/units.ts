import type { AbilityName } from '../../../shared/rules/abilities.ts';
import type { UnitName } from '../../../shared/rules/units.ts';
import { NOTE } from '../music/scale.ts';
import {
  vocal,
  grains,
  knock,
  reed,
  sine,
  noise,
  pipeRun,
  sound,
  swish,
  type Layer,
  type Sound,
} from '../synth/layers.ts';
import { CREATURE_SOUNDS, type UnitSounds } from './creatures.ts';

const { G, A, B, c, d, e, g, a } = NOTE;

/** Repeated vocal sounds are more tiring than thuds, so they have longer gaps. */
const SPAWNED = { gapSeconds: 2 };
const HURT = { gapSeconds: 0.45 };
const DIED = { gapSeconds: 0.3, rank: 1.5 };
const CLANSMAN_DIED = { gapSeconds: 0.9, rank: 3 };

/** A body hitting the ground. */
const flump = (at: number, hertz: number): Layer[] => [
  sine([hertz, hertz / 2], 0.16, { at, level: 0.8 }),
  noise(hertz * 3, 1, 0.1, { at, level: 0.4 }),
];

/** The "ch" of "och". */
const ch = (at: number): Layer => noise(1500, 3, 0.14, { at, level: 0.35, attackSeconds: 0.03, hold: 0.3 });

const hooves = (count: number): Layer[] =>
  Array.from({ length: count }, (_, index) =>
    sine(index % 2 ? [520, 400] : [700, 560], 0.05, { at: index * 0.085, level: 0.6 }),
  );

export const UNIT_SOUNDS: Record<UnitName, UnitSounds> = {
  scotsman: {
    // "Och aye."
    spawned: sound(
      0.34,
      [
        vocal([140, 150], ['o'], 1, 0.12),
        ch(0.08),
        vocal([150, 185, 135], ['a', 'a', 'i'], 1, 0.32, { at: 0.22 }),
      ],
      SPAWNED,
    ),
    hurt: sound(0.27, [vocal([205, 160], ['o'], 1, 0.13), ch(0.08)], HURT),
    died: sound(
      0.5,
      [vocal([215, 240, 170, 105], ['a', 'o', 'u'], 1, 0.55), flump(0.42, 150)],
      CLANSMAN_DIED,
    ),
    blow: null,
  },
  piper: {
    spawned: sound(0.3, [pipeRun([A, c, e, a], 0.08, 0.4)], { ...SPAWNED, tuned: true }),
    hurt: sound(0.22, [reed([e, a * 1.2, g], 1500, 0.14)], HURT),
    // A bagpipe slowly deflating.
    died: sound(
      0.48,
      [
        reed([a, e, d, B, G / 2], [1500, 600], 1.1, { modulation: [7, 0.03, 0.2] }),
        reed([A / 2, A / 2.2, A / 5], [700, 250], 1.35, { level: 0.7 }),
        noise([2000, 800], 1.5, 0.5, { at: 0.9, level: 0.15, attackSeconds: 0.1 }),
      ],
      CLANSMAN_DIED,
    ),
    blow: null,
  },
  tosser: {
    // "Ho ho."
    spawned: sound(
      0.38,
      [vocal([120, 105], ['o'], 1.15, 0.16), vocal([108, 84], ['o'], 1.15, 0.28, { at: 0.2 })],
      SPAWNED,
    ),
    hurt: sound(0.28, [vocal([125, 92], ['u', 'o'], 1.15, 0.17)], HURT),
    died: sound(
      0.58,
      [
        vocal([135, 150, 100, 66], ['o', 'a', 'u'], 1.2, 0.7),
        flump(0.55, 110),
        knock('wood', 170, 0.3, { at: 0.72 }),
      ],
      CLANSMAN_DIED,
    ),
    blow: null,
  },
  chieftain: {
    spawned: sound(0.42, [pipeRun([A, e, a], 0.1, 0.5), flump(0, 120)], {
      ...SPAWNED,
      priority: 3,
      tuned: true,
    }),
    hurt: sound(0.26, [knock('iron', 620, 0.1), vocal([140, 110], ['o'], 1.1, 0.14, { level: 0.6 })], HURT),
    died: sound(
      0.8,
      [
        vocal([150, 180, 120, 70], ['a', 'a', 'o', 'u'], 1.15, 0.95),
        flump(0.7, 105),
        knock('iron', 540, 0.5, { at: 0.85 }),
      ],
      { gapSeconds: 0.5, priority: 10, minNearness: 0.4 },
    ),
    blow: sound(0.4, [swish([700, 2400, 1200], 0.18), knock('iron', 760, 0.22, { at: 0.13 })], {
      priority: 2,
    }),
  },
  redcap: {
    spawned: sound(
      0.2,
      [vocal([560, 640, 470], ['i', 'e'], 0.8, 0.5, { modulation: [11, 0.06, 0.95] })],
      SPAWNED,
    ),
    hurt: sound(0.14, [vocal([620, 820], ['i'], 0.8, 0.08)], HURT),
    died: sound(
      0.28,
      [vocal([760, 900, 420], ['i', 'e', 'u'], 0.75, 0.22), sine([300, 900], 0.05, { at: 0.19 })],
      DIED,
    ),
    blow: sound(0.2, [swish([1800, 3200], 0.07), knock('iron', 980, 0.09, { at: 0.05 })]),
  },
  bogle: {
    spawned: sound(
      0.2,
      [vocal([240, 370, 300], ['u'], 0.9, 0.75, { attackSeconds: 0.2, modulation: [6, 0.05, 0.2] })],
      SPAWNED,
    ),
    hurt: sound(0.15, [vocal([330, 440], ['u', 'o'], 0.9, 0.12)], HURT),
    died: sound(
      0.26,
      [
        sine([720, 600, 210], 0.5, { hold: 0.4, modulation: [13, 0.08, 0.3] }),
        swish([1600, 400], 0.4, { level: 0.5 }),
      ],
      DIED,
    ),
    blow: null,
  },
  trow: {
    spawned: sound(
      0.28,
      [vocal([92, 108, 80], ['u', 'o', 'u'], 1.1, 0.45, { modulation: [8, 0.04, 0.7] })],
      SPAWNED,
    ),
    hurt: sound(0.22, [vocal([118, 90], ['e', 'u'], 1.1, 0.14, { modulation: [35, 0.05, 0.6] })], HURT),
    // A shield rolling on its rim and settling.
    died: sound(
      0.4,
      [
        vocal([130, 70], ['a', 'u'], 1.15, 0.3),
        ...[0.22, 0.38, 0.5, 0.59, 0.65].map((at, index) =>
          knock('iron', 330, 0.16, { at, level: 0.8 ** (index + 1) }),
        ),
      ],
      DIED,
    ),
    blow: sound(0.32, [
      swish([500, 900], 0.1, { level: 0.4 }),
      knock('wood', 230, 0.14, { at: 0.08 }),
      flump(0.08, 160),
    ]),
  },
  kelpie: {
    spawned: sound(
      0.34,
      [
        vocal([620, 1050, 900, 700, 430], ['i', 'e', 'a'], 0.9, 0.85, { modulation: [12, 0.09, 0.55] }),
        hooves(4),
      ],
      { ...SPAWNED, priority: 2 },
    ),
    hurt: sound(0.2, [noise([900, 500], 2, 0.22, { hold: 0.3, modulation: [32, 0, 0.9] })], HURT),
    // The kelpie dissolving into water.
    died: sound(
      0.42,
      [
        vocal([950, 720, 330], ['e', 'a', 'u'], 0.9, 0.55, { modulation: [13, 0.1, 0.5] }),
        noise([2600, 900], 1, 0.5, { at: 0.35, level: 0.7, attackSeconds: 0.02 }),
        grains([60, 20], [900, 1700], 0.5, { at: 0.45, level: 0.5 }),
      ],
      DIED,
    ),
    blow: sound(0.28, [hooves(2), flump(0.085, 190)]),
  },
  giant: {
    spawned: sound(
      0.6,
      [
        vocal([52, 70, 48], ['u', 'o', 'u'], 1.5, 1.2, { attackSeconds: 0.2, modulation: [19, 0.04, 0.5] }),
        flump(0, 100),
        flump(0.6, 90),
      ],
      { gapSeconds: 2.5, priority: 3, minNearness: 0.3 },
    ),
    hurt: sound(0.24, [knock('stone', 360, 0.1), grains([160, 40], 1500, 0.2, { level: 0.5 })], HURT),
    died: sound(
      0.9,
      [
        vocal([72, 60, 36], ['o', 'u'], 1.5, 0.8, { level: 0.7, modulation: [21, 0.05, 0.5] }),
        grains([30, 110, 14], [900, 420], 1.7, { hold: 0.5 }),
        grains([15, 50, 8], [380, 210], 1.5, { at: 0.2, hold: 0.5 }),
        sine([110, 40], 0.7, { at: 0.55 }),
        noise([500, 140], 1, 0.9, { at: 0.55, level: 0.7 }),
      ],
      { gapSeconds: 0.8, priority: 4, minNearness: 0.15 },
    ),
    blow: null,
  },
  nuckelavee: {
    // Two voices: the horse's and the rider's.
    spawned: sound(
      0.95,
      [
        vocal([55, 88, 78, 46], ['u', 'a', 'a', 'o'], 1.4, 2.1, {
          attackSeconds: 0.3,
          modulation: [29, 0.08, 0.6],
        }),
        vocal([300, 560, 470, 190], ['e', 'i', 'a'], 1.1, 1.7, {
          at: 0.3,
          level: 0.6,
          modulation: [9, 0.1, 0.6],
        }),
        swish([250, 800, 200], 2.2, { level: 0.4 }),
      ],
      { gapSeconds: 3, priority: 10, minNearness: 0.7 },
    ),
    hurt: sound(0.3, [vocal([84, 62], ['a', 'o'], 1.4, 0.32, { modulation: [30, 0.08, 0.7] })], {
      gapSeconds: 1.1,
    }),
    died: sound(
      1,
      [
        vocal([96, 110, 62, 32], ['a', 'a', 'o', 'u'], 1.4, 1.9, { modulation: [24, 0.08, 0.6] }),
        vocal([620, 480, 110], ['i', 'a', 'u'], 1.1, 1.6, { level: 0.6, modulation: [8, 0.12, 0.6] }),
        sine([110, 38], 0.9, { at: 1.4 }),
        noise([1500, 160], 1, 1.1, { at: 1.4, level: 0.8 }),
      ],
      { gapSeconds: 3, priority: 10, minNearness: 0.7 },
    ),
    blow: sound(
      0.7,
      [swish([200, 800, 300], 0.32), flump(0.22, 115), grains([120, 30], 800, 0.35, { at: 0.22 })],
      {
        gapSeconds: 1,
        priority: 3,
      },
    ),
  },
  ...CREATURE_SOUNDS,
};

/** Sounds that repeat while a unit works. */
export const WORK_SOUNDS = {
  hammer: sound(0.24, [knock('wood', 480, 0.1), knock('iron', 1350, 0.07, { level: 0.3 })], {
    gapSeconds: 0.11,
  }),
  sickle: sound(0.11, [swish([2200, 4200], 0.17), grains(320, 3000, 0.16, { at: 0.08, level: 0.7 })], {
    gapSeconds: 0.3,
  }),
  // Short, and within the drones' chord, so that it fits whatever tune is playing.
  piping: sound(
    0.15,
    [pipeRun([A, e, A, c, e, a, e], 0.13, 0.55), reed(A / 2, 600, 1.45, { level: 0.5, attackSeconds: 0.15 })],
    { gapSeconds: 5, tuned: true },
  ),
};

/** Played when a Chieftain uses an ability. The haggis has none, since it already has a projectile's sounds. */
export const ABILITY_SOUNDS: Record<AbilityName, Sound | null> = {
  haggis: null,
  charge: sound(
    0.55,
    [vocal([130, 190, 175], ['a', 'a', 'e'], 1.1, 0.7), swish([300, 1200], 0.8, { level: 0.6 })],
    { priority: 6 },
  ),
  warCry: sound(
    0.65,
    [
      vocal([120, 165, 165, 140], ['o', 'a', 'a', 'i'], 1.15, 1.1),
      pipeRun([A, c, e, a], 0.09, 0.9, 0.25),
      flump(0, 110),
    ],
    { priority: 6, tuned: true },
  ),
};
