import type { MissionData } from '../mission.ts';

export const theOni: MissionData = {
  name: 'theOni',
  title: 'The Uninvited Guest',
  land: 'terraces',
  story: [
    'One guest was not invited to the farewell supper. He is six metres tall, and has heard about it.',
    'When he stamps, hold on to your tower. Then we can all go home.',
  ],
  pin: [91, 46],
  hours: ['day', 'night'],
  goal: { type: 'boss' },
  feats: [
    ['factoryHealth', 90],
    ['forks', 8],
  ],
  unlocks: ['warChest'],
  map: {
    seed: 1212,
    clearingMetres: 36,
    riseMetres: 10,
    roads: [
      [
        [128, 22, 14],
        [140, 56, 10],
        [128, 90, 6],
      ],
      [
        [234, 128, 12],
        [200, 140, 9],
        [166, 128, 5],
      ],
      [
        [128, 234, 12],
        [116, 200, 9],
        [128, 166, 5],
      ],
      [
        [22, 128, 12],
        [56, 116, 9],
        [90, 128, 5],
      ],
    ],
    fields: [
      [108, 108, 1],
      [148, 108, 1],
      [170, 170, 2],
      [86, 170, 2],
    ],
    lochs: [
      [66, 66, 28, 22],
      [196, 62, 24, 22],
    ],
  },
  factories: [[128, 128]],
  coins: 500,
  firstWaveSeconds: 30,
  waveSeconds: 52,
  waves: [
    ['Lights in the air', [0], { lantern: 8 }],
    ['Out of the paddy', [1], { kappa: 5, redcap: 14 }],
    ['Old friends', [2], { trow: 6, bogle: 10, kelpie: 4 }],
    ['A night parade', [3], { lantern: 20, redcap: 26 }],
    ['His porters', [0, 2], { giant: 2, kappa: 10, bogle: 12 }],
    ['River folk', [1, 3], { kappa: 22, bogle: 18, kelpie: 8 }],
    ['A swarm', [0, 1, 2], { lantern: 30, trow: 12, redcap: 60 }],
    ['The Oni', [0, 1, 2, 3], { giant: 2, kappa: 22, lantern: 26, bogle: 24, redcap: 30 }],
  ],
  strength: [8.8, 5.35],
  toughness: 3,
};
