import type { MissionData } from '../mission.ts';

export const twoKettles: MissionData = {
  name: 'twoKettles',
  title: 'Two Kettles',
  land: 'fjords',
  story: [
    'Two villages each want a factory, and neither will share a wall with the other.',
    'Their ancestors have got up to see what the fuss is. Keep both kettles boiling.',
  ],
  pin: [40, 22],
  hours: ['dawn', 'day'],
  goal: { type: 'keepBoth' },
  feats: [
    ['factoryHealth', 90],
    ['forks', 4],
  ],
  unlocks: ['tosser', 'piper'],
  map: {
    seed: 404,
    clearingMetres: 46,
    riseMetres: 0,
    roads: [
      [
        [22, 84, 12],
        [54, 92, 9],
        [84, 104, 6],
      ],
      [
        [234, 92, 12],
        [202, 94, 9],
        [172, 104, 6],
      ],
      [
        [128, 234, 12],
        [136, 200, 10],
        [128, 174, 6],
      ],
    ],
    fields: [
      [112, 156, 1],
      [146, 156, 1],
      [128, 106, 1],
      [70, 170, 2],
    ],
    lochs: [
      [128, 44, 26, 52],
      [206, 186, 34, 22],
    ],
  },
  factories: [
    [102, 134],
    [154, 134],
  ],
  coins: 500,
  firstWaveSeconds: 30,
  waveSeconds: 52,
  waves: [
    ['The restless dead', [0], { draugr: 6 }],
    ['More of them', [1], { draugr: 8, redcap: 14 }],
    ['From both sides', [0, 1], { draugr: 10, bogle: 10, redcap: 16 }],
    ['A singer', [2], { huldra: 2, draugr: 14, trow: 8 }],
    ['A war band', [0, 1], { huldra: 2, draugr: 20, bogle: 16, redcap: 30 }],
    ['The whole barrow', [0, 1, 2], { huldra: 4, draugr: 36, trow: 10, bogle: 20 }],
  ],
  strength: [2.6, 2.55],
  toughness: 1,
};
