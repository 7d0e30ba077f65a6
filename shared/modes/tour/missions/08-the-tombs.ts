import type { MissionData } from '../mission.ts';

export const theTombs: MissionData = {
  name: 'theTombs',
  title: 'Valley of the Tombs',
  land: 'desert',
  story: [
    'The scarabs come from two old tombs, and there is no end to them.',
    'Walls will not do this time. The doors open with the fourth wave: have a host ready, and go out.',
  ],
  pin: [48, 80],
  hours: ['dawn', 'day'],
  goal: {
    type: 'lairs',
    guards: { mummy: 3, trow: 5, bogle: 6 },
    brood: { scarab: 2 },
    broodSeconds: 24,
    openWave: 4,
  },
  feats: [
    ['seconds', 345],
    ['menLost', 20],
  ],
  unlocks: ['splitter', 'freezer'],
  map: {
    seed: 808,
    clearingMetres: 32,
    riseMetres: 2,
    rimMetres: 5,
    roads: [
      [
        [40, 214, 12],
        [70, 186, 10],
        [100, 158, 5],
      ],
      [
        [214, 218, 12],
        [186, 188, 10],
        [156, 158, 5],
      ],
    ],
    tracks: [
      [
        [56, 52, 15],
        [74, 84, 6],
        [100, 104, 6],
      ],
      [
        [204, 46, 15],
        [176, 66, 6],
        [156, 102, 6],
      ],
    ],
    fields: [
      [128, 102, 1],
      [155, 130, 1],
      [128, 180, 3],
    ],
    lochs: [
      [128, 80, 13, 10],
      [128, 202, 13, 10],
    ],
  },
  factories: [[128, 128]],
  coins: 400,
  firstWaveSeconds: 35,
  waveSeconds: 58,
  waves: [
    ['Raiders', [0], { redcap: 14 }],
    ['Stone throwers', [1], { bogle: 8, redcap: 12 }],
    ['The wrapped one', [0], { mummy: 2, redcap: 22 }],
    ['Shields', [1], { mummy: 1, trow: 10, bogle: 8 }],
    ['A war band', [0, 1], { mummy: 3, bogle: 14, redcap: 30 }],
    ['A procession', [0, 1], { mummy: 4, trow: 10, bogle: 16, redcap: 24 }],
  ],
  strength: [1.9, 2.4],
  toughness: 1.53,
};
