import { DEFENDING_CHIEFTAIN } from '../../rules/abilities.ts';
import type { RulesPatch } from '../../rules/patch.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { TICK_HZ, ticks } from '../../rules/scale.ts';
import { DIFFICULTY, type MatchSettings } from '../../rules/settings.ts';
import { drawWaves } from './waves.ts';

export const DEFAULT_COOP = {
  startingMoney: 300,
  startingMen: 6,
  firstWaveTicks: ticks(18),
  betweenWavesTicks: ticks(56),
  /** A wave takes about this long to come in. */
  marchTicks: ticks(34),
  /** Paid for each second by which a wave is called early, and how much more for each wave that has come. */
  earlyBonus: { perSecond: 3, perWave: 1 },
  /** Paid for each wave that is beaten, and how much more for each. It does not depend on the number of players. */
  wavePay: { first: 120, more: 25 },
  quota: 50,
  ticksPerHaggis: ticks(6),
  /** What each haggis sells for. */
  haggisPrice: 25,
};

/** What multiplies each wave, and each bounty. A larger wave alone would pay for the towers that beat it. */
const STRENGTH = { easy: 1, normal: 1.9, hard: 3.1 };
const BOUNTY_SHARE = { easy: 0.7, normal: 0.3, hard: 0.25 };

export const coopPatch = (settings: MatchSettings): RulesPatch<typeof DEFAULT_COOP> => ({
  // The first lessons need longer.
  mode: DIFFICULTY.of(settings) === 'easy' ? { firstWaveTicks: ticks(75), betweenWavesTicks: ticks(66) } : {},
  effects: { bountyShare: BOUNTY_SHARE[DIFFICULTY.of(settings)] },
  units: { chieftain: DEFENDING_CHIEFTAIN },
  economy: { earnsBounties: { clans: true } },
  waves: { list: drawWaves(settings.seed), strength: STRENGTH[DIFFICULTY.of(settings)] },
});

export const coopRules = (rules: Ruleset): typeof DEFAULT_COOP => rules.mode as typeof DEFAULT_COOP;

/** What calling the next wave now would pay. */
export function earlyBonus(rules: Ruleset, wave: number, ticksEarly: number): number {
  const { perSecond, perWave } = coopRules(rules).earlyBonus;
  return Math.floor(Math.max(0, ticksEarly) / TICK_HZ) * (perSecond + perWave * wave);
}

/** Before the difficulty and the mutators. */
export const coopPoints = ({
  wavesBeaten,
  kills,
  haggis,
}: Record<'wavesBeaten' | 'kills' | 'haggis', number>): number => wavesBeaten * 500 + kills + haggis * 20;

/** What beating a wave pays. Waves are numbered from 1. */
export const wavePay = (rules: Ruleset, wave: number): number =>
  coopRules(rules).wavePay.first + coopRules(rules).wavePay.more * (wave - 1);
