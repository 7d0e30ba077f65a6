import type { ProjectileName } from '../../../shared/rules/projectiles.ts';
import {
  vocal,
  grains,
  knock,
  reed,
  sine,
  noise,
  sound,
  swish,
  type Layer,
  type Sound,
} from '../synth/layers.ts';

/** Bubbles in a thick liquid, each rising from its own pitch. */
const bubbles = (pitches: number[], apart: number, level: number): Layer[] =>
  pitches.map((hertz, index) =>
    sine([hertz, hertz * 1.9], 0.07, { at: apart * (index + 0.6), level: level * 0.8 ** index }),
  );

/** A series of bounces, each sooner and quieter than the last. */
const bounces = (material: 'wood' | 'stone', hertz: number, seconds: number, apart: number): Layer[] =>
  [0, 1, 1.6].flatMap((gaps, index) =>
    knock(material, hertz * (1 + 0.06 * index), seconds, { at: gaps * apart, level: 0.45 ** index }),
  );

const HEAVY = { rank: 2, gapSeconds: 0.25 };

const PLAIN = {
  porridge: {
    launched: sound(0.17, [sine([260, 620], 0.06, { level: 0.6 }), swish([600, 1400, 900], 0.2)]),
    landed: sound(0.4, [
      noise([2300, 900, 450], 2, 0.16),
      sine([260, 110], 0.1, { level: 0.8 }),
      bubbles([420, 610, 350], 0.04, 0.55),
    ]),
  },
  pebble: {
    launched: sound(0.1, [swish([1500, 2900], 0.12)]),
    landed: sound(0.2, [bounces('stone', 1250, 0.045, 0.08)]),
  },
  neep: {
    launched: sound(0.26, [
      reed([120, 185, 170], [1400, 400], 0.26, { attackSeconds: 0.003, hold: 0, modulation: [26, 0.08, 0] }),
      swish([900, 2200], 0.1, { level: 0.35 }),
    ]),
    landed: sound(0.45, [sine([520, 290], 0.08), knock('wood', 340, 0.1), noise(1700, 1.5, 0.03)]),
  },
  pot: {
    launched: sound(
      0.5,
      [
        sine([120, 260, 300], 0.24),
        noise([300, 900], 4, 0.2, { level: 0.7 }),
        sine([700, 1250, 1350], 0.6, { at: 0.1, level: 0.08, attackSeconds: 0.15, hold: 0.3 }),
      ],
      HEAVY,
    ),
    landed: sound(
      0.72,
      [
        sine([170, 60], 0.3),
        noise([2000, 700, 300], 1.4, 0.42),
        knock('iron', 310, 0.3, { level: 0.3 }),
        bubbles([230, 380, 290, 480, 340, 560], 0.075, 0.6),
      ],
      HEAVY,
    ),
  },
  caber: {
    // "Hup!", then the swish of a tumbling throw.
    launched: sound(0.36, [
      vocal([105, 150], ['u', 'a'], 1.15, 0.16),
      swish([300, 520, 260], 0.7, { at: 0.1, level: 0.8, modulation: [6, 0, 0.85] }),
    ]),
    landed: sound(0.68, [sine([130, 65], 0.25), bounces('wood', 165, 0.36, 0.17)], HEAVY),
  },
  pole: {
    launched: sound(
      0.5,
      [
        knock('wood', 210, 0.14),
        reed([62, 88, 80], [900, 250], 0.45, { attackSeconds: 0.004, hold: 0, modulation: [17, 0.1, 0.3] }),
        swish([1500, 500], 0.3, { level: 0.5 }),
      ],
      HEAVY,
    ),
    // A thud, then the shaft vibrating.
    landed: sound(
      0.55,
      [
        knock('wood', 190, 0.22),
        noise(900, 1, 0.05),
        reed([98, 110], 420, 0.55, { hold: 0.1, level: 0.6, modulation: [21, 0.04, 0.9] }),
      ],
      HEAVY,
    ),
  },
  stone: {
    launched: sound(
      0.42,
      [
        knock('stone', 280, 0.12, { level: 0.7 }),
        noise([260, 200, 150], 4, 1.7, { attackSeconds: 0.1, hold: 0.45, modulation: [9, 0, 0.35] }),
        grains([420, 160], [700, 450], 1.6, { attackSeconds: 0.1, hold: 0.4, level: 0.35 }),
      ],
      { ...HEAVY, gapSeconds: 0.5 },
    ),
    landed: sound(0.36, [knock('stone', 540, 0.2), sine([200, 140], 0.08), noise(2400, 2, 0.015)]),
  },
  haggis: {
    launched: sound(
      0.45,
      [
        vocal([130, 185], ['u', 'a'], 1.1, 0.18),
        sine([1500, 700], 1, { at: 0.15, level: 0.12, attackSeconds: 0.2, hold: 0.6 }),
      ],
      HEAVY,
    ),
    landed: sound(
      0.85,
      [
        sine([150, 48], 0.45),
        noise([2400, 800, 260], 1.2, 0.6),
        bubbles([190, 310, 240, 420, 280], 0.09, 0.7),
      ],
      { ...HEAVY, priority: 5 },
    ),
  },
  boulder: {
    launched: sound(
      0.45,
      [
        vocal([62, 82, 66], ['u', 'o'], 1.5, 0.42, { modulation: [27, 0.05, 0.5] }),
        swish([180, 420, 200], 0.65, { at: 0.2 }),
      ],
      HEAVY,
    ),
    landed: sound(
      0.85,
      [
        sine([125, 44], 0.5),
        noise([700, 160], 1, 0.5, { level: 0.9 }),
        knock('stone', 190, 0.2, { level: 0.6 }),
        grains([130, 18], [1300, 700], 0.9, { at: 0.04, level: 0.55, hold: 0.25 }),
      ],
      HEAVY,
    ),
  },
};

