import type { Ruleset, RulesPatch } from '../../rules/ruleset.ts';
import { ticks } from '../../rules/scale.ts';
import { DIFFICULTY, type MatchSettings } from '../../rules/settings.ts';

export const DEFAULT_COOP = {
  startingMoney: 300,
  startingMen: 6,
  firstWaveTicks: ticks(75),
  betweenWavesTicks: ticks(68),
  /** Paid for each second by which a wave is called early. */
  earlyBonusPerSecond: 2,
  quota: 60,
  ticksPerHaggis: ticks(6),
  /** What each haggis sells for. */
  haggisPrice: 25,
};

/** The wave strength multiplier for each difficulty. */
const STRENGTH = { easy: 0.68, normal: 1.05, hard: 1.5 };

export const coopPatch = (settings: MatchSettings): RulesPatch => ({
  economy: { earnsBounties: { clans: true } },
  waves: { strength: STRENGTH[DIFFICULTY.of(settings)] },
});

export const coopRules = (rules: Ruleset): typeof DEFAULT_COOP => rules.mode as typeof DEFAULT_COOP;
