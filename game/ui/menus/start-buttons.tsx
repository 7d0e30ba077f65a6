import type { JSX } from 'preact';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { RoomSession } from '../../session/room-session.ts';

/** Starts a match at once, which needs no server, or opens its lobby. */
export function StartButtons({
  session,
  settings,
}: {
  session: RoomSession;
  settings: MatchSettings;
}): JSX.Element {
  return (
    <div class="row start-buttons">
      <button class="main" onClick={() => session.begin({ type: 'host', settings, start: { bots: [] } })}>
        Play alone
      </button>
      <button onClick={() => session.begin({ type: 'host', settings })}>Play with friends</button>
    </div>
  );
}
