import { computed, effect } from '@preact/signals';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import { hasFixedSeats } from '../../shared/protocol/room-seats.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import { ownAddress } from '../address.ts';
import type { RoomSession } from '../session/room-session.ts';
import type { AppState } from './app-state.ts';

/** Marks the one history entry that the page adds above its title screen. */
const ABOVE_TITLE = 'above the title';

const COST_ALONE = {
  present: 'It will be saved, and Continue on the title takes it up again.',
  lastAutosave: 'Continue on the title takes it up again from its last autosave.',
  nothing: 'Nobody else is playing, so the match ends and is lost.',
};

/** What leaving would cost this player. Null if nothing. */
function costOfLeaving(session: RoomSession): string | null {
  const match = session.match.peek();
  if (!match || match.isOver || match.room.result || isSpectator(match.seat)) return null;
  if (match.room.members.length === 1) return COST_ALONE[match.recorder.kept ?? 'nothing'];
  return hasFixedSeats(match.room)
    ? 'Leaving concedes the match.'
    : 'You give up your seat, and the others play on.';
}

export function askToLeave(session: RoomSession, { confirm }: AppState): void {
  const detail = costOfLeaving(session);
  if (detail) confirm({ title: 'Leave the match?', detail, yes: 'Leave' }, () => session.leave());
  else session.leave();
}

/** Keeps the page's address on its room, so that a reload returns there, and makes Back lead to the title. */
export function followSessionInHistory(session: RoomSession, appState: AppState): void {
  const { address } = session;
  const title = ownAddress(null, address);
  /** Null on the title screen, and '' while the present address should stay. */
  const wanted = computed(() => {
    const [{ phase }, intent] = [session.state.value, session.intent.value];
    if (phase === 'idle') return appState.records.replay.value ? '' : null;
    const code = intent?.type === 'join' && intent !== address.intent && readRoomCode(intent.code);
    return code ? ownAddress(code, address, intent.watch) : '';
  });
  let isOnTitle = !address.intent;
  function show(url: string | null): void {
    const here = url || location.href;
    if (url === null) {
      if (!isOnTitle) history.replaceState(history.state, '', title);
    } else if (history.state === ABOVE_TITLE) {
      history.replaceState(ABOVE_TITLE, '', here);
    } else {
      history.replaceState(null, '', title);
      history.pushState(ABOVE_TITLE, '', here);
    }
    isOnTitle = url === null;
  }
  if (address.linkError) return;
  effect(() => show(wanted.value));
  addEventListener('popstate', () => {
    if (history.state === ABOVE_TITLE) return location.reload();
    appState.records.replay.value = null;
    if (costOfLeaving(session)) show(wanted.peek());
    if (!isOnTitle) askToLeave(session, appState);
  });
}
