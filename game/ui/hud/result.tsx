import type { JSX } from 'preact';
import { sideOf } from '../../../shared/modes/skirmish/rules.ts';
import { defenderIn, totalHeld } from '../../../shared/modes/versus/rules.ts';
import { kiltOf } from '../../../shared/protocol/room-seats.ts';
import { hostSeat, type RoomState } from '../../../shared/protocol/room-state.ts';
import { hasSeat, MODES, Outcome, TALLIES, tallyIndex, type Tally } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { playTick, scoreOf, standingOf, type Snapshot } from '../../../shared/state/snapshot.ts';
import { BandFigures } from '../../modes/skirmish/bands.tsx';
import { seatsOf } from '../../player-looks.ts';
import type { Match } from '../../session/match.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { KILTS } from '../../view/kilts.ts';
import { Heading } from '../card.tsx';
import { Icon } from '../icon.tsx';
import { Portrait, Tartan } from '../pictures.tsx';
import type { PieceName } from '../pieces.ts';
import { clock, nameOf, SIDE_NAMES } from '../words.ts';
import { Gauge } from './gauge.tsx';

const TALLY_WORDS: Record<Tally, string> = {
  felled: 'Enemies felled',
  lost: 'Units lost',
  recruited: 'Recruited',
  built: 'Buildings raised',
  harvested: 'Oats harvested',
};

const hasWinner = (outcome: number): boolean => outcome === Outcome.decided || outcome === Outcome.forfeit;

function ending(room: RoomState, snapshot: Snapshot): [title: string, detail: string] {
  const { outcome, winner, endless } = snapshot.match;
  if (room.settings.mode === 'skirmish') {
    const [most, least] = [0, 1].map((side) => scoreOf(snapshot, side)).sort((a, b) => b - a);
    if (outcome === Outcome.tie) return ['A dead heat', `${most} all, and nothing to choose between them.`];
    const camps = (side: number): number =>
      seatsOf(room.settings)
        .filter((seat) => sideOf(seat) === side)
        .reduce((sum, seat) => sum + standingOf(snapshot, seat).cleared, 0);
    const edge = camps(0) === camps(1) ? 'felled more foes' : 'cleared more camps';
    return [
      `The ${SIDE_NAMES[winner]} win`,
      most > least ? `By ${most} points to ${least}.` : `${most} all, and they ${edge}.`,
    ];
  }
  const epitaph = (words: string): string => (endless ? 'The glen was held, and then some.' : words);
  const endings: Record<number, [string, string]> = {
    [Outcome.held]: ['The glen is held', 'The last wave is beaten, and the haggis is safe.'],
    [Outcome.factoryFell]: ['The factory has fallen', epitaph('There will be no haggis tonight.')],
    [Outcome.clansFell]: ['The clans have fallen', epitaph('No Scotsman is left to hold the glen.')],
    [Outcome.decided]: [`${nameOf(room, winner)} wins`, 'Theirs was the longer hold-out.'],
    [Outcome.tie]: ['A dead heat', 'Both held out for exactly as long.'],
    [Outcome.forfeit]: [`${nameOf(room, winner)} wins`, 'Their opponent did not come back.'],
  };
  return endings[outcome] ?? ['The match is over', ''];
}

const winners = (middle: PieceName): PieceName[] => ['tosser', 'scotsman', middle, 'scotsman', 'piper'];
const SPOILERS: PieceName[] = ['bogle', 'redcap', 'giant', 'trow', 'kelpie'];

/** Those who have the glen now, posed along the top of a card. */
function Portraits({ room, seat, isWon }: { room: RoomState; seat: number; isWon: boolean }): JSX.Element {
  return (
    <div class="parade">
      {(isWon ? winners(MODES[room.settings.mode].building ? 'factory' : 'chieftain') : SPOILERS).map(
        (piece, index) => (
          <Portrait key={index} of={piece} kilt={KILTS[kiltOf(room, seat)]} />
        ),
      )}
    </div>
  );
}

