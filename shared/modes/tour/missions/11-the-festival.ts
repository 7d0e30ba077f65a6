import type { MissionData } from '../mission.ts';

export const theFestival: MissionData = {
  name: 'theFestival',
  title: 'The Lantern Festival',
  land: 'terraces',
  story: [
    'The temple has ordered three cartloads for the festival, at the top of nine hundred steps.',
    'Not all of the lanterns along the way were hung by the monks.',
  ],
  pin: [83, 68],
  hours: ['dusk', 'night'],
  goal: { type: 'escort', count: 3, firstSeconds: 110, ambush: { lantern: 1.4, kappa: 0.5 } },
  feats: [
    ['cartsLost', 0],
    ['seconds', 400],
  ],
  unlocks: ['windmill'],
  map: {
    seed: 1111,
    clearingMetres: 32,
    riseMetres: 0,
    rimMetres: 10,
    roads: [
      [
        [232, 140, 12],
        [200, 156, 9],
        [166, 140, 5],
      ],
      [
        [110, 234, 12],
        [104, 198, 9],
        [118, 166, 5],
      ],
      [
        [206, 36, 12],
        [184, 66, 9],
        [156, 100, 5],
      ],
    ],
    tracks: [
      [
        [50, 48, 12],
        [56, 84, 7],
        [92, 82, 7],
        [102, 106, 6],
      ],
    ],
    fields: [
      [128, 101, 1],
      [104, 146, 1],
      [160, 184, 2],
    ],
    lochs: [[62, 150, 30, 24]],
  },
  factories: [[128, 128]],
  coins: 500,
  firstWaveSeconds: 30,
  waveSeconds: 56,
  waves: [
    ['Early guests', [0], { redcap: 14 }],
    ['Lights in the air', [1], { lantern: 12 }],
    ['River folk', [2], { kappa: 8, bogle: 8 }],
    ['A night parade', [0, 1], { lantern: 16, redcap: 24 }],
    ['Gatecrashers', [1, 2], { giant: 1, kappa: 10, trow: 6, bogle: 14 }],
    ['The procession', [0, 1, 2], { giant: 1.5, kappa: 14, lantern: 22, redcap: 30 }],
  ],
  strength: [7.2, 5.1],
  toughness: 3.1,
};
