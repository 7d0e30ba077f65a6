import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { ACTIONS } from '../../input/actions.ts';
import type { HudContext } from '../../modes/mode-ui.ts';
import { uiOf } from '../../modes/registry.ts';
import type { Match } from '../../session/match.ts';
import { isOffline } from '../../session/offline-room.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { Dialog } from '../card.tsx';
import { Icon, type IconName } from '../icon.tsx';
import { Invite } from '../invite.tsx';
import {
  Kick,
  NameField,
  PasswordField,
  RoomChecks,
  Unconfirmed,
  type RoomProps,
} from '../menus/room-controls.tsx';
import { askToLeave } from '../navigation.ts';
import { ReplayButton, SaveButton } from '../records/record-buttons.tsx';

/** Who is in the room and, for its owner, the controls over it. */
function RoomSection(props: RoomProps): JSX.Element {
  const { session, room, ownSeat } = props;
  return (
    <section aria-label="The room">
      <h2>The room</h2>
      <ul class="seats">
        {[...room.members, ...room.spectators].map(({ seat, name, presence }) => (
          <li key={seat}>
            {isSpectator(seat) && <Icon name="eye" />}
            <bdi>{name}</bdi>
            {seat === room.owner && <span class="badge">Owner</span>}
            {presence !== 'here' && <span class="badge">Away</span>}
            <Kick {...props} seat={seat} />
          </li>
        ))}
      </ul>
      <NameField {...props} />
      {ownSeat === room.owner && (
        <>
          <PasswordField session={session} />
          <RoomChecks session={session} room={room} />
        </>
      )}
      <p class="small" aria-live="polite">
        <Unconfirmed session={session} />
      </p>
    </section>
  );
}

interface MenuProps {
  session: RoomSession;
  match: Match;
  hud: HudContext;
  close: () => void;
  show: (what: 'network' | 'guide') => void;
}

export function MatchMenu({
  session,
  match,
  hud: { commander, keyboard },
  close,
  show,
}: MenuProps): JSX.Element {
  const appState = useAppState();
  const { openDialog, confirm } = appState;
  const [fileNews, say] = useState('');
  useRefresh();
  const { paused } = commander.context.interpolated().snapshot.match;

  const item = (icon: IconName, label: string, press: () => void, keycap?: string): JSX.Element => (
    <button key={label} onClick={press}>
      <Icon name={icon} />
      {label}
      {keycap && <kbd aria-hidden="true">{keycap}</kbd>}
    </button>
  );
  const thenClose = (press: () => void) => (): void => {
    press();
    close();
  };
  const toggleFullscreen = (): void =>
    void (
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()
    ).catch(() => undefined);
  return (
    <Dialog title="Menu" close={close}>
      <div class="columns match-menu">
        <div class="items">
          {!isSpectator(match.seat) &&
            item(
              paused ? 'play' : 'pause',
              paused ? 'Resume' : 'Pause',
              thenClose(() => ACTIONS.pause.run(commander)),
              keyboard.labelFor('pause'),
            )}
          <SaveButton match={match} say={say} />
          <ReplayButton match={match} say={say} />
          {item('settings', 'Settings', () => (openDialog.value = 'Settings'))}
          {item('help', 'Controls', () => (openDialog.value = 'Controls'), '?')}
          {item('book', 'Field guide', () => show('guide'), 'F1')}
          {item('network', 'Network', () => show('network'), 'F3')}
          {document.fullscreenEnabled && item('expand', 'Full screen', thenClose(toggleFullscreen))}
          {uiOf(match.room.settings)
            .menuItems?.(commander)
            .map(({ icon, label, command, question }) =>
              item(
                icon,
                label,
                thenClose(() => confirm(question, () => commander.context.send(command))),
              ),
            )}
          {item(
            'leave',
            'Leave the match',
            thenClose(() => askToLeave(session, appState)),
          )}
          <p class="small" aria-live="polite">
            {fileNews}
          </p>
        </div>
        <RoomSection session={session} room={session.room.value ?? match.room} ownSeat={match.seat} />
        {isOffline(match.room) ? (
          <section class="invite" aria-label="Invite a friend">
            <h2>Invite a friend</h2>
            <p>An invite needs the server. It appears here when the server has given this match a room.</p>
          </section>
        ) : (
          <Invite code={match.room.code} lanAddresses={session.admission.value?.lanAddresses ?? []} />
        )}
      </div>
    </Dialog>
  );
}