/** Each player's figures, and in versus each round's times. */
function Figures({ room, snapshot }: { room: RoomState; snapshot: Snapshot }): JSX.Element {
  const { match, holds, tallies } = snapshot;
  const seats = [...Array(MODES[room.settings.mode].seats).keys()].filter((seat) =>
    hasSeat(match.seatedMask, seat),
  );
  const rows: [title: string, figure: (seat: number) => string | number][] = TALLIES.map((tally) => [
    TALLY_WORDS[tally],
    (seat) => tallies[tallyIndex(seat, tally)],
  ]);
  if (room.settings.mode === 'versus') {
    const rounds = Array.from({ length: room.settings.rounds }, (_, round): (typeof rows)[number] => [
      `Round ${round + 1}`,
      (seat) => (2 * round + seat <= match.turn ? clock(holds[2 * round + seat], true) : '…'),
    ]);
    rows.unshift(...(rounds.length > 1 ? rounds : []), [
      'Time held',
      (seat) => clock(totalHeld(holds, seat), true),
    ]);
  }
  return (
    <table>
      <thead>
        <tr>
          <td />
          {seats.map((seat) => (
            <th key={seat} scope="col">
              <Tartan kilt={KILTS[kiltOf(room, seat)]} />
              {nameOf(room, seat)}
              {hasWinner(match.outcome) && seat === match.winner && <Icon name="crown" />}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([title, figure]) => (
          <tr key={title}>
            <th scope="row">{title}</th>
            {seats.map((seat) => (
              <td key={seat}>{figure(seat)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Between two turns of versus. */
export function Scoreboard({ match, snapshot }: { match: Match; snapshot: Snapshot }): JSX.Element {
  const { turn, stageTick } = snapshot.match;
  return (
    <div class="veil">
      <section class="card paper result" aria-label="Scoreboard">
        <Portraits room={match.room} seat={1 - defenderIn(turn)} isWon={false} />
        <Heading>
          {nameOf(match.room, defenderIn(turn))} held for {clock(snapshot.holds[turn])}
        </Heading>
        <Figures room={match.room} snapshot={snapshot} />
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

export function Result({
  session,
  match,
  snapshot,
}: {
  session: RoomSession;
  match: Match;
  snapshot: Snapshot;
}): JSX.Element {
  const room = session.room.value ?? match.room;
  const { outcome, winner, wave, haggis, endless } = snapshot.match;
  const [title, detail] = ending(room, snapshot);
  const eager = room.members.filter(({ ready }) => ready);
  const [isWatching, isSkirmish] = [isSpectator(match.seat), room.settings.mode === 'skirmish'];
  const isOwnWin = !isWatching && (isSkirmish ? sideOf(match.seat) : match.seat) === winner;
  // Where clans fight clans, and to a spectator, there are always winners to show.
  const showsWinners = isWatching || (isSkirmish && !isOwnWin);
  const paraded = !showsWinners ? match.seat : hasWinner(outcome) ? winner : 0;
  const isWon = hasWinner(outcome)
    ? isOwnWin || showsWinners
    : outcome === Outcome.held || outcome === Outcome.tie || endless > 0;
  const hasAsked = eager.some(({ seat }) => seat === match.seat);
  return (
    <div class="veil">
      <section class="card paper result" aria-label="Result">
        <Portraits room={room} seat={paraded} isWon={isWon} />
        <header>
          <Heading>{title}</Heading>
          <p>{detail}</p>
        </header>
        {room.settings.mode === 'coop' && (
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
        )}
        {isSkirmish ? (
          <BandFigures room={room} snapshot={snapshot} />
        ) : (
          <Figures room={room} snapshot={snapshot} />
        )}
        <p class="good" aria-live="polite">
          {eager.length > 0 &&
            (hasAsked
              ? `Waiting for the other player${room.members.length > 2 ? 's' : ''}…`
              : `${nameOf(room, eager[0].seat)} wants a rematch.`)}
        </p>
        <div class="row">
          {!isWatching && (
            <button
              class="main"
              disabled={hasAsked || session.outage.value !== null}
              onClick={() => session.send('rematch', {})}
            >
              Rematch
            </button>
          )}
          {outcome === Outcome.held && !isWatching && (
            <button onClick={() => match.command({ type: 'carryOn' })}>Play on: endless waves</button>
          )}
          {match.seat === hostSeat(room) && (
            <button onClick={() => session.send('endMatch', {})}>Back to the lobby</button>
          )}
          <button onClick={() => session.leave()}>Back to the title</button>
        </div>
      </section>
    </div>
  );
}
