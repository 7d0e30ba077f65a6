import type { MissionData } from '../mission.ts';

export const theTrollKing: MissionData = {
  name: 'theTrollKing',
  title: 'The Troll King',
  land: 'fjords',
  story: [
    'The king under the mountain has sent for the recipe. We sent him a turnip.',
    'He is coming in person, in a coat of ice. Keep the porridge hot.',
  ],
  pin: [56, 20],
  hours: ['dusk', 'night'],
  goal: { type: 'boss' },
  feats: [
    ['factoryHealth', 90],
    ['forks', 3],
  ],
  unlocks: ['launcher', 'boons'],
  map: {
    seed: 606,
    clearingMetres: 33,
    riseMetres: 1,
    rimMetres: 9,
    roads: [
      [
        [128, 22, 14],
        [122, 58, 10],
        [128, 92, 6],
      ],
      [
        [28, 196, 12],
        [62, 178, 9],
        [96, 150, 5],
      ],
      [
        [230, 190, 12],
        [196, 176, 9],
        [160, 150, 5],
      ],
    ],
    fields: [
      [106, 111, 1],
      [150, 111, 1],
      [128, 182, 2],
    ],
    lochs: [
      [58, 104, 42, 26],
      [200, 104, 42, 26],
    ],
  },
  factories: [[128, 128]],
  coins: 450,
  firstWaveSeconds: 30,
  waveSeconds: 52,
  waves: [
    ['Heralds', [0], { draugr: 6 }],
    ['Courtiers', [1], { trow: 5, redcap: 16 }],
    ['The royal choir', [2], { huldra: 3, draugr: 10 }],
    ['A cousin', [0], { giant: 1, draugr: 12, bogle: 12 }],
    ['The household guard', [1, 2], { huldra: 2, trow: 18, draugr: 12 }],
    ['A war band', [0, 2], { giant: 1, huldra: 2, draugr: 22, redcap: 40 }],
    ['The Troll king', [0, 1, 2], { huldra: 4, draugr: 30, trow: 14, bogle: 20 }],
  ],
  strength: [2.9, 3.2],
  toughness: 1.5,
};
