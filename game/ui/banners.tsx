import type { JSX } from 'preact';
import type { Snapshot } from '../../shared/protocol/snapshot.ts';
import { hasSeat, Outcome } from '../../shared/rules/modes.ts';
import { MAX_SEATS } from '../../shared/rules/scale.ts';
import type { Match } from '../room/match.ts';
import type { TroubleName } from '../room/troubles.ts';
import { useBeat } from './beat.ts';
import { clock, nameOf } from './words.ts';

const STALLED_MS = 1200;

function outageWords(outage: TroubleName, isStalled: boolean): string {
  if (outage === 'wrongVersion')
    return `Glenhold has been updated. Reload ${isStalled ? 'to go on' : 'after this match'}.`;
  if (outage !== 'unreachable') return 'The server no longer knows this room, so nobody can rejoin it.';
  return `The server cannot be reached. ${isStalled ? 'The match resumes when it is back.' : 'The match goes on.'}`;
}

interface Props {
  match: Match;
  snapshot: Snapshot;
  outage: TroubleName | null;
}

/** What stands between the players and the match just now: a pause, an absence, a broken line. */
export function Banners({ match, snapshot, outage }: Props): JSX.Element {
  // A component that reads a signal is not drawn again with its parent, and a stall changes no prop.
  useBeat(200);
  const { room } = match;
  const state = snapshot.match;
  const isStalled = match.silentMs > STALLED_MS || match.shown.value !== match.replica;
  const away = [...Array(MAX_SEATS).keys()].filter(
    (seat) => hasSeat(state.awayMask, seat) && seat !== match.seat,
  );
  const pause = (paused: boolean) => (): void => match.command({ type: 'pause', paused });
  return (
    <div class="banners" role="status">
      {outage ? (
        <p>{outageWords(outage, isStalled)}</p>
      ) : (
        isStalled && <p>Lost touch with the host. Reconnecting…</p>
      )}
      {away
        .filter((seat) => room.members.some((member) => member.seat === seat))
        .map((seat) => (
          <p key={seat}>
            {nameOf(room, seat)} is away. Their seat is kept.
            {!state.paused && <button onClick={pause(true)}>Pause and wait</button>}
          </p>
        ))}
      {away.some((seat) => room.members.every((member) => member.seat !== seat)) && (
        <p>A player has left. Anyone with the invite can take their seat.</p>
      )}
      {state.awaitedMask !== 0 && state.outcome === Outcome.open && (
        <p>
          The match is paused until both players are here.
          {state.forfeitTick > 0 && (
            <>
              {' '}
              They forfeit in {clock(state.forfeitTick - snapshot.tick)}.
              <button onClick={() => match.command({ type: 'waive' })}>Wait for them</button>
            </>
          )}
        </p>
      )}
      {state.paused === 1 && state.awaitedMask === 0 && (
        <p>
          Paused by {nameOf(room, state.pausedBy)}.<button onClick={pause(false)}>Resume</button>
        </p>
      )}
    </div>
  );
}
