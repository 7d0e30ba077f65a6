import { MUTATOR_OPTIONS } from '../../rules/choices/mutators.ts';
import { DIFFICULTY, LAND } from '../../rules/settings.ts';
import { Team } from '../../rules/scale.ts';
import { defendingChieftain } from '../../state/defence.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import { inLand } from '../../terrain/maps/lands.ts';
import { chosenLayout } from '../../terrain/maps/layouts.ts';
import type { Mode } from '../mode.ts';
import { coopPatch, DEFAULT_COOP } from './rules.ts';
import { asCoop, COOP_STATE } from './state.ts';

const WAVES_PER_BOON = 3;

export const coop: Mode = {
  title: 'Co-op',
  summary: 'Raise a haggis factory and hold it through twelve waves, alone or with up to three friends.',
  options: [DIFFICULTY, LAND, ...MUTATOR_OPTIONS],
  state: COOP_STATE,
  rules: DEFAULT_COOP,
  patch: coopPatch,
  seats: () => 4,
  teamOf: () => Team.clans,
  hasSides: false,
  bots: 'optional',
  chieftainSlot: defendingChieftain,
  boonsDue: (state) => Math.floor(asCoop(state as Snapshot).match.wavesBeaten / WAVES_PER_BOON),
  hasSpeeds: true,
  waves: { title: 'Wave', of: (snapshot) => asCoop(snapshot).match.wave },
  layout: (settings) => inLand(chosenLayout(settings), LAND.of(settings)),
  hasBuildings: true,
  exact: true,
  defaultRate: 10,
};
