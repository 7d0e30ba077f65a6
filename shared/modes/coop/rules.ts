import { DEFENDING_CHIEFTAIN } from '../../rules/abilities.ts';
import type { RulesPatch } from '../../rules/patch.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { ticks } from '../../rules/scale.ts';
import { DIFFICULTY, LAND, type MatchSettings } from '../../rules/settings.ts';
import { drawWaves } from './waves.ts';

export const DEFAULT_COOP = {
  startingMoney: 300,
  startingMen: 6,
  quota: 50,
  ticksPerHaggis: ticks(6),
  /** What each haggis sells for. */
  haggisPrice: 25,
};

/** What multiplies each wave, and each bounty. A larger wave alone would pay for the towers that beat it. */
const STRENGTH = { easy: 1, normal: 2.15, hard: 4.6 };
const BOUNTY_SHARE = { easy: 0.7, normal: 0.3, hard: 0.25 };

export const coopPatch = (settings: MatchSettings): RulesPatch<typeof DEFAULT_COOP> => ({
  effects: { bountyShare: BOUNTY_SHARE[DIFFICULTY.of(settings)] },
  units: { chieftain: DEFENDING_CHIEFTAIN },
  economy: { earnsBounties: { clans: true } },
  waves: {
    list: drawWaves(settings.seed, LAND.of(settings)),
    strength: STRENGTH[DIFFICULTY.of(settings)],
    // The first lessons need longer.
    ...(DIFFICULTY.of(settings) === 'easy' && { firstTicks: ticks(75), betweenTicks: ticks(66) }),
  },
});

export const coopRules = (rules: Ruleset): typeof DEFAULT_COOP => rules.mode as typeof DEFAULT_COOP;

/** Before the difficulty and the mutators. */
export const coopPoints = ({
  wavesBeaten,
  kills,
  haggis,
}: Record<'wavesBeaten' | 'kills' | 'haggis', number>): number => wavesBeaten * 500 + kills + haggis * 20;
