import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { playTick } from '../../shared/protocol/snapshot.ts';
import { MODES, Outcome } from '../../shared/rules/modes.ts';
import { WAVES } from '../../shared/rules/waves.ts';
import { ACTIONS } from '../input/actions.ts';
import type { Commander } from '../input/commander.ts';
import { living } from '../input/picking.ts';
import type { Match } from '../room/match.ts';
import type { Visit } from '../room/visit.ts';
import { Banners } from './banners.tsx';
import { useBeat } from './beat.ts';
import { Chat } from './chat.tsx';
import { ActionButton, CommandCard } from './command-card.tsx';
import { useHotkey } from './hotkey.ts';
import { Invite } from './invite.tsx';
import type { Log } from './log.ts';
import { NetworkPanel } from './network-panel.tsx';
import { Result } from './result.tsx';
import { clock, nameOf, ROUTE_WORDS } from './words.ts';

/** The route and ping to the master or, for the master, to each guest. */
function lineWords({ role, room, replica }: Match): string {
  const words = (seat: number, rttMs: number): string | null => {
    const route = role.routes.get(seat)?.name;
    return route ? `${ROUTE_WORDS[route]}, ping ${Math.round(rttMs)} ms` : null;
  };
  if (!role.port) return words(room.master.seat, replica.connection.rttMs) ?? 'Connecting';
  const guests = role.port.figures.filter(({ seat, rttMs }) => words(seat, rttMs));
  return [
    'You are hosting',
    ...guests.map(({ seat, rttMs }) => `${nameOf(room, seat)}: ${words(seat, rttMs)}`),
  ].join('. ');
}

function Status({ match, commander }: { match: Match; commander: Commander }): JSX.Element {
  const { snapshot } = commander.post.picture();
  const { money, wave, nextWaveTick } = snapshot.match;
  if (match.room.settings.mode === 'battle') {
    return <section class="panel status">{living(snapshot.units).length} in the field</section>;
  }
  return (
    <section class="panel status" aria-label="Status">
      <span>
        Purse <b class="cost">{money}</b>
      </span>
      <span>
        Wave <b>{wave}</b> of {WAVES.length}
      </span>
      {wave < WAVES.length && (
        <>
          <span>
            Next in <b>{clock(nextWaveTick - playTick(snapshot))}</b>
          </span>
          <ActionButton
            commander={commander}
            action={ACTIONS.callWave}
            tip="Brings the wave early, for a bonus."
          />
        </>
      )}
    </section>
  );
}

interface Props {
  visit: Visit;
  match: Match;
  commander: Commander;
  log: Log;
}

export function Hud({ visit, match, commander, log }: Props): JSX.Element {
  const [open, setOpen] = useState<'menu' | 'network' | null>(null);
  const toggle = (which: typeof open) => (): boolean => {
    setOpen(open === which ? null : which);
    return true;
  };
  useBeat(150);
  useHotkey('F3', toggle('network'));
  const { snapshot } = commander.post.picture();
  return (
    <div class="hud">
      <Status match={match} commander={commander} />
      <section class="panel line" aria-label="Connection">
        <span>{lineWords(match)}</span>
        <button aria-expanded={open === 'menu'} onClick={toggle('menu')}>
          Menu
        </button>
      </section>
      <Banners match={match} state={snapshot.match} outage={visit.outage.value} />
      <Chat log={log} send={(text) => match.replica.chat(text)} />
      <CommandCard commander={commander} canBuild={MODES[match.room.settings.mode].building} />
      {open === 'network' && <NetworkPanel visit={visit} match={match} close={() => setOpen(null)} />}
      {open === 'menu' && (
        <section class="panel drawer" aria-label="Menu">
          <Invite code={match.room.code} lanAddress={visit.admission.value?.lanAddress ?? null} />
          <p class="small">
            WASD or a middle drag moves the camera, Q and E turn it, the wheel zooms. Enter chats.
          </p>
          <ActionButton commander={commander} action={ACTIONS.pause} />
          <button onClick={toggle('network')}>
            <kbd aria-hidden="true">F3</kbd> Network
          </button>
          <button onClick={() => visit.leave()}>Leave the match</button>
        </section>
      )}
      {snapshot.match.outcome !== Outcome.open && <Result visit={visit} snapshot={snapshot} />}
    </div>
  );
}
