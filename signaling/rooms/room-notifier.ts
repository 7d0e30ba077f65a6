import {
  guestSalts,
  SERVER_SEAT,
  type Availability,
  type RoomState,
} from '../../shared/protocol/room-state.ts';
import type { Court, Masters } from '../masters/masters.ts';
import type { Line } from './client-channel.ts';
import type { Rooms } from './room-table.ts';
import type { Room } from './room.ts';
import { isDeserted, isIdle } from './timeouts.ts';

/** Tells a room's people, its dedicated master and the store of each change to it; and tells the room of its master. */
export class Herald {
  readonly masters: Masters;
  /** The vacancy that each room last heard of. A room that is not in it has news waiting. */
  private readonly told = new WeakMap<Room<Line>, Availability>();

  constructor(
    private readonly rooms: Rooms<Line>,
    makeMasters: (court: Court) => Masters,
    private readonly openerOf: (code: string) => string,
    /** With no ticket, the room has closed. */
    private readonly record: (room: Room<Line>, ticket: string | null) => void,
  ) {
    const change = (code: string, make: (room: Room<Line>) => unknown): void => {
      const room = rooms.find(code);
      if (!room?.isServed) return;
      make(room);
      this.announce(room);
    };
    this.masters = makeMasters({
      deliver(code, frame) {
        const line = rooms.find(code)?.at(frame[0])?.line;
        frame[0] = SERVER_SEAT;
        line?.relay(frame);
      },
      renew: (code) => change(code, (room) => room.epoch++),
      end: (code, masterError) => change(code, (room) => room.endMatch(masterError)),
    });
  }

  vacancy({ code, settings }: Room<Line>): Availability {
    return this.masters.vacancy(code, settings, this.openerOf(code));
  }

  describe(room: Room<Line>): RoomState {
    return this.rooms.describe(room, this.vacancy(room));
  }

  announce(room: Room<Line>): void {
    this.instruct(room);
    if (room.members.length === 0) {
      for (const spectator of room.spectators) {
        spectator.line?.emit('closed');
        room.remove(spectator);
      }
      return this.record(room, null);
    }
    const state = this.describe(room);
    this.told.set(room, state.dedicated);
    this.record(room, state.ticket);
    for (const { line, seat } of room.occupants) line?.emit('room', state, seat);
  }

  /** The room's people hear with the next sweep. */
  announceLater(room: Room<Line>): void {
    this.instruct(room);
    this.told.delete(room);
  }

  /** Gives a room up without closing it. Its people dial again, and find it wherever it is now. */
  abandon(room: Room<Line>): void {
    const lines = room.occupants.map(({ line }) => line);
    this.rooms.drop(room);
    this.masters.dismiss(room.code);
    for (const each of room.occupants) room.remove(each);
    for (const line of lines) line?.hangUp();
  }

  /** Call once a second. */
  sweep(): void {
    const { rooms } = this;
    this.masters.sweep();
    for (const room of rooms.sweep()) this.announce(room);
    for (const room of rooms.all) {
      if (isIdle(room, rooms.now())) {
        for (const { line } of room.occupants) line?.emit('connectionError', 'idle');
        this.abandon(room);
        this.record(room, null);
        continue;
      }
      const ends = room.isServed && isDeserted(room, rooms.now());
      if (ends) room.endMatch('abandoned');
      if (ends || this.told.get(room) !== this.vacancy(room)) this.announce(room);
    }
  }

  private instruct(room: Room<Line>): void {
    const { id, code, settings, began, epoch, bots } = room;
    if (!room.isServed || room.members.length === 0) return this.masters.dismiss(code);
    const roster = { salts: [...guestSalts(room)], bots };
    this.masters.follow({ id, code, opener: this.openerOf(code), settings, began, epoch, roster });
  }
}
