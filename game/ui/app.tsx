import type { JSX } from 'preact';
import type { Visit } from '../room/visit.ts';
import { Lobby } from './lobby.tsx';
import { Menu } from './menu.tsx';
import { Mistake, Trouble, Waiting } from './messages.tsx';
import { Play } from './play.tsx';
import './styles/base.css';
import './styles/menus.css';
import './styles/hud.css';
import { Title } from './title.tsx';

function MenuPage({ visit }: { visit: Visit }): JSX.Element {
  const room = visit.room.value;
  const admission = visit.admission.value;
  if (visit.address.mistake) return <Mistake text={visit.address.mistake} />;
  if (visit.trouble.value) return <Trouble visit={visit} name={visit.trouble.value} />;
  if (room && admission && !visit.match.value)
    return <Lobby visit={visit} room={room} admission={admission} />;
  return visit.errand.value ? <Waiting visit={visit} /> : <Title visit={visit} />;
}

export function App({ visit }: { visit: Visit }): JSX.Element {
  const match = visit.match.value;
  if (match?.shown.value) return <Play key={match} visit={visit} match={match} />;
  return (
    <Menu>
      <MenuPage visit={visit} />
    </Menu>
  );
}
