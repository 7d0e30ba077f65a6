import type { JSX } from 'preact';
import { coopPoints } from '../../../shared/modes/coop/rules.ts';
import { asCoop } from '../../../shared/modes/coop/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { scoreFor } from '../../../shared/rules/choices/mutators.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { Tallies } from '../../ui/result/result-parts.tsx';
import { ScoreAndSeed } from '../../ui/result/score.tsx';
import { clock, thousands } from '../../ui/text.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';

function headline({ snapshot }: ResultProps): [title: string, detail: string] {
  const { outcome, endless } = asCoop(snapshot).match;
  if (outcome === Outcome.held)
    return ['The glen is held', 'The last wave is beaten, and the haggis is safe.'];
  const [title, detail] =
    outcome === Outcome.factoryFell
      ? ['The factory has fallen', 'There will be no haggis tonight.']
      : ['The clans have fallen', 'No Scotsman is left to hold the glen.'];
  return [title, endless ? 'The glen was held, and then some.' : detail];
}

export function CoopGauges({ snapshot }: Pick<ResultProps, 'snapshot'>): JSX.Element {
  const { wave, haggis } = asCoop(snapshot).match;
  return (
    <div class="gauges">
      <Gauge icon="flag" label="Wave">
        {wave}
      </Gauge>
      <Gauge icon="haggis" label="Haggis">
        {haggis}
      </Gauge>
      <Gauge icon="clock" label="Time">
        {clock(playTick(snapshot))}
      </Gauge>
    </div>
  );
}

function Stats({ room, snapshot }: ResultProps): JSX.Element {
  return (
    <>
      <CoopGauges snapshot={snapshot} />
      <ScoreAndSeed points={coopPoints(asCoop(snapshot).match)} settings={room.settings} />
      <Tallies room={room} snapshot={snapshot} />
    </>
  );
}

export const coopResult: NonNullable<ModeUi['result']> = {
  headline,
  score({ room, snapshot }) {
    const { wave, haggis, kills } = asCoop(snapshot).match;
    return `Wave ${wave} · ${haggis} haggis · ${thousands(kills)} felled · ${thousands(scoreFor(coopPoints(asCoop(snapshot).match), room.settings))} points`;
  },
  Stats,
  isSuccess: (snapshot) => snapshot.match.outcome === Outcome.held || asCoop(snapshot).match.endless > 0,
  playOn: ({ match }) =>
    match.outcome === Outcome.held ? { label: 'Play on: endless waves', command: { type: 'carryOn' } } : null,
};
