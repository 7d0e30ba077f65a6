import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { modeOf, seatCount } from '../../../shared/modes/registry.ts';
import { MAX_CHAT_LENGTH } from '../../../shared/protocol/messages.ts';
import type { Admission } from '../../../shared/protocol/room-events.ts';
import { mayStart } from '../../../shared/protocol/room-seats.ts';
import { OWNERSHIP_KEPT_MS, type Member, type RoomState } from '../../../shared/protocol/room-state.ts';
import { randomWord } from '../../address.ts';
import { uiOf } from '../../modes/registry.ts';
import { LOBBY_ERRORS, MASTER_ERRORS, SESSION_ERRORS } from '../../session/errors.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { KILTS } from '../../view/kilts.ts';
import { useAppState } from '../app-state.ts';
import { Heading } from '../card.tsx';
import { Invite } from '../invite.tsx';
import { Portrait, Tartan } from '../pictures.tsx';
import { clock } from '../text.ts';
import { MatchSettingsForm } from './match-settings.tsx';
import { NameField, Unconfirmed } from './room-controls.tsx';
import { SeatList } from './seat-list.tsx';

interface Props {
  session: RoomSession;
  room: RoomState;
}

function nextStep(room: RoomState, me: Member | undefined): string {
  if (!me) return 'You are watching. The owner starts the match.';
  if (room.members.some(({ seat, presence }) => seat === room.owner && presence !== 'here'))
    return `The owner is away. The room passes on if they are not back within ${OWNERSHIP_KEPT_MS / 1000} s.`;
  if (me.seat !== room.owner) return me.ready ? 'Waiting for the owner to start.' : 'Say when you are set.';
  if (room.isDedicated && room.dedicated !== 'free') return 'Waiting for room on the server.';
  if (!mayStart(room)) return 'Waiting for everyone to be set.';
  return room.members.length > 1 ? 'Everyone is set.' : 'Wait for a friend, or start on your own.';
}

function LobbyChat({ session }: { session: RoomSession }): JSX.Element {
  const [log, input] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const unsaid = session.outbox.late.value ? session.outbox.of('say') : [];
  useLayoutEffect(
    () => log.current?.scrollTo(0, log.current.scrollHeight),
    [session.said.value, unsaid.length],
  );
  function submit(event: Event): void {
    event.preventDefault();
    if (!input.current?.value.trim()) return;
    session.send('say', { text: input.current.value, id: randomWord() });
    input.current.value = '';
  }
  return (
    <form class="lobby-chat" onSubmit={submit}>
      <div role="log" aria-label="Said in the lobby" tabIndex={0} ref={log}>
        {session.said.value.map(({ name, text }, index) => (
          <p key={index}>
            {name !== null && (
              <b>
                <bdi>{name}</bdi>:{' '}
              </b>
            )}
            <bdi class={name === null ? 'small' : undefined}>{text}</bdi>
          </p>
        ))}
        {unsaid.map(({ id, text }) => (
          <p key={id} class="small" aria-busy>
            Not sent yet: <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <input
        ref={input}
        aria-label="Chat"
        placeholder="Say something"
        maxLength={MAX_CHAT_LENGTH}
        autocomplete="off"
      />
    </form>
  );
}

/** Why the server ended the room's match and, if this browser has an autosave of it, a way to go on. */
function EndedMatch({ session, room, reason }: Props & { reason: string }): JSX.Element {
  const { records } = useAppState();
  const autosave = session.library.entries.value.find((each) => each.room?.code === room.code);
  useEffect(() => void session.library.refresh(), []);
  return (
    <div class="spread">
      <p class="error" role="alert">
        {reason} {records.error.value}
      </p>
      {autosave && (
        <button onClick={() => records.openEntry(autosave)}>
          Go on from {clock(autosave.playTick)} in a new room
        </button>
      )}
    </div>
  );
}

export function Lobby({ session, room, admission }: Props & { admission: Admission }): JSX.Element {
  const mode = modeOf(room.settings);
  const me = room.members.find(({ seat }) => seat === admission.seat);
  const isOwner = admission.seat === room.owner;
  /** With this many seats, the chat does not fit in their column. */
  const isCrowded = seatCount(room.settings) > 4;
  const lobbyError = session.lobbyError.value;
  const outage = session.isWarned.value ? 'restarting' : session.outage.value;
  const lacksSave = isOwner && !session.canStart(room);
  const askedReady = session.outbox.of('ready').at(-1)?.ready;
  const error = outage
    ? `${SESSION_ERRORS[outage].title}. Trying again…`
    : lobbyError && LOBBY_ERRORS[lobbyError];
  return (
    <section class={isOwner ? 'card paper lobby own' : 'card paper lobby'}>
      <header>
        <Portrait of={uiOf(room.settings).emblem} />
        <div>
          <Heading>{mode.title}</Heading>
          <p class="small">
            {room.saved ? `A saved match, which goes on from ${clock(room.saved.playTick)}.` : mode.summary}
          </p>
        </div>
      </header>
      {room.masterError && (
        <EndedMatch session={session} room={room} reason={MASTER_ERRORS[room.masterError]} />
      )}
      {lacksSave && (
        <p class="error" role="alert">
          The save was opened in a tab that has closed. Leave, and open it again.
        </p>
      )}
      <div class="body columns">
        <section>
          <h2>The company</h2>
          <SeatList session={session} room={room} ownSeat={admission.seat} />
          <NameField session={session} room={room} ownSeat={admission.seat} />
          {me && (
            <div class="row kilts" role="group" aria-label="Your kilt">
              {KILTS.map(({ name }, kilt) => (
                <button
                  key={name}
                  aria-label={`${name} kilt`}
                  aria-pressed={me.kilt === kilt}
                  aria-busy={session.outbox.of('kilt').at(-1)?.kilt === kilt}
                  disabled={room.members.some((member) => member !== me && member.kilt === kilt)}
                  onClick={() => session.send('kilt', { kilt })}
                >
                  <Tartan kilt={KILTS[kilt]} />
                </button>
              ))}
            </div>
          )}
          {!isCrowded && <LobbyChat session={session} />}
        </section>
        <MatchSettingsForm session={session} room={room} isOwner={isOwner}>
          {isCrowded && <LobbyChat session={session} />}
        </MatchSettingsForm>
        <Invite code={room.code} lanAddresses={admission.lanAddresses} />
      </div>
      <footer>
        <button onClick={() => session.leave()}>Leave</button>
        <p class="small" aria-live="polite">
          {error ? (
            <span class="error" role="alert">
              {error}
            </span>
          ) : (
            nextStep(room, me)
          )}
          <Unconfirmed session={session} />
        </p>
        {isOwner ? (
          <button
            class="main"
            disabled={outage !== null || !mayStart(room) || lacksSave}
            onClick={() => session.send('start', {})}
          >
            Start match
          </button>
        ) : (
          me && (
            <button
              class="main"
              aria-pressed={me.ready}
              aria-busy={askedReady !== undefined}
              onClick={() => session.send('ready', { ready: !(askedReady ?? me.ready) })}
            >
              Ready
            </button>
          )
        )}
      </footer>
    </section>
  );
}
