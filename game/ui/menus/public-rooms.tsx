import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { modeOf, MODES } from '../../../shared/modes/registry.ts';
import type { Listing } from '../../../shared/protocol/room-state.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { whileVisible } from '../refresh.ts';

const REFRESH_MS = 4000;

/** Lists the public rooms. Renders nothing if there are none or the server cannot be reached. */
export function PublicRooms({ session }: { session: RoomSession }): JSX.Element | null {
  const [rooms, setRooms] = useState<Listing[]>([]);
  useEffect(() => {
    function refresh(): void {
      fetch('rooms')
        .then((response) => response.json() as Promise<Listing[]>)
        // A newer server may list modes that this page does not have.
        .then((listed) => setRooms(listed.filter(({ settings }) => settings.mode in MODES)))
        .catch(() => setRooms([]));
    }
    refresh();
    return whileVisible(REFRESH_MS, refresh);
  }, []);
  if (rooms.length === 0) return null;
  return (
    <section class="panel public">
      <h2>Public rooms</h2>
      <ul class="seats listing" aria-label="Public rooms">
        {rooms.map(({ code, host, settings, isStarted, isOver, hasFreeSeat, hasPassword }) => (
          <li key={code}>
            <bdi>{host}</bdi>
            <span class="small">
              {[
                modeOf(settings).title,
                isStarted && 'under way',
                isOver && 'finished',
                !hasFreeSeat && 'full',
                hasPassword && 'password',
              ]
                .filter(Boolean)
                .join(', ')}
            </span>
            <button
              aria-description={host}
              disabled={!hasFreeSeat}
              onClick={() => session.begin({ type: 'join', code })}
            >
              Join
            </button>
            <button
              aria-description={host}
              onClick={() => session.begin({ type: 'join', code, watch: true })}
            >
              Watch
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
