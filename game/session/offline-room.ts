import { fillsWithBots } from '../../shared/modes/mode.ts';
import { modeOf } from '../../shared/modes/registry.ts';
import type { SavedMatch } from '../../shared/protocol/lineup.ts';
import type { Admission } from '../../shared/protocol/room-events.ts';
import { freeSeats } from '../../shared/protocol/room-seats.ts';
import { localRoom, type RoomState } from '../../shared/protocol/room-state.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';

/** The server has yet to hear of it, so it has no code. */
export const isOffline = ({ code }: RoomState): boolean => code === '';

/** Nobody else is in it, and the match needs no server. */
export const isSolo = ({ members, spectators, isDedicated }: RoomState): boolean =>
  members.length + spectators.length === 1 && !isDedicated;

/** A save that can go on without a lobby, because only its first seat was a person's. */
export const isSoloSave = ({ players }: SavedMatch): boolean => players.length === 1 && players[0].seat === 0;

/** What the server would answer to `host` with `start`. The match goes on unchanged when it does. */
export function offlineAdmission(
  settings: MatchSettings,
  bots: number[],
  name: string,
  page: number,
  saved: SavedMatch | null = null,
): Admission {
  const room = localRoom(
    settings,
    { players: [{ seat: 0, name: name || 'Player 1', kilt: saved?.players[0].kilt ?? 0 }], bots },
    page,
  );
  if (saved) Object.assign(room, { saved, matchId: saved.matchId });
  if (fillsWithBots(modeOf(settings))) room.bots = freeSeats(room);
  return { seat: 0, token: '', room, iceServers: [], lanAddresses: [] };
}
