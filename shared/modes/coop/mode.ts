import { DIFFICULTY } from '../../rules/settings.ts';
import { Team } from '../../rules/scale.ts';
import { chosenLayout } from '../../terrain/layouts.ts';
import type { Mode } from '../mode.ts';
import { coopPatch, DEFAULT_COOP } from './rules.ts';
import { asCoop, COOP_STATE } from './state.ts';

export const coop: Mode = {
  title: 'Co-op',
  summary: 'Raise a haggis factory and hold it through twelve waves, alone or with up to three friends.',
  options: [DIFFICULTY],
  state: COOP_STATE,
  rules: DEFAULT_COOP,
  patch: coopPatch,
  seats: () => 4,
  teamOf: () => Team.clans,
  hasSides: false,
  bots: 'optional',
  waves: { title: 'Wave', of: (snapshot) => asCoop(snapshot).match.wave },
  layout: chosenLayout,
  hasBuildings: true,
  exact: true,
  defaultRate: 10,
};
