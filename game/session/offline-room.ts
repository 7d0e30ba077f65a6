import { fillsWithBots } from '../../shared/modes/mode.ts';
import { modeOf } from '../../shared/modes/registry.ts';
import type { SavedMatch } from '../../shared/protocol/lineup.ts';
import type { Admission } from '../../shared/protocol/room-events.ts';
import { freeSeats } from '../../shared/protocol/room-seats.ts';
import { localRoom, type RoomState } from '../../shared/protocol/room-state.ts';
import type { Intent } from '../address.ts';

type Hosting = Extract<Intent, { type: 'host' }>;

/** The server has yet to hear of it, so it has no code. */
export const isOffline = ({ code }: RoomState): boolean => code === '';

/** Nobody else is in it, and the match needs no server. */
export const isSolo = ({ members, spectators, isDedicated }: RoomState): boolean =>
  members.length + spectators.length === 1 && !isDedicated;

/** A save that can go on without a lobby, because only its first seat was a person's. */
const isSoloSave = ({ players }: SavedMatch): boolean => players.length === 1 && players[0].seat === 0;

/** The bots of a match that may start without the server. A save waits for its lobby unless the server is out of reach. */
function offlineBots({ start, resume }: Hosting, isUnreachable: boolean): number[] | undefined {
  if (!resume) return start?.bots;
  return isUnreachable && isSoloSave(resume.saved) ? resume.saved.bots : undefined;
}

/**
 * What the server would answer to `host` with `start`. The match goes on unchanged when it does. Null if this match
 * must wait for the server.
 */
export function offlineAdmission(
  intent: Hosting,
  isUnreachable: boolean,
  { name, page }: { name: string; page: number },
): Admission | null {
  const [{ settings }, saved, bots] = [intent, intent.resume?.saved, offlineBots(intent, isUnreachable)];
  if (!bots) return null;
  const room = localRoom(
    settings,
    { players: [{ seat: 0, name: name || 'Player 1', kilt: saved?.players[0].kilt ?? 0 }], bots },
    page,
  );
  if (saved) Object.assign(room, { saved, matchId: saved.matchId });
  if (fillsWithBots(modeOf(settings))) room.bots = freeSeats(room);
  return { seat: 0, token: '', room, iceServers: [], lanAddresses: [] };
}
