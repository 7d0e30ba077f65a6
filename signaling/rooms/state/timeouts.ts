import { isStarted, OWNERSHIP_KEPT_MS, SEAT_KEPT_MS } from '../../../shared/protocol/room-state.ts';
import { IDLE_MS } from '../../config/limits.ts';
import { absentMs, LOBBY_GRACE_MS, type Occupant } from './occupant.ts';
import type { Room } from './room.ts';

/** A room with no connected player closes after this long: sooner if every page reported that it was closing. */
const ALL_GONE_MS = 30_000;
const ALL_AWAY_MS = 15 * 60_000;
/** A dedicated match with no connected player ends sooner than its room does, because it costs CPU. */
const ABANDONED_MS = 60_000;
const SPECTATOR_GRACE_MS = { gone: 30_000, away: 90_000, here: Infinity };

/** Spectators keep neither a match nor a room alive. */
export const isAbandoned = (room: Room, now: number): boolean =>
  room.members.every((member) => absentMs(member, now) > ABANDONED_MS);

export const isIdle = (room: Room, now: number): boolean =>
  now - room.lastRequestAt > IDLE_MS[isStarted(room) ? 'match' : 'lobby'];

/** Those who have been absent too long to keep their seats. */
export function expiredOccupants(room: Room, now: number, outageAt: number): Occupant[] {
  const { members } = room;
  const spectators = room.spectators.filter(
    (each) => absentMs(each, now) > SPECTATOR_GRACE_MS[each.presence],
  );
  const abandoned = members.every(
    (member) => absentMs(member, now) > (member.presence === 'gone' ? ALL_GONE_MS : ALL_AWAY_MS),
  );
  if (abandoned) return [...spectators, ...members];
  const late = members.filter((member) => hasLostSeat(room, member, now, now - outageAt));
  return [...spectators, ...late];
}

function hasLostSeat(room: Room, member: Occupant, now: number, sinceOutageMs: number): boolean {
  if (!isStarted(room) && member.seat !== room.owner)
    return Math.min(absentMs(member, now), sinceOutageMs) > LOBBY_GRACE_MS;
  // On a phone, the owner disconnects while sending the invite from another app. So only waiting counts.
  const waitedMs = Math.min(room.waitedMs(member, now), sinceOutageMs);
  if (!isStarted(room)) return waitedMs > OWNERSHIP_KEPT_MS;
  return waitedMs > SEAT_KEPT_MS && !room.hasFixedSeats && !room.isPlaying(member);
}
