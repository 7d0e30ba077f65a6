import type { MissionData } from '../mission.ts';

export const firstLight: MissionData = {
  name: 'firstLight',
  title: 'First Light',
  land: 'highlands',
  story: [
    'The first haggis of the season is on the boil, and the smell has carried.',
    'Something small and red is coming down the glen. Get the oats in, and put up a tower.',
  ],
  pin: [17, 43],
  hours: ['dawn', 'day'],
  teaches: 'towers',
  goal: { type: 'hold' },
  feats: [
    ['factoryHealth', 100],
    ['menLost', 2],
  ],
  unlocks: ['mortar', 'upgrade'],
  map: {
    seed: 101,
    clearingMetres: 31,
    riseMetres: 1,
    roads: [
      [
        [176, 26, 13],
        [150, 58, 11],
        [138, 92, 6],
      ],
    ],
    fields: [
      [108, 111, 1],
      [150, 140, 1],
      [176, 160, 2],
    ],
    lochs: [[66, 122, 30, 40]],
  },
  factories: [[128, 128]],
  coins: 300,
  firstWaveSeconds: 60,
  waveSeconds: 55,
  waves: [
    ['A few redcaps', [0], { redcap: 10 }],
    ['More redcaps', [0], { redcap: 22 }],
    ['Stone throwers', [0], { bogle: 8, redcap: 20 }],
    ['A swarm', [0], { bogle: 6, redcap: 48 }],
    ['The whole nest', [0], { bogle: 18, redcap: 56, kelpie: 3 }],
  ],
  strength: [1.5, 1.8],
  toughness: 1.1,
  patch: { effects: { fogMetres: 70 } },
};
