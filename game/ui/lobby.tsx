import type { JSX } from 'preact';
import { cleanName } from '../../shared/protocol/names.ts';
import { mayStart, type Admission, type Member, type RoomState } from '../../shared/protocol/room.ts';
import { MODES } from '../../shared/rules/modes.ts';
import type { Visit } from '../room/visit.ts';
import { KILTS } from '../view/kilts.ts';
import { Invite } from './invite.tsx';

function standing(room: RoomState, member: Member): string {
  if (member.presence !== 'here') return 'Away';
  if (member.seat === room.master.seat) return 'Host';
  return member.ready ? 'Is ready' : 'Getting set';
}

export function Lobby({
  visit,
  room,
  admission,
}: {
  visit: Visit;
  room: RoomState;
  admission: Admission;
}): JSX.Element {
  const mode = MODES[room.settings.mode];
  const me = room.members.find(({ seat }) => seat === admission.seat);
  const isOffline = visit.outage.value !== null;
  const seats = Array.from({ length: mode.seats }, (_, seat) =>
    room.members.find((each) => each.seat === seat),
  );
  return (
    <section class="card">
      <h1>
        {mode.title} <span class="code">{room.code}</span>
      </h1>
      <p>{mode.summary}</p>
      <Invite code={room.code} lanAddress={admission.lanAddress} />
      <ul class="seats" aria-label="Players">
        {seats.map((member, seat) => (
          <li key={seat}>
            <i class="tartan" style={{ '--kilt': KILTS[seat].css }} />
            {member ? <bdi>{member.name}</bdi> : <em>Free seat</em>}
            <span class="small">{member && standing(room, member)}</span>
          </li>
        ))}
      </ul>
      <label>
        Your name
        <input
          defaultValue={me?.name}
          onInput={(event) => visit.rename(cleanName(event.currentTarget.value))}
        />
      </label>
      {isOffline && (
        <p class="error" role="alert">
          The server cannot be reached. Trying again…
        </p>
      )}
      <div class="row">
        {admission.seat === room.master.seat ? (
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