export const PROJECTILE_SOUNDS: Record<ProjectileName, Record<'launched' | 'landed', Sound>> = {
  ...PLAIN,
  tattie: {
    launched: sound(
      0.3,
      [
        [330, 410, 370, 480, 440].map((hertz, index) =>
          sine([hertz, hertz * 0.6], 0.05, { at: index * 0.025 }),
        ),
        noise(1400, 1, 0.1, { level: 0.5 }),
      ],
      HEAVY,
    ),
    landed: sound(0.25, [bounces('wood', 460, 0.05, 0.05)]),
  },
  swede: {
    launched: sound(
      0.4,
      [
        noise([3200, 1500], 1.5, 0.04),
        reed([210, 320, 290], [2400, 600], 0.4, { attackSeconds: 0.002, hold: 0 }),
        swish([3000, 900], 0.35, { level: 0.5 }),
      ],
      HEAVY,
    ),
    landed: sound(0.55, [sine([300, 120], 0.16), knock('wood', 230, 0.16), noise(1300, 1.2, 0.06)]),
  },
  hotPot: {
    launched: sound(
      0.5,
      [
        sine([90, 170], 0.2),
        swish([250, 900, 500], 0.7),
        grains([90, 30], [3200, 2400], 0.7, { level: 0.4 }),
      ],
      HEAVY,
    ),
    landed: sound(
      0.7,
      [
        sine([130, 50], 0.3),
        noise([400, 1300, 500], 0.8, 0.7, { attackSeconds: 0.05 }),
        grains([140, 25], [3600, 2200], 1.1, { level: 0.6, hold: 0.3 }),
      ],
      HEAVY,
    ),
  },
  thickPot: {
    launched: sound(0.5, [sine([70, 190], 0.34), bubbles([140, 110], 0.12, 0.7)], HEAVY),
    landed: sound(
      0.7,
      [sine([140, 45], 0.22), noise([900, 250], 2, 0.2), knock('stone', 420, 0.12, { at: 0.24, level: 0.6 })],
      HEAVY,
    ),
  },
  ram: {
    launched: sound(
      0.55,
      [
        knock('iron', 170, 0.4),
        vocal([170, 150], ['e', 'e'], 1, 0.4, { at: 0.05, level: 0.5, modulation: [11, 0.05, 0.6] }),
      ],
      HEAVY,
    ),
    landed: sound(0.65, [sine([120, 50], 0.3), knock('iron', 130, 0.5)], HEAVY),
  },
  whirler: {
    launched: sound(
      0.45,
      [knock('wood', 260, 0.1), swish([380, 700, 300], 0.9, { modulation: [13, 0, 0.95] })],
      HEAVY,
    ),
    landed: sound(0.5, [bounces('wood', 220, 0.24, 0.1)], HEAVY),
  },
  crackedStone: {
    launched: sound(
      0.5,
      [
        knock('iron', 620, 0.16),
        knock('stone', 330, 0.14, { at: 0.4 }),
        grains([300, 60], [1500, 700], 0.8, { at: 0.4, level: 0.6 }),
      ],
      HEAVY,
    ),
    landed: sound(0.36, [bounces('stone', 480, 0.14, 0.07)]),
  },
  shard: { launched: PLAIN.pebble.launched, landed: sound(0.2, [bounces('stone', 860, 0.06, 0.06)]) },
  iceStone: {
    launched: sound(
      0.4,
      [
        [1570, 2090, 2640].map((hertz, index) => sine(hertz, 0.5, { at: index * 0.07, level: 0.4 })),
        noise([3800, 2400], 3, 1.1, { attackSeconds: 0.1, hold: 0.3, level: 0.5 }),
      ],
      { ...HEAVY, gapSeconds: 0.5 },
    ),
    landed: sound(0.36, [bounces('stone', 1900, 0.1, 0.06)]),
  },
};
