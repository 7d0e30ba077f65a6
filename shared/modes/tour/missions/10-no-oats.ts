import type { MissionData } from '../mission.ts';

export const noOats: MissionData = {
  name: 'noOats',
  title: 'No Oats Here',
  land: 'terraces',
  story: [
    'Every field for a hundred miles is rice, and the cook will not hear of it.',
    'The village pays by the head for ghosts. That will have to be our living.',
  ],
  pin: [76, 56],
  hours: ['dawn', 'day'],
  goal: { type: 'bounties', count: 1400 },
  feats: [
    ['coins', 120],
    ['forks', 4],
  ],
  unlocks: ['setter'],
  map: {
    seed: 1010,
    clearingMetres: 34,
    riseMetres: 8,
    roads: [
      [
        [26, 110, 12],
        [58, 96, 9],
        [92, 112, 5],
      ],
      [
        [196, 28, 12],
        [176, 62, 9],
        [152, 96, 5],
      ],
      [
        [170, 230, 12],
        [172, 194, 9],
        [148, 162, 5],
      ],
    ],
    fields: [],
    lochs: [[62, 186, 30, 22]],
  },
  factories: [[128, 128]],
  coins: 900,
  firstWaveSeconds: 35,
  waveSeconds: 50,
  waves: [
    ['Lights in the air', [0], { lantern: 9 }],
    ['Out of the paddy', [1], { kappa: 4, redcap: 16 }],
    ['A swarm', [2], { lantern: 8, redcap: 34 }],
    ['River folk', [0, 1], { kappa: 12, bogle: 12, redcap: 16 }],
    ['A night parade', [1, 2], { lantern: 24, redcap: 40 }],
    ['A war band', [0, 2], { giant: 1, kappa: 14, lantern: 14, redcap: 44 }],
    ['All of them', [0, 1, 2], { giant: 1, kappa: 20, lantern: 26, bogle: 20, redcap: 50 }],
  ],
  strength: [7.2, 4.3],
  toughness: 3.55,
  patch: {
    boons: { crop: { isOffered: false } },
    effects: { bountyShare: 0.4 },
    mode: { haggisPrice: 0 },
    buildings: { factory: { purpose: 'You lose if it falls.' } },
  },
};
