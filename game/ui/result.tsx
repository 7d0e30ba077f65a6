import type { JSX } from 'preact';
import type { RoomState } from '../../shared/protocol/room.ts';
import { playTick, type Snapshot } from '../../shared/protocol/snapshot.ts';
import { hasSeat, MODES, Outcome, TALLIES, tallyIndex, type Tally } from '../../shared/rules/modes.ts';
import { defenderIn, totalHeld } from '../../shared/rules/versus.ts';
import type { Match } from '../room/match.ts';
import type { Visit } from '../room/visit.ts';
import { clock, nameOf } from './words.ts';

const TALLY_WORDS: Record<Tally, string> = {
  felled: 'Enemies felled',
  lost: 'Units lost',
  recruited: 'Recruited',
  built: 'Buildings raised',
  harvested: 'Oats harvested',
};

function ending(
  room: RoomState,
  { outcome, winner, endless }: Snapshot['match'],
): [title: string, detail: string] {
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
              {nameOf(room, seat)}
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
      <section class="card" aria-label="Scoreboard">
        <h1>
          {nameOf(match.room, defenderIn(turn))} held for {clock(snapshot.holds[turn])}
        </h1>
        <Figures room={match.room} snapshot={snapshot} />
        <p>
          You {defenderIn(turn + 1) === match.seat ? 'defend' : 'attack'} next, in{' '}
          {clock(stageTick - playTick(snapshot))}.
        </p>
      </section>
    </div>
  );
}

export function Result({
  visit,
  match,
  snapshot,
}: {
  visit: Visit;
  match: Match;
  snapshot: Snapshot;
}): JSX.Element {
  const room = visit.room.value ?? match.room;
  const { outcome, wave, haggis } = snapshot.match;
  const [title, detail] = ending(room, snapshot.match);
  const eager = room.members.filter(({ ready }) => ready);
  const hasAsked = eager.some(({ seat }) => seat === match.seat);
  return (
    <div class="veil">
      <section class="card" aria-label="Result">
        <h1>{title}</h1>
        <p>
          {detail}{' '}
          {room.settings.mode === 'coop' &&
            `Wave ${wave}, ${haggis} haggis, in ${clock(playTick(snapshot))}.`}
        </p>
        <Figures room={room} snapshot={snapshot} />
        {eager.length > 0 && (
          <p class="cost">
            {hasAsked ? 'Waiting for the other player…' : `${nameOf(room, eager[0].seat)} wants a rematch.`}
          </p>
        )}
        {outcome === Outcome.held && (
          <button onClick={() => match.command({ type: 'carryOn' })}>Play on: endless waves</button>
        )}
        <div class="row">
          <button
            class="main"
            disabled={hasAsked || visit.outage.value !== null}
            onClick={() => visit.tell('rematch', {})}
          >
            Rematch
          </button>
          {match.role.port && <button onClick={() => visit.tell('adjourn', {})}>Back to the lobby</button>}
          <button onClick={() => visit.leave()}>Back to the title</button>
        </div>
      </section>
    </div>
  );
}
