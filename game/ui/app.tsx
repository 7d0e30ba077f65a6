import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { defaultSettings } from '../address.ts';
import { PLAY_NOW } from '../modes/registry.ts';
import type { RoomSession } from '../session/room-session.ts';
import { QualitySelector } from '../view/quality/selector.ts';
import { useAppState } from './app-state.ts';
import { Confirmation } from './dialogs/confirmation.tsx';
import { Dialogs } from './dialogs/dialogs.tsx';
import { Lobby } from './menus/lobby.tsx';
import { Menu } from './menus/menu.tsx';
import { LinkError, SessionError, Waiting } from './menus/messages.tsx';
import { Title } from './menus/title.tsx';
import { Play } from './play.tsx';
import { ReplayViewer } from './records/replay-viewer.tsx';
import './styles/index.css';

function MenuPage({ session }: { session: RoomSession }): JSX.Element {
  const state = session.state.value;
  const playAlone = (): void =>
    session.begin({
      type: 'host',
      settings: { ...defaultSettings(PLAY_NOW.mode), ...PLAY_NOW },
      start: { bots: [] },
    });

  if (session.address.linkError) return <LinkError text={session.address.linkError} />;
  switch (state.phase) {
    case 'idle':
      return <Title session={session} playAlone={playAlone} />;
    case 'connecting':
    case 'failed':
      return state.error ? (
        <SessionError key={state.error} session={session} name={state.error} />
      ) : (
        <Waiting session={session} />
      );
    case 'lobby':
      return <Lobby session={session} room={state.room} admission={state.admission} />;
    case 'loading':
    case 'playing':
    case 'unloaded':
      return <Waiting session={session} />;
  }
}

export function App({ session }: { session: RoomSession }): JSX.Element {
  const match = session.match.value;
  const replay = useAppState().records.replay.value;
  const linkQuality = session.address.quality;
  const quality = useMemo(() => new QualitySelector(linkQuality), []);
  return (
    <>
      {replay ? (
        <ReplayViewer key={replay} match={replay} quality={quality} />
      ) : match && session.state.value.phase === 'playing' ? (
        <Play key={match} session={session} match={match} quality={quality} />
      ) : (
        // Not live between a match and its rematch, when the backdrop would be built only to be discarded.
        <Menu quality={quality} isLive={!match}>
          <MenuPage session={session} />
        </Menu>
      )}
      <Dialogs linkQuality={linkQuality} />
      <Confirmation />
    </>
  );
}
