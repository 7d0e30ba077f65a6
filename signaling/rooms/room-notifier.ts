import type { ConnectionError } from '../../shared/protocol/room-events.ts';
import { policyOf } from '../../shared/protocol/room-policy.ts';
import {
  guestSalts,
  SERVER_SEAT,
  type Availability,
  type RoomState,
} from '../../shared/protocol/room-state.ts';
import type { MasterCallbacks, Masters } from '../masters/masters.ts';
import type { RoomTable } from './room-table.ts';
import { roomStateOf } from './state/room-views.ts';
import type { Room } from './state/room.ts';

/**
 * Sends each change of a room to its occupants, its dedicated master and the store, and applies the master's events
 * to the room.
 */
export class RoomNotifier {
  readonly masters: Masters;

  constructor(
    private readonly rooms: RoomTable,
    makeMasters: (callbacks: MasterCallbacks) => Masters,
    private readonly openerOf: (code: string) => string,
    /** Saves a room to the store. A null ticket means that the room has closed. */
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
      signal: (code, signal) =>
        rooms
          .find(code)
          ?.at(signal.seat)
          ?.channel?.emit('signal', { ...signal, seat: SERVER_SEAT }),
      restart: (code, settings) =>
        change(code, (room) =>
          Object.assign(room, { epoch: room.epoch + 1, settings: settings ?? room.settings }),
        ),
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
    room.at(room.owner)?.channel?.emit('password', room.passwordHash ? room.password : '');
    for (const { channel, seat } of room.occupants) channel?.emit('room', state, seat);
  }

  /** Updates the dedicated master now, and leaves the broadcast to the next sweep. */
  broadcastLater(room: Room): void {
    this.syncMaster(room);
    room.broadcastAvailability = null;
  }

  /**
   * Drops a room from this node without closing it. Its occupants reconnect, and find it on whichever node has it
   * now.
   */
  abandon(room: Room): void {
    const channels = room.occupants.map(({ channel }) => channel);
    this.rooms.drop(room);
    this.masters.release(room.code);
    for (const each of room.occupants) room.remove(each);
    for (const channel of channels) channel?.disconnect();
  }

  /** Closes a room that still has occupants, and tells them why. */
  close(room: Room, reason: ConnectionError): void {
    for (const { channel } of room.occupants) channel?.emit('connectionError', reason);
    this.masters.stop(room.code);
    this.abandon(room);
    this.persist(room, null);
  }

  private syncMaster(room: Room): void {
    const { id, code, settings, began, epoch, bots } = room;
    if (!room.isRunByServer || room.members.length === 0) return this.masters.stop(code);
    const roster = { salts: [...guestSalts(room)], bots, policy: policyOf(room) };
    this.masters.sync({ id, code, opener: this.openerOf(code), settings, began, epoch, roster });
  }
}
