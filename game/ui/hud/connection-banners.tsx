import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { SESSION_ERRORS, type SessionErrorName } from '../../session/errors.ts';
import type { Match } from '../../session/match.ts';
import { useRefresh } from '../app-state.ts';

const STALLED_MS = 1200;
/** Most outages end sooner, and a way out that costs somebody something should not be the first thing offered. */
const OFFER_AFTER_MS = 10_000;

function outageWords(outage: SessionErrorName, isStalled: boolean, { room, isOver }: Match): string {
  if (outage === 'wrongVersion')
    return `Glenhold has been updated. Reload ${isStalled || isOver ? 'to go on' : 'after this match'}.`;
  if (outage === 'unknown' || outage === 'closed')
    return `The server no longer knows this room, so ${isStalled ? 'the match cannot go on' : 'nobody can rejoin it'}.`;
  const { title } = SESSION_ERRORS[outage];
  if (isOver) return `${title}.`;
  if (room.isDedicated) return `${title}. The match resumes from its last save when the server is back.`;
  return `${title}. ${isStalled ? 'The match resumes when it is back.' : 'The match goes on.'}`;
}

/** Shows its children once it has been on screen for a while. */
export function Later({
  ms = OFFER_AFTER_MS,
  children,
}: {
  ms?: number;
  children: ComponentChildren;
}): JSX.Element | null {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return isDue ? <>{children}</> : null;
}

const LateButton = ({ label, press }: { label: string; press: () => void }): JSX.Element => (
  <Later>
    <button onClick={press}>{label}</button>
  </Later>
);

/** Says so while the master's machine has slowed the match. */
export function PaceBanner({ match }: { match: Match }): JSX.Element | null {
  useRefresh();
  const { speed } = match.replica.jitterBuffer;
  if (speed >= match.speeds.agreed.speed || match.isOver) return null;
  const machine = match.role.port
    ? 'This machine'
    : match.room.isDedicated
      ? 'The server'
      : 'The host’s machine';
  return (
    <p>
      {machine} cannot keep up, so the match runs at {Math.round(speed * 100)}% speed.
    </p>
  );
}

export function DeferredClaim({ match }: { match: Match }): JSX.Element {
  return (
    <p>
      The host cannot be reached, and may have played on. The match resumes when they are back.
      <LateButton label="Go on from my copy" press={() => match.insist()} />
    </p>
  );
}

interface Props {
  match: Match;
  outage: SessionErrorName | null;
  isWarned: boolean;
  leave: () => void;
}

/** Says what is wrong between this page, the server and the master, and what that means for the match. */
export function ConnectionBanners({ match, outage, isWarned, leave }: Props): JSX.Element {
  useRefresh();
  const { room, replica, setup } = match;
  const isStalled = match.silentMs > STALLED_MS || match.state.phase !== 'live';
  const mayPlayOn = !setup.mode.forfeitsAbsence && !isSpectator(match.seat);
  const leaveButton = <LateButton label="Stop waiting and leave" press={leave} />;
  return (
    <>
      {isWarned && (
        <p>
          The server is about to restart.{' '}
          {room.isDedicated ? 'The match waits for it.' : 'The match will go on.'}
        </p>
      )}
      {replica.isPausedForOutage && !isStalled ? (
        <p key="paused">
          {outage
            ? `${SESSION_ERRORS[outage].title}.`
            : 'A player is cut off by a lost connection to the server.'}{' '}
          The match is paused until everyone is back.
          {mayPlayOn ? (
            <LateButton label="Play on without them" press={() => replica.playOn()} />
          ) : (
            leaveButton
          )}
        </p>
      ) : outage ? (
        <p>
          {outageWords(outage, isStalled, match)}
          {isStalled && leaveButton}
        </p>
      ) : match.isClaimDeferred ? (
        <DeferredClaim key="deferred" match={match} />
      ) : (
        isStalled && (
          <p>
            Lost touch with the {room.isDedicated ? 'server' : 'host'}. Reconnecting…{leaveButton}
          </p>
        )
      )}
    </>
  );
}
