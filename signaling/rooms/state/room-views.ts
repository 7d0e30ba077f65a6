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
    matchId: `${room.id}:${began}`,
    saved: room.saved,
    master,
    owner: room.owner,
    members: room.members.map(({ seat, name, kilt, ready, page, presence, fitness }) => ({
      seat,
      name,
      kilt,
      ready,
      page,
      presence,
      fitness,
    })),
    spectators: room.spectators.map(({ seat, name, page, presence }) => ({ seat, name, page, presence })),
    leavers: room.leavers,
    result: room.result,
    isDedicated,
    dedicated,
    masterError,
    bots,
    isPublic,
    hasPassword: room.passwordHash !== '',
    mayOthersSell: room.mayOthersSell,
    limitsPauses: room.limitsPauses,
    ticket,
  };
}

/** Null unless the room is public, and one of its players is connected. */
export function listingOf(room: Room): Listing | null {
  const { layout: _, ...settings } = room.settings;
  const host = room.at(room.owner);
  if (!room.isPublic || !host || !room.members.some(({ channel }) => channel)) return null;
  return {
    code: room.code,
    host: host.name,
    settings,
    isStarted: isStarted(room) && !room.result,
    isOver: room.result !== null,
    hasFreeSeat: room.openSeat !== undefined,
    hasPassword: room.passwordHash !== '',
  };
}
