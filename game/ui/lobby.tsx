import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../shared/protocol/messages.ts';
import { cleanName } from '../../shared/protocol/names.ts';
import { kiltOf, mayStart, type Admission, type Member, type RoomState } from '../../shared/protocol/room.ts';
import { MODES } from '../../shared/rules/modes.ts';
import type { Visit } from '../room/visit.ts';
import { KILTS } from '../view/kilts.ts';
import { Invite } from './invite.tsx';
import { MatchSettingsForm } from './match-settings.tsx';

interface Props {
  visit: Visit;
  room: RoomState;
}

function standing(room: RoomState, member: Member): string {
  if (member.presence !== 'here') return 'Away';
  if (member.seat === room.master.seat) return 'Host';
  return member.ready ? 'Is ready' : 'Getting set';
}

function Seat({ visit, room, seat, isHost }: Props & { seat: number; isHost: boolean }): JSX.Element {
  const member = room.members.find((each) => each.seat === seat);
  const { bots } = MODES[room.settings.mode];
  const hasBot = room.bots.includes(seat);
  return (
    <li>
      <i class="tartan" style={{ '--kilt': KILTS[kiltOf(room, seat)].css }} />
      {member ? (
        <bdi>{member.name}</bdi>
      ) : (
        <em>{hasBot ? 'Bot' : bots === 'needed' ? 'Free seat: a bot, if nobody comes' : 'Free seat'}</em>
      )}
      {member && <span class="small">{standing(room, member)}</span>}
      {isHost && member && seat !== room.master.seat && (
        <button onClick={() => visit.tell('kick', { seat })}>Kick</button>
      )}
      {isHost && !member && bots === 'optional' && (
        <button onClick={() => visit.tell('bot', { seat, seated: !hasBot })}>
          {hasBot ? 'Remove the bot' : 'Add a bot'}
        </button>
      )}
    </li>
  );
}

function LobbyChat({ visit }: { visit: Visit }): JSX.Element {
  const [log, input] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [visit.said.value]);
  function submit(event: Event): void {
    event.preventDefault();
    if (!input.current?.value.trim()) return;
    visit.tell('say', { text: input.current.value });
    input.current.value = '';
  }
  return (
    <form class="parley" onSubmit={submit}>
      <div role="log" ref={log}>
        {visit.said.value.map(({ name, text }, index) => (
          <p key={index}>
            <b>
              <bdi>{name}</bdi>:
            </b>{' '}
            <bdi>{text}</bdi>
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

export function Lobby({ visit, room, admission }: Props & { admission: Admission }): JSX.Element {
  const mode = MODES[room.settings.mode];
  const me = room.members.find(({ seat }) => seat === admission.seat);
  const isHost = admission.seat === room.master.seat;
  const isOffline = visit.outage.value !== null;
  return (
    <section class="card wide">
      <h1>
        {mode.title} <span class="code">{room.code}</span>
      </h1>
      <p>{mode.summary}</p>
      <div class="columns">
        <div>
          <Invite code={room.code} lanAddress={admission.lanAddress} />
          <MatchSettingsForm visit={visit} room={room} isHost={isHost} />
        </div>
        <div>
          <ul class="seats" aria-label="Players">
            {Array.from({ length: mode.seats }, (_, seat) => (
              <Seat key={seat} visit={visit} room={room} seat={seat} isHost={isHost} />
            ))}
          </ul>
          <label>
            Your name
            <input
              defaultValue={me?.name}
              onInput={(event) => visit.rename(cleanName(event.currentTarget.value))}
            />
          </label>
          <div class="row kilts" role="group" aria-label="Your kilt">
            {KILTS.map(({ name, css }, kilt) => (
              <button
                key={name}
                aria-label={`${name} kilt`}
                aria-pressed={me?.kilt === kilt}
                disabled={room.members.some((member) => member !== me && member.kilt === kilt)}
                onClick={() => visit.tell('kilt', { kilt })}
              >
                <i class="tartan" style={{ '--kilt': css }} />
              </button>
            ))}
          </div>
          <LobbyChat visit={visit} />
        </div>
      </div>
      {isOffline && (
        <p class="error" role="alert">
          The server cannot be reached. Trying again…
        </p>
      )}
      <div class="row">
        {isHost ? (
          <button
            class="main"
            disabled={isOffline || !mayStart(room)}
            onClick={() => visit.tell('start', {})}
          >
            Start match
          </button>
        ) : (
          <button
            class="main"
            disabled={isOffline}
            aria-pressed={me?.ready}
            onClick={() => visit.tell('ready', { ready: !me?.ready })}
          >
            Ready
          </button>
        )}
        <button onClick={() => visit.leave()}>Leave</button>
      </div>
    </section>
  );
}
