import type { RulesPatch } from '../../rules/patch.ts';
import { ticks } from '../../rules/scale.ts';
import { DIFFICULTY, type MatchSettings } from '../../rules/settings.ts';
import type { Wave } from '../../rules/choices/waves.ts';

const WAVES: Omit<Wave, 'title'>[] = [
  { zones: [0], horde: { redcap: 12 } },
  { zones: [1], horde: { bogle: 4, redcap: 18 } },
  { zones: [2], horde: { trow: 3, bogle: 6, redcap: 20 } },
  { zones: [0], horde: { bogle: 10, redcap: 26, kelpie: 4 } },
  { zones: [1, 2], horde: { trow: 8, bogle: 14, redcap: 32 } },
  { zones: [3], horde: { giant: 1, trow: 6, bogle: 18, redcap: 36 } },
  { zones: [0, 2], horde: { trow: 10, bogle: 24, redcap: 44, kelpie: 8 } },
  { zones: [1], horde: { giant: 2, trow: 16, bogle: 32, redcap: 50 } },
  { zones: [0, 1, 2], horde: { giant: 3, trow: 16, bogle: 44, redcap: 60, kelpie: 8 } },
  { zones: [2, 3], horde: { giant: 3, trow: 24, bogle: 64, redcap: 70, kelpie: 8 } },
  { zones: [0, 1], horde: { giant: 4, trow: 26, bogle: 96, redcap: 70, kelpie: 12 } },
  { zones: [0, 1, 2, 3], horde: { nuckelavee: 1, giant: 5, trow: 28, bogle: 120, redcap: 70, kelpie: 12 } },
];

const STRENGTH = { easy: 0.68, normal: 1.05, hard: 1.5 };

export const coopFirstEdition = (settings: MatchSettings): RulesPatch => ({
  mode: { quota: 60 },
  combat: { shieldsBrace: false },
  chieftain: { isPresent: false },
  effects: { bountyShare: 1 },
  waves: {
    list: WAVES.map((wave) => ({ ...wave, title: '' })),
    strengthByPlayers: [0.78, 1, 1.1, 1.2],
    strength: STRENGTH[DIFFICULTY.of(settings)],
    firstTicks: ticks(75),
    betweenTicks: ticks(68),
    marchTicks: 0,
    earlyBonus: { perSecond: 2, perWave: 0 },
    pay: { first: 0, more: 0 },
  },
});
