import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { livingMaster } from '../../../shared/netcode/migration/election.ts';
import { MAX_PASSWORD_LENGTH } from '../../../shared/protocol/room-requests.ts';
import type { Intent } from '../../address.ts';
import { SESSION_ERRORS, type SessionErrorName } from '../../session/errors.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { Heading } from '../card.tsx';
import { DeferredClaim, Later } from '../hud/connection-banners.tsx';
import { askToLeave } from '../navigation.ts';
import { Portrait } from '../pictures.tsx';
import { JoinForm } from './title.tsx';

/** Longer than any successor takes to claim a match. */
const ORPHANED_MS = 6000;

function PasswordForm({
  session,
  intent,
}: {
  session: RoomSession;
  intent: Extract<Intent, { type: 'join' }>;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  function join(event: Event): void {
    event.preventDefault();
    session.begin({ ...intent, password: input.current?.value ?? '' });
  }
  return (
    <form onSubmit={join}>
      <div class="row">
        <input ref={input} type="password" aria-label="Password" maxLength={MAX_PASSWORD_LENGTH} />
        <button class="main">Join</button>
      </div>
      {intent.password && <p class="error">That is not the password.</p>}
    </form>
  );
}

export function SessionError({
  session,
  name,
}: {
  session: RoomSession;
  name: SessionErrorName;
}): JSX.Element {
  const { title, detail, remedy } = SESSION_ERRORS[name];
  const intent = session.intent.value;
  return (
    <section class="card paper notice">
      <Portrait of="trow" />
      <div role="alert" translate>
        <Heading>{title}</Heading>
        <p>{detail}</p>
      </div>
      {remedy === 'retype' && <JoinForm session={session} />}
      {remedy === 'password' && intent?.type === 'join' && <PasswordForm session={session} intent={intent} />}
      <div class="row">
        {remedy === 'reload' && (
          <button class="main" onClick={() => location.reload()}>
            Reload
          </button>
        )}
        {remedy === 'watch' && intent?.type === 'join' && (
          <>
            <button class="main" onClick={() => session.begin({ ...intent, watch: true })}>
              Watch instead
            </button>
            <button onClick={() => location.reload()}>Reload</button>
          </>
        )}
        {remedy === 'insist' && intent && (
          <button class="main" onClick={() => session.begin(intent, true)}>
            Play here instead
          </button>
        )}
        {name === 'seatInUse' && intent?.type === 'join' && !intent.watch && (
          <button onClick={() => session.begin({ ...intent, isAnother: true })}>
            Join as a second player
          </button>
        )}
        <button onClick={() => session.leave()}>Back to the title</button>
      </div>
    </section>
  );
}

export function LinkError({ text }: { text: string }): JSX.Element {
  return (
    <section class="card paper notice">
      <Portrait of="trow" />
      <div role="alert">
        <Heading>That link has a mistake in it</Heading>
        <p>{text}</p>
      </div>
      <button onClick={() => location.assign(location.pathname)}>Back to the title</button>
    </section>
  );
}

export function Waiting({ session }: { session: RoomSession }): JSX.Element {
  const room = session.room.value;
  const match = session.match.value;
  const { route } = session.address;
  const appState = useAppState();
  const ownSeat = session.admission.value?.seat;
  const isOrphaned = room && !room.isDedicated && !livingMaster(room);
  const here = room?.members.filter(({ presence }) => presence === 'here') ?? [];
  const mayEnd = ownSeat === room?.owner || (here.length === 1 && here[0].seat === ownSeat);
  useRefresh();
  return (
    <section class="card paper notice">
      <Portrait of="piper" />
      <div role="status">
        <Heading>{room ? 'Entering the glen…' : 'Reaching the server…'}</Heading>
        {isOrphaned ? (
          <Later key="orphaned" ms={ORPHANED_MS}>
            <p>
              Nobody who is here has a copy of this match. It goes on only if a player who has one comes back.
            </p>
            {mayEnd && (
              <button class="main" onClick={() => session.send('endMatch', {})}>
                Back to the lobby
              </button>
            )}
          </Later>
        ) : (
          <Later key={`slow ${!room}`}>
            <p>
              Nothing has come from the {room && !room.isDedicated ? 'host' : 'server'} yet. This page keeps
              trying.
            </p>
          </Later>
        )}
        {match?.isClaimDeferred && <DeferredClaim match={match} />}
        {room && route && route !== 'relay' && (
          <p>
            Your link allows only the {route} route. If nothing happens, this network does not let it through.
          </p>
        )}
      </div>
      <button onClick={() => askToLeave(session, appState)}>{room ? 'Leave' : 'Cancel'}</button>
    </section>
  );
}
