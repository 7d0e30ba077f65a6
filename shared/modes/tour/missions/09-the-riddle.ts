import type { MissionData } from '../mission.ts';

export const theRiddle: MissionData = {
  name: 'theRiddle',
  title: 'The Riddle',
  land: 'desert',
  story: [
    '“What has no legs, yet runs round hills?” asked the Sphinx. “A haggis,” we said.',
    'It was not the answer on her card. No tower will stop her, so keep men on foot.',
  ],
  pin: [58, 68],
  hours: ['day', 'dusk'],
  goal: { type: 'boss' },
  feats: [
    ['factoryHealth', 85],
    ['towers', 10],
  ],
  unlocks: ['ram'],
  map: {
    seed: 909,
    clearingMetres: 38,
    riseMetres: 0,
    roads: [
      [
        [234, 118, 16],
        [200, 126, 15],
        [170, 126, 10],
      ],
      [
        [52, 40, 12],
        [78, 70, 10],
        [100, 96, 6],
      ],
      [
        [44, 214, 12],
        [74, 186, 10],
        [100, 160, 6],
      ],
    ],
    fields: [
      [132, 100, 1],
      [134, 157, 1],
      [74, 128, 3],
    ],
    lochs: [
      [140, 74, 22, 13],
      [140, 184, 22, 13],
      [52, 128, 12, 14],
    ],
  },
  factories: [[128, 128]],
  coins: 450,
  firstWaveSeconds: 30,
  waveSeconds: 52,
  waves: [
    ['Something under the sand', [0], { scarab: 7 }],
    ['Raiders', [1], { bogle: 6, redcap: 18 }],
    ['Her scribes', [2], { mummy: 3, redcap: 18 }],
    ['A plague', [0], { scarab: 22, bogle: 8 }],
    ['A colossus', [1, 2], { giant: 1, mummy: 2, trow: 10, bogle: 14 }],
    ['A procession', [0, 1], { mummy: 5, scarab: 16, redcap: 44 }],
    ['The Sphinx', [0, 1, 2], { mummy: 5, scarab: 20, trow: 14, bogle: 22 }],
  ],
  strength: [4.3, 4.6],
  toughness: 2.1,
};
