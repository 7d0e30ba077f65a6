import { MAP_MIDDLE, MAX_REGISTER_SLOTS, REGISTER_SLOTS, Team } from '../../rules/scale.ts';
import { rangeOption, type MatchSettings } from '../../rules/settings.ts';
import { NO_STATE } from '../../state/world-state.ts';
import type { Layout } from '../../terrain/maps/layouts.ts';
import type { Mode } from '../mode.ts';

/** The number of units alive at once, in both armies together. */
export const UNIT_COUNT = rangeOption('units', REGISTER_SLOTS, MAX_REGISTER_SLOTS, REGISTER_SLOTS);

/** Open moor, as large as the armies need. */
function layout(settings: MatchSettings): Layout {
  const units = UNIT_COUNT.of(settings);
  return {
    seed: settings.seed,
    clearingMetres: units > 1024 ? 150 : units > 256 ? 112 : 72,
    riseMetres: 0,
    roads: [],
    fields: [],
    lochs: units > 256 ? [] : [{ x: MAP_MIDDLE, z: 32, acrossMetres: 34, downMetres: 22 }],
  };
}

export const battle: Mode = {
  title: 'Great Battle',
  summary: 'Two armies, up to 10,240 in all, reinforced for ever. Take command, or just watch.',
  options: [UNIT_COUNT],
  state: NO_STATE,
  // There are no pipers, so this saves searching for one on each throw.
  patch: () => ({ units: { piper: { musicMetres: 0 } } }),
  seats: () => 2,
  teamOf: (seat) => (seat === 0 ? Team.clans : Team.horde),
  hasSides: false,
  bots: 'never',
  layout,
  hasBuildings: false,
  registerSlots: (settings) => UNIT_COUNT.of(settings),
  exact: false,
  defaultRate: 10,
};
