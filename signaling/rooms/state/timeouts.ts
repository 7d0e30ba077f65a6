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
  const someoneWaits = members.some((member) => member.channel);
  const sinceOutageMs = now - outageAt;
  const late = members.filter(
    (member) => Math.min(absentMs(member, now), sinceOutageMs) > seatKeptMs(room, member, someoneWaits),
  );
  return [...spectators, ...late];
}

function seatKeptMs(room: Room, member: Occupant, someoneWaits: boolean): number {
  // On a phone, the owner disconnects while sending the invite from another app.
  if (!isStarted(room))
    return member.seat !== room.owner ? LOBBY_GRACE_MS : someoneWaits ? OWNERSHIP_KEPT_MS : Infinity;
  return someoneWaits && !room.hasFixedSeats && !room.isPlaying(member) ? SEAT_KEPT_MS : Infinity;
}
