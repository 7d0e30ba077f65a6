import type { JSX } from 'preact';
import { modeOf } from '../../../shared/modes/registry.ts';
import { hasFixedSeats } from '../../../shared/protocol/room-seats.ts';
import { SEAT_KEPT_MS } from '../../../shared/protocol/room-state.ts';
import { Outcome, seatsIn } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { uiOf } from '../../modes/registry.ts';
import type { SessionErrorName } from '../../session/errors.ts';
import type { Match } from '../../session/match.ts';
import { isSolo } from '../../session/offline-room.ts';
import { useRefresh } from '../app-state.ts';
import { nameOf } from '../text.ts';
import { ConnectionBanners, PaceBanner } from './connection-banners.tsx';

interface Props {
  match: Match;
  snapshot: Snapshot;
  outage: SessionErrorName | null;
  /** The server is about to restart. */
  isWarned: boolean;
  leave: () => void;
}

/** Banners for whatever interrupts the match: a pause, an absent player or a lost connection. */
export function Banners({ match, snapshot, outage, isWarned, leave }: Props): JSX.Element {
  useRefresh();
  const { room } = match;
  const state = snapshot.match;
  const isOver = state.outcome !== Outcome.open;
  const caretaker = modeOf(room.settings).bots === 'optional' ? ', and a bot minds their men' : '';
  const kept = hasFixedSeats(room)
    ? ''
    : `Their seat is kept for ${SEAT_KEPT_MS / 60_000} minutes${caretaker}.`;
  const away = seatsIn(state.awayMask).filter((seat) => seat !== match.seat && !isOver);
  const [hasStandIns, mayCommand] = [modeOf(room.settings).bots === 'standIn', !isSpectator(match.seat)];
  const modeBanner = uiOf(room.settings).pauseBanner?.(match, snapshot);
  const pause = (paused: boolean) => (): void => void match.command({ type: 'pause', paused });
  return (
    <div class="banners" role="status">
      {!isSolo(room) && <ConnectionBanners match={match} outage={outage} isWarned={isWarned} leave={leave} />}
      <PaceBanner match={match} />
      {away
        .filter((seat) => room.members.some((member) => member.seat === seat))
        .map((seat) => (
          <p key={seat}>
            {nameOf(room, seat)} is away. {hasStandIns ? 'A bot stands in.' : kept}
            {!state.paused && mayCommand && !hasStandIns && (
              <button onClick={pause(true)}>Pause and wait</button>
            )}
          </p>
        ))}

      {modeBanner}
      {state.paused === 1 && !modeBanner && !isOver && (
        <p>
          Paused by {nameOf(room, state.pausedBy)}.
          {mayCommand && <button onClick={pause(false)}>Resume</button>}
        </p>
      )}
    </div>
  );
}
