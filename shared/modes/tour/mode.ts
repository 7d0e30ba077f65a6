import { MUTATORS } from '../../rules/choices/mutators.ts';
import { Team } from '../../rules/scale.ts';
import { DIFFICULTY } from '../../rules/settings.ts';
import { defendingChieftain } from '../../state/defence.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import { wavesIn } from '../../state/waves.ts';
import type { Mode } from '../mode.ts';
import { DEFAULT_TOUR, layoutFor, lockedIn, MISSION, missionOf, tourPatch, UNLOCKED } from './rules.ts';
import { TOUR_STATE } from './state.ts';

const WAVES_PER_BOON = 3;
const NO_MUTATORS = Object.fromEntries(MUTATORS.map(({ name }) => [name, 'off']));

export const tour: Mode = {
  title: 'The Tour',
  matchTitle: (settings) => missionOf(settings).title,
  summary: 'Take the haggis abroad: twelve missions in four lands, alone or with up to three friends.',
  options: [MISSION, UNLOCKED, DIFFICULTY],
  state: TOUR_STATE,
  rules: DEFAULT_TOUR,
  patch: (settings) => [tourPatch(settings), missionOf(settings).patch],
  fixedSettings: (settings) => ({ land: missionOf(settings).land, ...NO_MUTATORS }),
  seats: () => 4,
  teamOf: () => Team.clans,
  hasSides: false,
  bots: 'optional',
  chieftainSlot: defendingChieftain,
  boonsDue: (state, settings) =>
    lockedIn(settings).includes('boons')
      ? 0
      : Math.floor(wavesIn(state as Snapshot).wavesBeaten / WAVES_PER_BOON),
  hasSpeeds: true,
  waves: { title: 'Wave', of: (snapshot) => wavesIn(snapshot).wave },
  layout: (settings) => layoutFor(missionOf(settings)),
  hasBuildings: true,
  exact: true,
  defaultRate: 10,
};
