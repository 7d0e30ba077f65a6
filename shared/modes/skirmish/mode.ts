import { sideOf } from '../../rules/match.ts';
import type { Mode } from '../mode.ts';
import { STRATH } from './map.ts';
import { DEFAULT_SKIRMISH, SIDE_SIZE } from './rules.ts';
import { chieftainOf, SKIRMISH_STATE } from './state.ts';

export const skirmish: Mode = {
  title: 'Skirmish',
  summary: 'Up to three a side. Lead a Chieftain, win followers from monsters, and fell the other side’s.',
  options: [SIDE_SIZE],
  state: SKIRMISH_STATE,
  rules: DEFAULT_SKIRMISH,
  seats: (settings) => 2 * SIDE_SIZE.of(settings),
  teamOf: sideOf,
  hasSides: true,
  bots: 'standIn',
  limitsPauses: true,
  botNames: ['Angus', 'Morag', 'Hamish', 'Elspeth', 'Fergus', 'Isla'],
  chieftainSlot: chieftainOf,
  layout: () => STRATH,
  hasBuildings: false,
  exact: false,
  defaultRate: 30,
};
