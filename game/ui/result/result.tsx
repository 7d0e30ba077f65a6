import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { modeOf } from '../../../shared/modes/registry.ts';
import { resultOf } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';
import { hasWinner, Outcome, sideOf } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { uiOf } from '../../modes/registry.ts';
import type { Match } from '../../session/match.ts';
import { isSolo } from '../../session/offline-room.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { Heading } from '../card.tsx';
import { Unconfirmed } from '../menus/room-controls.tsx';
import { UnkeptProgress } from '../records/progress-files.tsx';
import { ResultFiles } from '../records/result-files.tsx';
import { RematchButtons, rematchStatus } from './rematch.tsx';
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
  const latest = session.room.value ?? match.room;
  const props = { session, room: latest, ownSeat: match.seat };
  // The result keeps the names and kilts of those who played, whoever has their seats since.
  const [room] = useState((): RoomState => {
    const { players, bots } = latest.result ?? resultOf(latest);
    return {
      ...latest,
      bots,
      members: players.map((each) => ({ ...each, page: 0, ready: false, presence: 'here' })),
    };
  });
  const { outcome, winner } = snapshot.match;
  const { result } = uiOf(room.settings);
  const [title, detail] = result?.headline({ room, snapshot }) ?? ['The match is over', ''];
  const playOn = result?.playOn?.(snapshot);
  const next = match.seat === latest.owner && result?.next?.({ room, snapshot });
  const [isWatching, hasSides] = [isSpectator(match.seat), modeOf(room.settings).hasSides];
  const isOwnWin = !isWatching && (hasSides ? sideOf(match.seat) : match.seat) === winner;
  // A spectator, or the losing side where clans fight clans, is shown the winners.
  const showsWinners = isWatching || (hasSides && !isOwnWin);
  const portraitSeat = !showsWinners ? match.seat : hasWinner(outcome) ? winner : 0;
  const isWon = hasWinner(outcome)
    ? isOwnWin || showsWinners
    : outcome === Outcome.tie || !!result?.isSuccess?.(snapshot);
  const needsServer = session.outage.value !== null && !isSolo(latest);
  return (
    <div class="overlay">
      <section class="card paper result" aria-label="Result">
        <Portraits room={room} seat={portraitSeat} isWon={isWon} />
        <header>
          <Heading>{title}</Heading>
          <p>{detail}</p>
        </header>
        {result && <result.Stats room={room} snapshot={snapshot} />}
        {result?.progress && <UnkeptProgress />}
        <p class="good" aria-live="polite">
          {rematchStatus(props)}
          <Unconfirmed session={session} />
        </p>
        <div class="row">
          {next && (
            <button class="main" disabled={needsServer} onClick={() => session.playNext(next.settings)}>
              {next.label}
            </button>
          )}
          {!isWatching && <RematchButtons {...props} isMain={!next} />}
          {playOn && !isWatching && (
            <button onClick={() => match.command(playOn.command)}>{playOn.label}</button>
          )}
          {match.seat === latest.owner && (
            <button disabled={needsServer} onClick={() => session.backToLobby()}>
              Back to the lobby
            </button>
          )}
          <button onClick={() => session.leave()}>Back to the title</button>
        </div>
        <ResultFiles match={match} room={room} snapshot={snapshot} />
      </section>
    </div>
  );
}
