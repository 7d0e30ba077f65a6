import type { BuildingName } from '../../../shared/rules/buildings.ts';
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
  type Layer,
  type Sound,
} from '../synth/layers.ts';
import { NOTE } from '../music/scale.ts';

const { A, c, e, a } = NOTE;

type Material = 'wood' | 'stone' | 'iron';
type BuildingSounds = Record<'started' | 'finished' | 'upgraded' | 'hurt' | 'destroyed', Sound> & {
  /** Repeats while the finished building stands. */
  working: Sound | null;
};

const knocks = (material: Material, hertz: number, times: number[], rise = 1): Layer[] =>
  times.flatMap((at, index) => knock(material, hertz * rise ** index, 0.14, { at }));

/** A building's sounds, from its material, its pitch and the flourish that plays when it is finished. */
function built(material: Material, hertz: number, flourish: Layer[]): BuildingSounds {
  const events = { rank: 4, gapSeconds: 0.5, carries: 0.35, tuned: true };
  return {
    started: sound(0.36, [knocks(material, hertz, [0, 0.16]), grains([150, 40], 1200, 0.35, { level: 0.4 })]),
    finished: sound(0.5, [flourish, chimes([A, e], 0.12, 0.8, 0.3)], events),
    upgraded: sound(
      0.5,
      [knocks(material, hertz, [0, 0.07, 0.14], 1.2), chimes([c, e, a], 0.09, 0.7, 0.24)],
      events,
    ),
    hurt: sound(
      0.32,
      [knock(material, hertz * 0.7, 0.15), grains([200, 40], hertz * 4, 0.2, { level: 0.5 })],
      {
        gapSeconds: 0.22,
      },
    ),
    destroyed: sound(
      0.9,
      [
        reed([48, 75, 34], [900, 500], 0.4, { level: 0.5 }),
        sine([120, 42], 0.7, { at: 0.25 }),
        noise([1100, 180], 0.9, 1.1, { at: 0.25 }),
        grains([120, 12], [hertz * 4, hertz * 2], 1.4, { at: 0.25, hold: 0.3, level: 0.8 }),
        knocks(material, hertz, [0.28, 0.47, 0.6, 0.9], 0.86).map((layer) => ({
          ...layer,
          level: layer.level / 2,
        })),
      ],
      { priority: 6, gapSeconds: 0.4, minNearness: 0.35 },
    ),
    working: null,
  };
}

/** Walls are built and destroyed by the dozen, so their sounds are more subdued. */
const wall = (material: Material, hertz: number, flourish: Layer[]): BuildingSounds => ({
  ...built(material, hertz, flourish),
  finished: sound(0.34, flourish),
  destroyed: sound(
    0.62,
    [
      sine([140, 60], 0.3),
      knocks(material, hertz, [0, 0.11, 0.27], 0.85),
      grains([110, 15], [1200, 600], 0.8, { hold: 0.3 }),
    ],
    { priority: 3, gapSeconds: 0.3, minNearness: 0.15 },
  ),
});

const whistle = [a, e * 2].map((hertz) =>
  sine([hertz * 0.9, hertz, hertz, hertz, hertz], 0.7, { attackSeconds: 0.06, hold: 0.6, level: 0.5 }),
);

export const BUILDING_SOUNDS: Record<BuildingName, BuildingSounds> = {
  slinger: built('wood', 420, [
    reed([110, 190, 175], [1400, 400], 0.35, { hold: 0, modulation: [22, 0.1, 0] }),
  ]),
  mortar: built('iron', 290, [...knock('iron', A / 2, 0.6), sine([220, 480], 0.09, { at: 0.15 })]),
  launcher: built('wood', 260, knocks('wood', 700, [0, 0.05, 0.1, 0.15, 0.2], 1.06)),
  chute: built('stone', 380, [swish([200, 320], 0.25), ...knock('stone', 540, 0.2, { at: 0.18 })]),
  dyke: wall('stone', 440, knocks('stone', 520, [0, 0.09], 0.8)),
  gate: wall('wood', 300, [
    reed([38, 70, 52], [800, 1300], 0.3, { level: 0.6 }),
    ...knock('wood', 240, 0.16, { at: 0.28 }),
  ]),
  // A knock at the door, and an answer.
  bothy: built('wood', 320, [
    ...knocks('wood', 250, [0, 0.12]),
    vocal([150, 200], ['a', 'i'], 1, 0.2, { at: 0.26 }),
  ]),
  factory: {
    ...built('iron', 200, [...whistle, swish([2500, 3500], 0.7, { level: 0.25 })]),
    // Chuff, clank, glug.
    working: sound(
      0.17,
      [
        noise([900, 500], 1.5, 0.2, { attackSeconds: 0.02 }),
        sine([130, 85], 0.14),
        knock('iron', 410, 0.12, { at: 0.26, level: 0.3 }),
        noise([1400, 800], 1.5, 0.14, { at: 0.39, level: 0.5, attackSeconds: 0.02 }),
        sine([210, 430], 0.09, { at: 0.58, level: 0.6 }),
      ],
      { gapSeconds: 0.2 },
    ),
  },
};
