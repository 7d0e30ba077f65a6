import type { JSX } from 'preact';
import { sampleTicksOf } from '../../../shared/modes/siege/nights.ts';
import { siegePoints } from '../../../shared/modes/siege/rules.ts';
import { asSiege, HISTORY_ROWS } from '../../../shared/modes/siege/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { scoreFor } from '../../../shared/rules/choices/mutators.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { Tallies } from '../../ui/result/result-parts.tsx';
import { ScoreAndSeed } from '../../ui/result/score.tsx';
import { clock, thousands } from '../../ui/text.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';

const [WIDTH, HEIGHT] = [400, 80];

function headline({ snapshot }: ResultProps): [title: string, detail: string] {
  const { outcome, wave, phaseEndTick, kills } = asSiege(snapshot).match;
  if (outcome === Outcome.held)
    return ['The glen is held', `${thousands(kills)} fell, and the haggis saw the dawn.`];
  return [
    'The factory has fallen',
    `It fell on night ${wave}, with ${clock(phaseEndTick - playTick(snapshot))} to go until dawn.`,
  ];
}

/** The horde alive and the kills so far, through the match. Each has a scale of its own, which the key gives. */
function Chart({ room, snapshot }: ResultProps): JSX.Element {
  const { history, match } = asSiege(snapshot);
  const rows = Math.min(match.samples, HISTORY_ROWS);
  const [horde, kills] = [history.horde, history.kills].map((column) => [...column.subarray(0, rows)]);
  const end = Math.max(1, playTick(snapshot));
  const pointsOf = (values: number[]): string =>
    values
      .map((value, row) => [
        WIDTH * Math.min(1, (row * sampleTicksOf(room)) / end),
        HEIGHT * (1 - (0.96 * value) / Math.max(1, ...values)),
      ])
      .join(' ');
  const [peak, felled] = [horde, kills].map((values) => thousands(Math.max(0, ...values)));
  return (
    <figure class="siege-chart">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The horde against the kills, through the match"
      >
        <polygon class="horde" points={`0,${HEIGHT} ${pointsOf(horde)} ${WIDTH},${HEIGHT}`} />
        <polyline class="kills" points={pointsOf(kills)} />
      </svg>
      <figcaption>
        <span>0:00</span>
        <span class="horde">The horde, up to {peak}</span>
        <span class="kills">Felled, {felled} in all</span>
        <span>{clock(end)}</span>
      </figcaption>
    </figure>
  );
}

function Stats(props: ResultProps): JSX.Element {
  const { wave, breaches, horde } = asSiege(props.snapshot).match;
  return (
    <>
      <div class="siege-story">
        <div class="gauges">
          <Gauge icon="moon" label="Night">
            {wave}
          </Gauge>
          <Gauge icon="mend" label="Stones broken">
            {breaches}
          </Gauge>
          {horde > 0 && (
            <Gauge icon="horde" label="Still standing">
              {thousands(horde)}
            </Gauge>
          )}
        </div>
        <Chart {...props} />
      </div>
      <ScoreAndSeed points={siegePoints(props.snapshot.match)} settings={props.room.settings} />
      <Tallies {...props} />
    </>
  );
}

export const siegeResult: ModeUi['result'] = {
  headline,
  score: ({ room, snapshot }) =>
    `Night ${asSiege(snapshot).match.wave} · ${thousands(snapshot.match.kills)} felled · ${thousands(scoreFor(siegePoints(snapshot.match), room.settings))} points`,
  Stats,
  isSuccess: ({ match }) => match.outcome === Outcome.held,
};
