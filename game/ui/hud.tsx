import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MODES, Outcome } from '../../shared/rules/modes.ts';
import { Team } from '../../shared/rules/scale.ts';
import { Stage as VersusStage } from '../../shared/rules/versus.ts';
import type { Match } from '../room/match.ts';
import type { Visit } from '../room/visit.ts';
import type { Stage } from '../stage.ts';
import { ActionButton } from './action-button.tsx';
import { Banners } from './banners.tsx';
import { useBeat } from './beat.ts';
import { Chat } from './chat.tsx';
import { CommandCard } from './command-card.tsx';
import { Controls } from './controls.tsx';
import { useHotkey } from './hotkey.ts';
import { Invite } from './invite.tsx';
import type { Log } from './log.ts';
import { Minimap } from './minimap.tsx';
import { NetworkPanel } from './network-panel.tsx';
import { Result, Scoreboard } from './result.tsx';
import { Status } from './status.tsx';
import { nameOf, ROUTE_WORDS } from './words.ts';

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

interface Props {
  visit: Visit;
  match: Match;
  stage: Stage;
  log: Log;
}

export function Hud({ visit, match, stage, log }: Props): JSX.Element {
  const { commander } = stage;
  const { mode } = match.room.settings;
  const [open, setOpen] = useState<'menu' | 'network' | 'controls' | null>(null);
  const toggle = (which: typeof open) => (): boolean => {
    setOpen(open === which ? null : which);
    return true;
  };
  useBeat(150);
  useHotkey('F3', toggle('network'));
  useHotkey('?', ({ target }) => target === document.body && toggle('controls')());
  const { snapshot } = commander.post.picture();
  const isOver = snapshot.match.outcome !== Outcome.open;
  return (
    <div class="hud">
      <Status match={match} commander={commander} />
      <section class="panel line" aria-label="Connection">
        <span>{lineWords(match)}</span>
        <button aria-expanded={open === 'menu'} onClick={toggle('menu')}>
          Menu
        </button>
      </section>
      {!isOver && snapshot.match.stage === VersusStage.interval && (
        <Scoreboard match={match} snapshot={snapshot} />
      )}
      <Banners match={match} snapshot={snapshot} outage={visit.outage.value} />
      <Chat log={log} send={(text) => match.replica.chat(text)} />
      <Minimap stage={stage} />
      {open === 'controls' && <Controls close={() => setOpen(null)} />}
      <CommandCard commander={commander} canBuild={MODES[mode].building} />
      {open === 'network' && <NetworkPanel visit={visit} match={match} close={() => setOpen(null)} />}
      {open === 'menu' && (
        <section class="panel drawer" aria-label="Menu">
          <Invite code={match.room.code} lanAddress={visit.admission.value?.lanAddress ?? null} />
          <ActionButton commander={commander} name="pause" />
          <button onClick={toggle('controls')}>
            Controls <kbd aria-hidden="true">?</kbd>
          </button>
          <button onClick={toggle('network')}>
            Network <kbd aria-hidden="true">F3</kbd>
          </button>
          {mode === 'versus' && commander.post.team() === Team.clans && (
            <button
              onClick={() => {
                match.command({ type: 'concede' });
                setOpen(null);
              }}
            >
              Give up this defence
            </button>
          )}
          <button onClick={() => visit.leave()}>Leave the match</button>
        </section>
      )}
      {isOver && <Result visit={visit} match={match} snapshot={snapshot} />}
    </div>
  );
}
