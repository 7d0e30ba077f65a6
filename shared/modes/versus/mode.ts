import { Team } from '../../rules/scale.ts';
import { chosenLayout } from '../../terrain/maps/layouts.ts';
import type { Mode } from '../mode.ts';
import { DEFAULT_VERSUS, defenderIn, ROUNDS, VERSUS_PATCH } from './rules.ts';
import { asVersus, VERSUS_STATE } from './state.ts';

export const versus: Mode = {
  title: 'Versus',
  summary: 'One defends, one leads the horde, and then you swap. The longer hold-out wins.',
  options: [ROUNDS],
  state: VERSUS_STATE,
  rules: DEFAULT_VERSUS,
  patch: () => VERSUS_PATCH,
  seats: () => 2,
  teamOf: (seat, { turn = 0 }) => (seat === defenderIn(turn) ? Team.clans : Team.horde),
  hasSides: false,
  bots: 'opponent',
  limitsPauses: true,
  forfeitsAbsence: true,
  waves: { title: 'Turn', of: (snapshot) => asVersus(snapshot).match.turn + 1 },
  layout: chosenLayout,
  hasBuildings: true,
  exact: true,
  defaultRate: 10,
};
