import { OWNERSHIP_KEPT_MS } from '../../shared/protocol/room-state.ts';
import type { RoomNotifier } from './room-notifier.ts';
import type { RoomTable } from './room-table.ts';
import type { Room } from './state/room.ts';
import { expiredOccupants, isAbandoned, isIdle } from './state/timeouts.ts';

/** Applies every timeout, and sends the broadcasts that are due. Call once a second. */
export function sweepRooms(rooms: RoomTable, notifier: RoomNotifier): void {
  notifier.masters.sweep();
  const now = rooms.now();
  for (const room of rooms.all) if (handleAbsences(rooms, room, now)) notifier.broadcast(room);
  for (const room of rooms.all) {
    if (isIdle(room, now)) {
      notifier.close(room, 'idle');
    } else if (room.isRunByServer && isAbandoned(room, now)) {
      room.endMatch('abandoned');
      notifier.broadcast(room);
    } else if (room.isRunByServer && room.setOver(notifier.masters.isOver(room.code))) {
      notifier.broadcast(room);
    } else if (room.broadcastAvailability !== notifier.availability(room)) {
      notifier.broadcast(room);
    }
  }
}

/** Stops waiting for those who have been absent too long. True if the room changed. */
function handleAbsences(rooms: RoomTable, room: Room, now: number): boolean {
  const expired = expiredOccupants(room, now, rooms.outageAt);
  for (const member of expired) rooms.release({ room, member });
  const hasNewOwner = now - rooms.outageAt > OWNERSHIP_KEPT_MS && room.replaceAbsentOwner(now);
  const hasRematch = room.startRematchIfAgreed(now);
  return expired.length > 0 || hasNewOwner || hasRematch;
}
