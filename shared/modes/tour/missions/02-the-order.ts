import type { MissionData } from '../mission.ts';

export const theOrder: MissionData = {
  name: 'theOrder',
  title: 'An Order from Abroad',
  land: 'highlands',
  story: [
    'A letter has come by boat: thirty haggis are wanted, and quickly.',
    'There is only one difficulty. Nobody has built the factory.',
  ],
  pin: [11, 31],
  hours: ['day', 'day'],
  teaches: 'factory',
  goal: { type: 'quota', count: 30 },
  feats: [
    ['seconds', 480],
    ['towers', 12],
  ],
  unlocks: ['chieftain', 'dyke', 'gate'],
  map: {
    seed: 202,
    clearingMetres: 33,
    riseMetres: 0,
    roads: [
      [
        [22, 150, 12],
        [56, 140, 10],
        [88, 136, 5],
      ],
      [
        [232, 166, 12],
        [200, 146, 10],
        [170, 138, 5],
      ],
    ],
    fields: [
      [108, 110, 1],
      [150, 110, 1],
      [128, 174, 2],
    ],
    lochs: [[128, 62, 110, 38]],
  },
  factories: [],
  coins: 700,
  firstWaveSeconds: 35,
  waveSeconds: 52,
  waves: [
    ['A few redcaps', [0], { redcap: 12 }],
    ['Stone throwers', [1], { bogle: 6, redcap: 14 }],
    ['Shields', [0], { trow: 6, redcap: 18 }],
    ['A war band', [1], { trow: 5, bogle: 12, redcap: 24 }],
    ['A stampede', [0, 1], { bogle: 10, redcap: 24, kelpie: 10 }],
    ['A shield wall', [1], { trow: 20, bogle: 12, redcap: 30 }],
    ['A swarm', [0, 1], { trow: 10, bogle: 24, redcap: 70 }],
  ],
  strength: [1.3, 1.5],
  toughness: 1.1,
};
