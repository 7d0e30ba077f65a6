import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { livingMaster, MAX_PASSWORD_LENGTH } from '../../../shared/protocol/room.ts';
import type { Errand } from '../../address.ts';
import { TROUBLES, type TroubleName } from '../../session/errors.ts';
import type { Visit } from '../../session/room-session.ts';
import { Heading } from '../card.tsx';
import { Portrait } from '../pictures.tsx';
import { JoinForm } from './title.tsx';

function PasswordForm({
  visit,
  errand,
}: {
  visit: Visit;
  errand: Extract<Errand, { type: 'join' }>;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  function join(event: Event): void {
    event.preventDefault();
    visit.begin({ ...errand, password: input.current?.value ?? '' });
  }
  return (
    <form onSubmit={join}>
      <div class="row">
        <input ref={input} type="password" aria-label="Password" maxLength={MAX_PASSWORD_LENGTH} />
        <button class="main">Join</button>
      </div>
      {errand.password && <p class="error">That is not the password.</p>}
    </form>
  );
}

export function Trouble({ visit, name }: { visit: Visit; name: TroubleName }): JSX.Element {
  const { title, detail, remedy } = TROUBLES[name];
  const errand = visit.errand.value;
  return (
    <section class="card paper notice">
      <Portrait of="trow" />
      <div role="alert">
        <Heading>{title}</Heading>
        <p>{detail}</p>
      </div>
      {remedy === 'retype' && <JoinForm visit={visit} />}
      {remedy === 'password' && errand?.type === 'join' && <PasswordForm visit={visit} errand={errand} />}
      <div class="row">
        {remedy === 'reload' && (
          <button class="main" onClick={() => location.reload()}>
            Reload
          </button>
        )}
        {remedy === 'watch' && errand?.type === 'join' && (
          <>
            <button class="main" onClick={() => visit.begin({ ...errand, watch: true })}>
              Watch instead
            </button>
            <button onClick={() => location.reload()}>Reload</button>
          </>
        )}
        {remedy === 'insist' && errand && (
          <button class="main" onClick={() => visit.begin(errand, true)}>
            Play here instead
          </button>
        )}
        <button onClick={() => visit.leave()}>Back to the title</button>
      </div>
    </section>
  );
}

export function Mistake({ text }: { text: string }): JSX.Element {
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

export function Waiting({ visit }: { visit: Visit }): JSX.Element {
  const room = visit.room.value;
  const { route } = visit.address;
  return (
    <section class="card paper notice">
      <Portrait of="piper" />
      <div role="status">
        <Heading>{room ? 'Entering the glen…' : 'Reaching the server…'}</Heading>
        {room && !room.isDedicated && !livingMaster(room) && (
          <p>The host is away. The match goes on when a player who has it is back.</p>
        )}
        {room && route && route !== 'relay' && (
          <p>
            Your link allows only the {route} route. If nothing happens, this network does not let it through.
          </p>
        )}
      </div>
      <button onClick={() => visit.leave()}>{room ? 'Leave' : 'Cancel'}</button>
    </section>
  );
}
