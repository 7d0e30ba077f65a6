import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usualSettings } from '../address.ts';
import type { Visit } from '../session/room-session.ts';
import { Lobby } from './menus/lobby.tsx';
import { Menu } from './menus/menu.tsx';
import { Mistake, Trouble, Waiting } from './menus/messages.tsx';
import { Title } from './menus/title.tsx';
import { Play } from './play.tsx';
import { Sheets } from './sheets/sheets.tsx';
import './styles/index.css';

function MenuPage({ visit }: { visit: Visit }): JSX.Element {
  const [room, admission, errand] = [visit.room.value, visit.admission.value, visit.errand.value];
  const [skipsLobby, setSkipsLobby] = useState(false);
  useEffect(() => {
    if (!errand) setSkipsLobby(false);
    else if (skipsLobby && room) visit.tell('start', {});
  }, [errand]);
  function playAlone(): void {
    visit.begin({ type: 'host', settings: { ...usualSettings('coop'), difficulty: 'easy' } });
    setSkipsLobby(true);
  }

  if (visit.address.mistake) return <Mistake text={visit.address.mistake} />;
  if (visit.trouble.value)
    return <Trouble key={visit.trouble.value} visit={visit} name={visit.trouble.value} />;
  if (room && admission && !visit.match.value && !skipsLobby)
    return <Lobby visit={visit} room={room} admission={admission} />;
  return errand ? <Waiting visit={visit} /> : <Title visit={visit} playAlone={playAlone} />;
}

export function App({ visit }: { visit: Visit }): JSX.Element {
  const match = visit.match.value;
  const { quality } = visit.address;
  return (
    <>
      {match?.shown.value ? (
        <Play key={match} visit={visit} match={match} />
      ) : (
        // Between a match and its rematch, the backdrop would only be built to be thrown away.
        <Menu linkQuality={quality} isLive={!match}>
          <MenuPage visit={visit} />
        </Menu>
      )}
      <Sheets linkQuality={quality} />
    </>
  );
}
