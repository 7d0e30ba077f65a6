import { hostSeat, isStarted } from '../../shared/protocol/room-state.ts';
import { IDLE_MS } from '../config/limits.ts';
import { absentMs, LOBBY_GRACE_MS, type Occupant } from './occupant.ts';
import type { Room } from './room.ts';

/** A host on a phone drops out while sending the invite from another app. */
const LOBBY_HOST_GRACE_MS = 90_000;
/** A room with no player in it closes after this long: soon if every page said goodbye. */
const ALL_GONE_MS = 30_000;
const ALL_AWAY_MS = 15 * 60_000;
/** A dedicated master costs too much to wait as long as its room does. */
const ABANDONED_MS = 60_000;
const SPECTATOR_GRACE_MS = { gone: 30_000, away: 90_000, here: Infinity };

/** Spectators do not count, here or in keeping a room open. */
export const isAbandoned = (room: Room, now: number): boolean =>
  room.members.every((member) => absentMs(member, now) > ABANDONED_MS);

export const isIdle = (room: Room, now: number): boolean =>
  now - room.lastRequestAt > IDLE_MS[isStarted(room) ? 'match' : 'lobby'];

/** Those who have been absent too long to keep their seats. In a match, the players only all at once. */
export function expiredOccupants(room: Room, now: number): Occupant[] {
  const { members } = room;
  const spectators = room.spectators.filter(
    (each) => absentMs(each, now) > SPECTATOR_GRACE_MS[each.presence],
  );
  const abandoned = members.every(
    (member) => absentMs(member, now) > (member.presence === 'gone' ? ALL_GONE_MS : ALL_AWAY_MS),
  );
  if (abandoned) return [...spectators, ...members];
  if (isStarted(room)) return spectators;
  const someoneWaits = members.some((member) => member.channel);
  const late = members.filter((member) => {
    if (member.presence === 'gone' || member.seat !== hostSeat(room))
      return absentMs(member, now) > LOBBY_GRACE_MS;
    return someoneWaits && absentMs(member, now) > LOBBY_HOST_GRACE_MS;
  });
  return [...spectators, ...late];
}
