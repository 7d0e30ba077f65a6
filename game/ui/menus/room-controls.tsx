import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { modeOf } from '../../../shared/modes/registry.ts';
import { cleanName } from '../../../shared/protocol/names.ts';
import { MAX_PASSWORD_LENGTH } from '../../../shared/protocol/room-requests.ts';
import { hasFixedSeats } from '../../../shared/protocol/room-seats.ts';
import { isStarted, type RoomState } from '../../../shared/protocol/room-state.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { useAppState } from '../app-state.ts';
import { Check } from '../fields.tsx';
import { nameOf } from '../text.ts';

// The controls that the lobby and a match's menu share.

export interface RoomProps {
  session: RoomSession;
  room: RoomState;
  ownSeat: number;
}

export function NameField({ session, room, ownSeat }: RoomProps): JSX.Element {
  const name = useRef([...room.members, ...room.spectators].find(({ seat }) => seat === ownSeat)?.name);
  const [isBlank, setBlank] = useState(false);
  function rename({ value }: HTMLInputElement): void {
    setBlank(value.trim() !== '' && cleanName(value) === '');
    session.rename(cleanName(value));
  }
  return (
    <label>
      Your name
      <input defaultValue={name.current} onInput={(event) => rename(event.currentTarget)} />
      {isBlank && <span class="error">A name needs something in it that can be seen.</span>}
    </label>
  );
}

export function PasswordField({ session }: Pick<RoomProps, 'session'>): JSX.Element {
  const asked = session.outbox.of('configure').findLast(({ password }) => password !== undefined)?.password;
  const password = asked ?? session.password.value;
  return (
    <label>
      Password
      <input
        maxLength={MAX_PASSWORD_LENGTH}
        value={password ?? ''}
        placeholder={password === null ? 'Set' : 'None'}
        aria-busy={asked !== undefined}
        autocomplete="off"
        onInput={(event) => session.send('configure', { password: event.currentTarget.value })}
      />
    </label>
  );
}

export function RoomChecks({ session, room }: Omit<RoomProps, 'ownSeat'>): JSX.Element {
  const asked = session.outbox.asAsked(room);
  const mode = modeOf(room.settings);
  return (
    <>
      <Check
        label="List this room in public"
        isChecked={asked.isPublic}
        isPending={asked.isPublic !== room.isPublic}
        onChange={(isPublic) => session.send('configure', { isPublic })}
      />
      {mode.hasBuildings && mode.teamOf(0, {}) === mode.teamOf(1, {}) && (
        <Check
          label="Others may sell what they did not build"
          isChecked={asked.mayOthersSell}
          isPending={asked.mayOthersSell !== room.mayOthersSell}
          onChange={(mayOthersSell) => session.send('configure', { mayOthersSell })}
        />
      )}
    </>
  );
}

/** For the owner: removes someone for good or, if they are away from a match, may only free their seat. */
export function Kick({ session, room, ownSeat, seat }: RoomProps & { seat: number }): JSX.Element | null {
  const { confirm } = useAppState();
  const find = (among: RoomState | null): RoomState['spectators'][number] | undefined =>
    among ? [...among.members, ...among.spectators].find((each) => each.seat === seat) : undefined;
  const person = find(room);
  if (!person || ownSeat !== room.owner || seat === ownSeat || (hasFixedSeats(room) && !isSpectator(seat)))
    return null;
  const name = nameOf(room, seat);
  const button = (
    label: string,
    question: Parameters<typeof confirm>[0],
    mayReturn: boolean,
  ): JSX.Element => {
    // The seat may have changed hands while the question was open.
    const kick = (): void =>
      void (find(session.room.peek())?.name === person.name && session.send('kick', { seat, mayReturn }));
    return (
      <button
        aria-description={person.name}
        disabled={session.outage.value !== null}
        onClick={() => confirm(question, kick)}
      >
        {label}
      </button>
    );
  };
  const free = {
    title: `Free the seat of ${name}?`,
    detail: 'Anyone with the invite can then take it.',
    yes: 'Free it',
  };
  return (
    <>
      {isStarted(room) && person.presence !== 'here' && button('Free the seat', free, true)}
      {button(
        'Kick',
        { title: `Kick ${name}?`, detail: 'They cannot join this room again.', yes: 'Kick them' },
        false,
      )}
    </>
  );
}

/** Names the requests that the server has been slow to confirm. */
export function Unconfirmed({ session }: Pick<RoomProps, 'session'>): JSX.Element {
  const late = session.outbox.late.value;
  return <span class="error">{late && ` Not confirmed yet: ${late}.`}</span>;
}
