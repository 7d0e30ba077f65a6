import type { MissionData } from '../mission.ts';

export const theIceRoad: MissionData = {
  name: 'theIceRoad',
  title: 'The Ice Road',
  land: 'fjords',
  story: [
    'The harbour has frozen, and the fishermen have eaten nothing but fish since autumn.',
    'Take three carts down to them. The cow will not go a step without company.',
  ],
  pin: [48, 12],
  hours: ['day', 'dusk'],
  goal: { type: 'escort', count: 3, firstSeconds: 100, ambush: { draugr: 1.2, redcap: 2.5 } },
  feats: [
    ['cartsLost', 0],
    ['menLost', 10],
  ],
  unlocks: ['marksman'],
  map: {
    seed: 505,
    clearingMetres: 32,
    riseMetres: 4,
    roads: [
      [
        [24, 170, 12],
        [58, 160, 10],
        [90, 144, 5],
      ],
      [
        [220, 214, 12],
        [188, 186, 10],
        [158, 156, 5],
      ],
    ],
    tracks: [
      [
        [168, 36, 11],
        [136, 58, 8],
        [146, 92, 6],
      ],
    ],
    fields: [
      [108, 110, 1],
      [155, 122, 1],
      [120, 186, 2],
    ],
    lochs: [
      [208, 70, 40, 44],
      [84, 58, 34, 26],
    ],
  },
  factories: [[128, 128]],
  coins: 450,
  firstWaveSeconds: 30,
  waveSeconds: 56,
  waves: [
    ['Scouts', [0], { redcap: 14 }],
    ['The restless dead', [1], { draugr: 9 }],
    ['Stone throwers', [0], { draugr: 6, bogle: 12 }],
    ['A singer', [1], { huldra: 2, draugr: 12, redcap: 16 }],
    ['A war band', [0, 1], { draugr: 16, trow: 6, bogle: 14 }],
    ['A shield wall', [0, 1], { huldra: 3, draugr: 16, trow: 16, redcap: 24 }],
  ],
  strength: [2.5, 2.8],
  toughness: 1.5,
};
