import type { MissionData } from '../mission.ts';

export const threeWells: MissionData = {
  name: 'threeWells',
  title: 'Three Wells',
  land: 'desert',
  story: [
    'We have come a thousand miles, and forgotten the oats.',
    'They grow at three wells, far apart. The sand between them is moving.',
  ],
  pin: [37, 70],
  hours: ['day', 'day'],
  goal: { type: 'harvest', count: 4000 },
  feats: [
    ['seconds', 390],
    ['menLost', 8],
  ],
  unlocks: ['scatterer'],
  map: {
    seed: 707,
    clearingMetres: 30,
    riseMetres: 0,
    roads: [
      [
        [24, 176, 13],
        [60, 168, 12],
        [94, 148, 7],
      ],
      [
        [232, 180, 13],
        [198, 168, 12],
        [162, 148, 7],
      ],
      [
        [128, 22, 13],
        [128, 56, 9],
        [128, 92, 6],
      ],
    ],
    fields: [
      [128, 154, 1],
      [92, 96, 3],
      [166, 96, 3],
    ],
    lochs: [
      [74, 82, 13, 11],
      [184, 82, 13, 11],
      [128, 176, 14, 10],
    ],
  },
  factories: [[128, 128]],
  coins: 450,
  firstWaveSeconds: 30,
  waveSeconds: 54,
  waves: [
    ['Something under the sand', [0], { scarab: 6 }],
    ['Raiders', [1], { scarab: 4, redcap: 18 }],
    ['A stampede', [2], { scarab: 6, kelpie: 7 }],
    ['The wrapped one', [0], { giant: 0.5, mummy: 2, bogle: 12, redcap: 20 }],
    ['A plague', [0, 1], { scarab: 22, redcap: 30 }],
    ['A procession', [1, 2], { giant: 1, mummy: 4, scarab: 14, trow: 10, bogle: 16 }],
  ],
  strength: [3.8, 3.3],
  toughness: 1.2,
  patch: { effects: { bountyShare: 0.15 }, mode: { haggisPrice: 10, endlessToughness: 0.6 } },
};
