import { COMPETENT, type BotStyle } from '../../shared/bots/bot.ts';

/** Ways to play Co-op, each as two bots. Each has its title, and what differs from the usual bot. */
const DIFFERENCES: Record<string, [title: string, style: Partial<BotStyle>]> = {
  mixed: ['A mix of towers, forked to answer the waves', {}],
  slingers: ['Slingers, with a few mortars', { towers: ['slinger', 'slinger', 'slinger', 'mortar'] }],
  mortars: [
    'Mortars behind early walls',
    { towers: ['slinger', 'mortar', 'mortar', 'mortar'], wallsFrom: 4 },
  ],
  lanes: [
    'Launchers and chutes, without walls',
    { towers: ['slinger', 'launcher', 'chute', 'launcher', 'chute'], wallsFrom: Infinity },
  ],
  tall: ['Seven towers, forked early', { maxTowers: 7, upgradesFrom: 2 }],
  wide: ['Many towers, never upgraded', { upgradesFrom: Infinity }],
  levy: ['28 spare men, early', { spareMen: 28 }],
  tossers: ['An army of caber tossers', { tossers: 16, spareMen: 12 }],
  eager: ['Calls each wave early', { callsEarly: true }],
};

export const STRATEGIES = Object.fromEntries(
  Object.entries(DIFFERENCES).map(([name, [title, style]]) => [
    name,
    { title, style: { ...COMPETENT, ...style } },
  ]),
);

/** The usual bot's cases have only the difficulty's name. */
export const caseOf = (strategy: string, difficulty: 'normal' | 'hard'): string =>
  strategy === 'mixed' ? difficulty : `${strategy}-${difficulty}`;
