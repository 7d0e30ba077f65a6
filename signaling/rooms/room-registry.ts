import type { Logger } from 'pino';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { Court, Masters } from '../masters/masters.ts';
import type { Opens, Store } from '../store/store.ts';
import type { Entrance, Line } from './client-channel.ts';
import { seat } from './local-seat-api.ts';
import { Herald } from './room-notifier.ts';
import { newCode, type Place, type Rooms } from './room-table.ts';
import type { Room } from './room.ts';

export interface RegistryOptions {
  rooms: Rooms<Line>;
  store: Store;
  roomsPerAddress: number;
  log: Logger;
  makeMasters: (court: Court) => Masters;
}

/** Opens, finds and closes this node's rooms, and keeps the store's account of them true. */
export class Registry {
  readonly herald: Herald;
  /** The address that each room counts against. */
  private readonly openers = new Map<string, string>();

  constructor(private readonly options: RegistryOptions) {
    const { rooms, store, makeMasters } = options;
    this.herald = new Herald(
      rooms,
      makeMasters,
      (code) => this.openers.get(code) ?? '',
      (room, ticket) => this.record(room, ticket),
    );
    store.onForgotten = (): void => rooms.all.forEach((room) => this.record(room, rooms.ticketFor(room)));
  }

  opens(request: Requests['join']): Opens {
    return this.options.rooms.opens(request);
  }

  /** It needs no answer from the store: a code is one in 24 million, and a clash is settled when it is saved. */
  async host(line: Line, address: string, request: Requests['host']): Promise<Entrance> {
    const { rooms, store } = this.options;
    if (!(await this.mayOpen(address))) return 'tooManyRooms';
    let code: string;
    do code = newCode();
    while (
      rooms.find(code) ||
      ((await store.find(code, 'never')) ?? 'unknown') !== 'unknown' ||
      rooms.find(code)
    );
    const place = rooms.host(code, request);
    this.opened(place.room, address);
    return this.seat(line, place, request.page);
  }

  /** For a room that is elsewhere, its node. Null if there is no telling where it is just now. */
  async join(
    line: Line,
    address: string,
    request: Requests['join'],
  ): Promise<Entrance | { node: string } | null> {
    const { rooms, store } = this.options;
    const code = readRoomCode(request.code);
    if (code === null) return 'unknown';
    if (!rooms.find(code)) {
      const found = await store.find(code, this.opens(request));
      if (!found || typeof found === 'string' || found.node !== store.node) return found;
      if (!(await this.mayOpen(address))) {
        // The store has it down as this node's now. One that a node left behind still waits for its other players.
        if (!found.ticket && !rooms.find(code)) store.close(code);
        return 'tooManyRooms';
      }
      const isFirst = !rooms.find(code);
      const room = rooms.reopen(code, found.ticket, request);
      if (room && isFirst) this.opened(room, address);
      else store.release('rooms', address);
      if (!room) store.close(code);
    }
    const place = rooms.join(code, request);
    return typeof place === 'string' ? place : this.seat(line, place, request.page);
  }

  /** If so, the address holds one more room. */
  private async mayOpen(address: string): Promise<boolean> {
    const { store, roomsPerAddress } = this.options;
    return (await store.spend('rooms', address)) && store.hold('rooms', address, roomsPerAddress);
  }

  private seat(line: Line, place: Place<Line>, page: number): Entrance {
    return seat({ rooms: this.options.rooms, herald: this.herald }, line, place, page);
  }

  private opened({ id, code, settings, epoch }: Room<Line>, address: string): void {
    this.openers.set(code, address);
    this.options.log.info({ room: id, mode: settings.mode, epoch }, 'A room has opened.');
  }

  private record(room: Room<Line>, ticket: string | null): void {
    const { rooms, store } = this.options;
    if (ticket === null) {
      if (this.forget(room, 'A room has closed.')) store.close(room.code);
      return;
    }
    void store.save(room.code, { ticket, listing: rooms.listingOf(room) }).then((isOurs) => {
      if (isOurs || rooms.find(room.code) !== room) return;
      this.forget(room, 'Another node has taken a room over.');
      this.herald.abandon(room);
    });
  }

  /** False if it was forgotten already. */
  private forget({ id, code }: Room<Line>, words: string): boolean {
    const address = this.openers.get(code);
    if (address === undefined) return false;
    this.openers.delete(code);
    this.options.store.release('rooms', address);
    this.options.log.info({ room: id }, words);
    return true;
  }
}
