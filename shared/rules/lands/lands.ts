import type { RulesPatch } from '../patch.ts';
import type { LandName } from '../settings.ts';
import type { UnitName } from '../units.ts';

interface LandRule {
  title: string;
  /** Its rule of the ground, in the words that a player sees. */
  ground: string;
  /** Its two creatures, the commoner first. They join those of the Highlands. */
  natives: readonly UnitName[];
  boss: UnitName;
  patch: RulesPatch;
}

export const LANDS: Record<LandName, LandRule> = {
  highlands: { title: 'The Highlands', ground: '', natives: [], boss: 'nuckelavee', patch: {} },
  fjords: {
    title: 'The fjords',
    ground: 'The roads are ice. Curling stones gather speed on it, and only a gate can stand there.',
    natives: ['draugr', 'huldra'],
    boss: 'trollKing',
    patch: { ground: { land: 'fjords' } },
  },
  desert: {
    title: 'The desert',
    ground: 'Oats grow only at the oases. The far ones are rich, and need towers of their own.',
    natives: ['scarab', 'mummy'],
    boss: 'sphinx',
    patch: { ground: { land: 'desert' }, effects: { bountyShare: { times: 1.4 } } },
  },
  terraces: {
    title: 'The terraces',
    ground:
      'Height decides. Each step above its target gives a tower far more range, and each below it less.',
    natives: ['lantern', 'kappa'],
    boss: 'oni',
    patch: {
      ground: { land: 'terraces', rangePerMetreAbove: 3.5 },
      effects: { towerRangeShare: { times: 0.85 } },
    },
  },
};
