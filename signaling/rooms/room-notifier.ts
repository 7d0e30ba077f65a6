import type { ConnectionError } from '../../shared/protocol/room-events.ts';
import {
  guestSalts,
  SERVER_SEAT,
  type Availability,
  type RoomState,
} from '../../shared/protocol/room-state.ts';
import type { MasterCallbacks, Masters } from '../masters/masters.ts';
import type { RoomTable } from './room-table.ts';
import { roomStateOf } from './room-views.ts';
import type { Room } from './room.ts';

/** Tells a room's people, its dedicated master and the store of each change to it; and tells the room of its master. */
export class RoomNotifier {
  readonly masters: Masters;

  constructor(
    private readonly rooms: RoomTable,
    makeMasters: (callbacks: MasterCallbacks) => Masters,
    private readonly openerOf: (code: string) => string,
    /** With no ticket, the room has closed. */
    private readonly persist: (room: Room, ticket: string | null) => void,
  ) {
    const change = (code: string, make: (room: Room) => unknown): void => {
      const room = rooms.find(code);
      if (!room?.isRunByServer) return;
      make(room);
      this.broadcast(room);
    };
    this.masters = makeMasters({
      deliver(code, frame) {
        const channel = rooms.find(code)?.at(frame[0])?.channel;
        frame[0] = SERVER_SEAT;
        channel?.relay(frame);
      },
      restart: (code) => change(code, (room) => room.epoch++),
      end: (code, masterError) => change(code, (room) => room.endMatch(masterError)),
    });
  }

  availability({ code, settings }: Room): Availability {
    return this.masters.availability(code, settings, this.openerOf(code));
  }

  describe(room: Room): RoomState {
    return roomStateOf(room, this.availability(room), this.rooms.credentials.ticketFor(room));
  }

  broadcast(room: Room): void {
    this.syncMaster(room);
    if (room.members.length === 0) {
      for (const spectator of room.spectators) {
        spectator.channel?.emit('closed');
        room.remove(spectator);
      }
      return this.persist(room, null);
    }
    const state = this.describe(room);
    room.broadcastAvailability = state.dedicated;
    this.persist(room, state.ticket);
    for (const { channel, seat } of room.occupants) channel?.emit('room', state, seat);
  }

  /** The room's people hear with the next sweep. */
  broadcastLater(room: Room): void {
    this.syncMaster(room);
    room.broadcastAvailability = null;
  }

  /** Gives a room up without closing it. Its people dial again, and find it wherever it is now. */
  abandon(room: Room): void {
    const channels = room.occupants.map(({ channel }) => channel);
    this.rooms.drop(room);
    this.masters.stop(room.code);
    for (const each of room.occupants) room.remove(each);
    for (const channel of channels) channel?.disconnect();
  }

  /** Closes a room that still has occupants, and tells them why. */
  close(room: Room, reason: ConnectionError): void {
    for (const { channel } of room.occupants) channel?.emit('connectionError', reason);
    this.abandon(room);
    this.persist(room, null);
  }

  private syncMaster(room: Room): void {
    const { id, code, settings, began, epoch, bots } = room;
    if (!room.isRunByServer || room.members.length === 0) return this.masters.stop(code);
    const roster = { salts: [...guestSalts(room)], bots };
    this.masters.sync({ id, code, opener: this.openerOf(code), settings, began, epoch, roster });
  }
}
