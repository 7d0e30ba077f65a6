import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { usualSettings } from '../address.ts';
import { PLAY_NOW } from '../modes/registry.ts';
import type { RoomSession } from '../session/room-session.ts';
import { PictureCache } from '../view/picture-cache.ts';
import { QualitySelector } from '../view/quality/selector.ts';
import { Lobby } from './menus/lobby.tsx';
import { Menu } from './menus/menu.tsx';
import { LinkError, SessionError, Waiting } from './menus/messages.tsx';
import { Title } from './menus/title.tsx';
import { PictureCacheContext } from './pictures.tsx';
import { Play } from './play.tsx';
import { Sheets } from './sheets/sheets.tsx';
import './styles/index.css';

function MenuPage({ session }: { session: RoomSession }): JSX.Element {
  const [room, admission, intent] = [session.room.value, session.admission.value, session.intent.value];
  const [skipsLobby, setSkipsLobby] = useState(false);
  useEffect(() => {
    if (!intent) setSkipsLobby(false);
    else if (skipsLobby && room) session.send('start', {});
  }, [intent]);
  function playAlone(): void {
    session.begin({ type: 'host', settings: { ...usualSettings(PLAY_NOW.mode), ...PLAY_NOW } });
    setSkipsLobby(true);
  }

  if (session.address.linkError) return <LinkError text={session.address.linkError} />;
  if (session.error.value)
    return <SessionError key={session.error.value} session={session} name={session.error.value} />;
  if (room && admission && !session.match.value && !skipsLobby)
    return <Lobby session={session} room={room} admission={admission} />;
  return intent ? <Waiting session={session} /> : <Title session={session} playAlone={playAlone} />;
}

export function App({ session }: { session: RoomSession }): JSX.Element {
  const match = session.match.value;
  const linkQuality = session.address.quality;
  const quality = useMemo(() => new QualitySelector(linkQuality), []);
  const pictures = useMemo(() => new PictureCache(), []);
  return (
    <PictureCacheContext.Provider value={pictures}>
      {match?.shown.value ? (
        <Play key={match} session={session} match={match} quality={quality} />
      ) : (
        // Between a match and its rematch, the backdrop would only be built to be thrown away.
        <Menu quality={quality} isLive={!match}>
          <MenuPage session={session} />
        </Menu>
      )}
      <Sheets linkQuality={linkQuality} />
    </PictureCacheContext.Provider>
  );
}
