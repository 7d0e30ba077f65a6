import { MUTATOR_OPTIONS } from '../../rules/choices/mutators.ts';
import { DIFFICULTY, LAND } from '../../rules/settings.ts';
import { MAX_BUILDING_SLOTS, Team } from '../../rules/scale.ts';
import { defendingChieftain } from '../../state/defence.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import { inLand } from '../../terrain/maps/lands.ts';
import type { Mode } from '../mode.ts';
import { siegeLayout } from './maps.ts';
import { DEFAULT_SIEGE, HORDE_SIZE, siegePatch, START } from './rules.ts';
import { asSiege, Phase, SIEGE_STATE } from './state.ts';

export const siege: Mode = {
  title: 'Siege',
  summary: 'One to four of you, five nights, and up to ten thousand at the walls.',
  options: [HORDE_SIZE, START, DIFFICULTY, LAND, ...MUTATOR_OPTIONS],
  state: SIEGE_STATE,
  rules: DEFAULT_SIEGE,
  patch: siegePatch,
  seats: () => 4,
  teamOf: () => Team.clans,
  hasSides: false,
  bots: 'optional',
  chieftainSlot: defendingChieftain,
  /** One for each night that is survived, or one in all for the last night alone. */
  boonsDue(state, settings) {
    const { wave, phase } = asSiege(state as Snapshot).match;
    return Math.min(phase >= Phase.night ? wave - 1 : wave, START.of(settings) === 'last' ? 1 : Infinity);
  },
  hasSpeeds: true,
  waves: { title: 'Night', of: (snapshot) => asSiege(snapshot).match.wave },
  layout: (settings) => inLand(siegeLayout(settings), LAND.of(settings)),
  hasBuildings: true,
  buildingSlots: MAX_BUILDING_SLOTS,
  hasSwarm: true,
  registerSlots: (settings) => HORDE_SIZE.of(settings),
  exact: false,
  defaultRate: 10,
};
