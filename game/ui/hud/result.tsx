import type { JSX } from 'preact';
import { modeOf } from '../../../shared/modes/registry.ts';
import { hasWinner, Outcome, sideOf } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { uiOf } from '../../modes/registry.ts';
import type { Match } from '../../session/match.ts';
import { isSolo } from '../../session/offline-room.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { Heading } from '../card.tsx';
import { nameOf } from '../text.ts';
import { Portraits } from './result-parts.tsx';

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
  const { outcome, winner } = snapshot.match;
  const { result } = uiOf(room.settings);
  const [title, detail] = result?.headline({ room, snapshot }) ?? ['The match is over', ''];
  const playOn = result?.playOn?.(snapshot);
  const wantingRematch = room.members.filter(({ ready }) => ready);
  const [isWatching, hasSides] = [isSpectator(match.seat), modeOf(room.settings).hasSides];
  const isOwnWin = !isWatching && (hasSides ? sideOf(match.seat) : match.seat) === winner;
  // A spectator, or the losing side where clans fight clans, is shown the winners.
  const showsWinners = isWatching || (hasSides && !isOwnWin);
  const portraitSeat = !showsWinners ? match.seat : hasWinner(outcome) ? winner : 0;
  const isWon = hasWinner(outcome)
    ? isOwnWin || showsWinners
    : outcome === Outcome.tie || !!result?.isSuccess?.(snapshot);
  const hasAsked = wantingRematch.some(({ seat }) => seat === match.seat);
  const needsServer = session.outage.value !== null && !isSolo(room);
  return (
    <div class="overlay">
      <section class="card paper result" aria-label="Result">
        <Portraits room={room} seat={portraitSeat} isWon={isWon} />
        <header>
          <Heading>{title}</Heading>
          <p>{detail}</p>
        </header>
        {result && <result.Stats room={room} snapshot={snapshot} />}
        <p class="good" aria-live="polite">
          {wantingRematch.length > 0 &&
            (hasAsked
              ? `Waiting for the other player${room.members.length > 2 ? 's' : ''}…`
              : `${nameOf(room, wantingRematch[0].seat)} wants a rematch.`)}
        </p>
        <div class="row">
          {!isWatching && (
            <button class="main" disabled={hasAsked || needsServer} onClick={() => session.rematch()}>
              Rematch
            </button>
          )}
          {playOn && !isWatching && (
            <button onClick={() => match.command(playOn.command)}>{playOn.label}</button>
          )}
          {match.seat === room.owner && (
            <button disabled={needsServer} onClick={() => session.backToLobby()}>
              Back to the lobby
            </button>
          )}
          <button onClick={() => session.leave()}>Back to the title</button>
        </div>
      </section>
    </div>
  );
}
