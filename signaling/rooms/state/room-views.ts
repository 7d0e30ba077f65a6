import {
  isStarted,
  type Availability,
  type Listing,
  type RoomState,
} from '../../../shared/protocol/room-state.ts';
import type { Room } from './room.ts';

// What clients are shown of a room.

export function roomStateOf(room: Room, dedicated: Availability, ticket: string): RoomState {
  const { code, settings, epoch, began, master, bots, isPublic, isDedicated, masterError } = room;
  return {
    code,
    settings,
    epoch,
    began,
    master,
    members: room.members.map(({ seat, name, kilt, ready, page, presence }) => ({
      seat,
      name,
      kilt,
      ready,
      page,
      presence,
    })),
    spectators: room.spectators.map(({ seat, name, page, presence }) => ({ seat, name, page, presence })),
    isDedicated,
    dedicated,
    masterError,
    bots,
    isPublic,
    hasPassword: room.passwordHash !== '',
    ticket,
  };
}

/** Null unless the room is public, has a free seat, and its host is connected. */
export function listingOf(room: Room): Listing | null {
  const { code, settings, host } = room;
  if (!room.isPublic || room.openSeat === undefined || !host?.channel) return null;
  return {
    code,
    host: host.name,
    settings,
    isStarted: isStarted(room),
    hasPassword: room.passwordHash !== '',
  };
}
