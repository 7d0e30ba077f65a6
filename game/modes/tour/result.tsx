import type { JSX } from 'preact';
import { withFixed } from '../../../shared/modes/registry.ts';
import { MISSIONS } from '../../../shared/modes/tour/missions/index.ts';
import { countStars, MISSION, missionOf, tourPoints } from '../../../shared/modes/tour/rules.ts';
import { asTour } from '../../../shared/modes/tour/state.ts';
import { scoreFor } from '../../../shared/rules/choices/mutators.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { playTick, type Snapshot } from '../../../shared/state/snapshot.ts';
import { Tallies } from '../../ui/result/result-parts.tsx';
import { clock, thousands } from '../../ui/text.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';
import { numberedTitle, StarList } from './briefing.tsx';
import { unlockedMask } from './standing.ts';
import { featValues } from './status.tsx';
import { unlocksText } from './text.ts';

const isSuccess = ({ match }: Snapshot): boolean => match.outcome === Outcome.held;

const scoreOf = ({ room, snapshot }: ResultProps): number =>
  scoreFor(tourPoints(asTour(snapshot).match, playTick(snapshot)), withFixed(room.settings));

function Stats(props: ResultProps): JSX.Element {
  const { room, snapshot } = props;
  const mission = missionOf(room.settings);
  return (
    <>
      <StarList mission={mission} stars={asTour(snapshot).match.stars} values={featValues(snapshot)} />
      <p>
        <b>{thousands(scoreOf(props))} points</b> in {clock(playTick(snapshot))}.
        {isSuccess(snapshot) && mission.unlocks.length > 0 && ` Unlocked: ${unlocksText(mission)}.`}
      </p>
      <Tallies {...props} />
    </>
  );
}

export const tourResult: ModeUi['result'] = {
  headline({ room, snapshot }) {
    const mission = missionOf(room.settings);
    if (isSuccess(snapshot))
      return mission === MISSIONS.at(-1)
        ? ['Home to the glen', 'That was the last mission of the Tour.']
        : ['Mission won', numberedTitle(mission)];
    return [
      snapshot.match.outcome === Outcome.factoryFell ? 'The factory has fallen' : 'The clans have fallen',
      numberedTitle(mission),
    ];
  },
  score: (props) =>
    `${numberedTitle(missionOf(props.room.settings))} · ${countStars(asTour(props.snapshot).match.stars)} of 3 stars · ${thousands(scoreOf(props))} points`,
  Stats,
  isSuccess,
  wonText: 'Won',
  progress(props) {
    const { name, unlocks } = missionOf(props.room.settings);
    return {
      missions: { [name]: { stars: asTour(props.snapshot).match.stars, best: scoreOf(props) } },
      unlocks: isSuccess(props.snapshot) ? unlocks : [],
    };
  },
  next({ room, snapshot }) {
    const mission = MISSION.of(room.settings) + 1;
    return isSuccess(snapshot) && mission <= MISSIONS.length
      ? { label: 'Next mission', settings: { mission, unlocked: unlockedMask() } }
      : null;
  },
};
