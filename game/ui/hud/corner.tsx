import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { masterSeat } from '../../../shared/protocol/room-state.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import type { Match } from '../../session/match.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { useHotkey } from '../hotkey.ts';
import { Icon, type IconName } from '../icon.tsx';
import { MuteButton } from '../dialogs/dialogs.tsx';
import { nameOf, ROUTE_LABELS } from '../text.ts';
import { FieldGuide } from '../choices/field-guide.tsx';
import { MatchMenu } from './match-menu.tsx';
import { NetworkPanel } from './network-panel.tsx';

/** The route and ping to the master or, for the master, to each guest. */
function routeText({ role, room, replica }: Match): string {
  const text = (seat: number, rttMs: number): string | null => {
    const route = role.routes.get(seat)?.name;
    return route ? `${ROUTE_LABELS[route]}, ping ${Math.round(rttMs)} ms` : null;
  };
  if (!role.port) return text(masterSeat(room), replica.connection.rttMs) ?? 'Connecting';
  const guests = role.port.figures.filter(({ seat, rttMs }) => text(seat, rttMs));
  if (guests.length > 2)
    return `${guests.length} guests, worst ping ${Math.round(Math.max(...guests.map(({ rttMs }) => rttMs)))} ms`;
  return guests.map(({ seat, rttMs }) => `${nameOf(room, seat)}: ${text(seat, rttMs)}`).join('\n');
}

function RouteStatus({ match }: { match: Match }): JSX.Element {
  useRefresh();
  return <p class="route-status">{routeText(match)}</p>;
}

/** The buttons at the top right of the HUD, and the menu and network panel that they open. */
export function Corner({
  session,
  match,
  hud,
  openChat,
}: {
  session: RoomSession;
  match: Match;
  hud: HudContext;
  openChat: () => void;
}): JSX.Element {
  const { commander, keyboard, tooltips } = hud;
  const { openDialog } = useAppState();
  const [open, setOpen] = useState<'menu' | 'network' | 'guide' | null>(null);
  const close = (): void => setOpen(null);
  useHotkey('F3', () => setOpen(open === 'network' ? null : 'network') ?? true);
  useHotkey('F1', () => setOpen(open === 'guide' ? null : 'guide') ?? true);
  const button = (icon: IconName, title: string, press: () => void, keycap?: string): JSX.Element => (
    <button class={`round ${icon}-button`} aria-label={title} {...tooltips.trigger({ title, keycap }, press)}>
      <Icon name={icon} />
    </button>
  );
  return (
    <>
      <section class="corner" aria-label="Connection">
        {button('chat', 'Say something', openChat, 'Enter')}
        {!isSpectator(match.seat) &&
          button('ping', 'Ping', () => commander.aim('ping'), keyboard.labelFor('ping'))}
        <MuteButton />
        {button('help', 'Show the controls', () => (openDialog.value = 'Controls'), '?')}
        {button('menu', 'Menu', () => setOpen('menu'))}
        <RouteStatus match={match} />
      </section>
      {open === 'menu' && (
        <MatchMenu session={session} match={match} hud={hud} close={close} show={setOpen} />
      )}
      {open === 'guide' && <FieldGuide hud={hud} close={close} />}
      {open === 'network' && <NetworkPanel session={session} match={match} close={close} />}
    </>
  );
}
