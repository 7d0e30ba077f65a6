import type { MissionData } from '../mission.ts';

export const theShore: MissionData = {
  name: 'theShore',
  title: 'The Thing on the Shore',
  land: 'highlands',
  story: [
    'The boat is loaded, but the crew will not go down to the water.',
    'The Nuckelavee has come ashore. This is work for a Chieftain.',
  ],
  pin: [20, 21],
  hours: ['day', 'dusk'],
  teaches: 'chieftain',
  goal: { type: 'boss' },
  feats: [
    ['factoryHealth', 90],
    ['menLost', 12],
  ],
  unlocks: ['chute', 'burner'],
  map: {
    seed: 303,
    clearingMetres: 32,
    riseMetres: 3,
    roads: [
      [
        [226, 60, 12],
        [196, 96, 9],
        [166, 116, 5],
      ],
      [
        [40, 48, 12],
        [70, 80, 10],
        [96, 104, 5],
      ],
      [
        [60, 222, 12],
        [90, 190, 10],
        [110, 164, 5],
      ],
    ],
    fields: [
      [128, 101, 1],
      [149, 147, 1],
      [62, 116, 2],
    ],
    lochs: [
      [214, 196, 70, 66],
      [132, 44, 24, 26],
    ],
  },
  factories: [[128, 128]],
  coins: 350,
  firstWaveSeconds: 30,
  waveSeconds: 52,
  waves: [
    ['Scouts', [1], { redcap: 16 }],
    ['Out of the surf', [0], { redcap: 12, kelpie: 6 }],
    ['Stone throwers', [2], { bogle: 18, redcap: 18 }],
    ['A giant', [1], { giant: 1, trow: 8, redcap: 30 }],
    ['A stampede', [0, 2], { bogle: 16, redcap: 24, kelpie: 14 }],
    ['The Nuckelavee', [0, 1], { trow: 14, bogle: 22, redcap: 44, kelpie: 8 }],
  ],
  strength: [2.2, 2.6],
  toughness: 1.3,
};
