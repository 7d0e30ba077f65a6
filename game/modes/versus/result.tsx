import type { JSX } from 'preact';
import { defenderIn, ROUNDS, totalHeld } from '../../../shared/modes/versus/rules.ts';
import { asVersus } from '../../../shared/modes/versus/state.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { playTick, type Snapshot } from '../../../shared/state/snapshot.ts';
import type { ShownMatch } from '../../shown-match.ts';
import { Heading } from '../../ui/card.tsx';
import { Portraits, Tallies, type StatRow } from '../../ui/result/result-parts.tsx';
import { clock, nameOf } from '../../ui/text.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';

function headline({ room, snapshot }: ResultProps): [title: string, detail: string] {
  const { outcome, winner } = snapshot.match;
  if (outcome === Outcome.tie) return ['A dead heat', 'Both held out for exactly as long.'];
  return [
    `${nameOf(room, winner)} wins`,
    outcome === Outcome.decided
      ? 'Theirs was the longer hold-out.'
      : `${nameOf(room, 1 - winner)} ${outcome === Outcome.resigned ? 'conceded' : 'did not come back'}.`,
  ];
}

/** The hold-out time of each round, if there are several, and the total. */
function Stats({ room, snapshot }: ResultProps): JSX.Element {
  const { match, holds } = asVersus(snapshot);
  const rounds = Array.from({ length: ROUNDS.of(room.settings) }, (_, round): StatRow => [
    `Round ${round + 1}`,
    (seat) => (2 * round + seat <= match.turn ? clock(holds.ticks[2 * round + seat], true) : '…'),
  ]);
  const total: StatRow = ['Time held', (seat) => clock(totalHeld(holds.ticks, seat), true)];
  return <Tallies room={room} snapshot={snapshot} first={[...(rounds.length > 1 ? rounds : []), total]} />;
}

/** The scoreboard shown between turns. */
export function Scoreboard({ match, snapshot }: { match: ShownMatch; snapshot: Snapshot }): JSX.Element {
  const { turn, stageTick } = asVersus(snapshot).match;
  return (
    <div class="overlay">
      <section class="card paper result" aria-label="Scoreboard">
        <Portraits room={match.room} seat={1 - defenderIn(turn)} isWon={false} />
        <Heading>
          {nameOf(match.room, defenderIn(turn))} held for {clock(asVersus(snapshot).holds.ticks[turn])}
        </Heading>
        <Stats room={match.room} snapshot={snapshot} />
        <p>
          {isSpectator(match.seat)
            ? 'They swap sides'
            : `You ${defenderIn(turn + 1) === match.seat ? 'defend' : 'attack'}`}{' '}
          next, in {clock(stageTick - playTick(snapshot))}.
        </p>
      </section>
    </div>
  );
}

export const versusResult: ModeUi['result'] = {
  headline,
  score: ({ snapshot }) =>
    `Held for ${[0, 1].map((seat) => clock(totalHeld(asVersus(snapshot).holds.ticks, seat))).join(' against ')}`,
  Stats,
};
