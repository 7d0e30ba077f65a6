import { scoreOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { seatsOnSide } from '../../player-looks.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';
import { BandStats, SIDES } from './bands.tsx';

function headline({ room, snapshot }: ResultProps): [title: string, detail: string] {
  const { outcome, winner } = snapshot.match;
  const [most, least] = [0, 1].map((side) => scoreOf(snapshot, side)).sort((a, b) => b - a);
  if (outcome === Outcome.tie) return ['A dead heat', `${most} all, and nothing to choose between them.`];
  const camps = (side: number): number =>
    seatsOnSide(room.settings, side).reduce((sum, seat) => sum + standingOf(snapshot, seat).cleared, 0);
  const tiebreak = camps(0) === camps(1) ? 'felled more foes' : 'cleared more camps';
  return [
    `The ${SIDES[winner].name} win`,
    most > least ? `By ${most} points to ${least}.` : `${most} all, and they ${tiebreak}.`,
  ];
}

export const skirmishResult: ModeUi['result'] = {
  headline,
  score: ({ snapshot }) => SIDES.map(({ name }, side) => `${name} ${scoreOf(snapshot, side)}`).join(', '),
  Stats: BandStats,
};
