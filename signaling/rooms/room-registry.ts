import type { Logger } from 'pino';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { MasterCallbacks, Masters } from '../masters/masters.ts';
import type { ReopenRight, Store } from '../store/store.ts';
import type { ClientChannel } from './client-channel.ts';
import { LocalSeatApi } from './local-seat-api.ts';
import { RoomNotifier } from './room-notifier.ts';
import { newCode, type Membership, type RoomTable } from './room-table.ts';
import { listingOf } from './state/room-views.ts';
import type { Room } from './state/room.ts';
import type { JoinResult } from './seat-api.ts';

export interface RoomRegistryOptions {
  rooms: RoomTable;
  store: Store;
  roomsPerAddress: number;
  log: Logger;
  makeMasters: (callbacks: MasterCallbacks) => Masters;
}

/** Opens, finds and closes this node's rooms, and keeps the store up to date with them. */
export class RoomRegistry {
  readonly notifier: RoomNotifier;
  /** By room code: the address that opened the room, whose limits it counts against. */
  private readonly openers = new Map<string, string>();

  constructor(private readonly options: RoomRegistryOptions) {
    const { rooms, store, makeMasters } = options;
    this.notifier = new RoomNotifier(
      rooms,
      makeMasters,
      (code) => this.openers.get(code) ?? '',
      (room, ticket) => this.persist(room, ticket),
    );
    store.onRoomsLost = (): void =>
      rooms.all.forEach((room) => this.persist(room, rooms.credentials.ticketFor(room)));
  }

  reopenRight(request: Requests['join']): ReopenRight {
    return this.options.rooms.credentials.reopenRight(request);
  }

  /**
   * Works even if the store is unreachable: there are 24 million codes, and a collision is resolved when the room is
   * saved.
   */
  async host(channel: ClientChannel, address: string, request: Requests['host']): Promise<JoinResult> {
    const { rooms, store } = this.options;
    if (!(await this.reserveRoom(address))) return 'tooManyRooms';
    let code: string;
    do code = newCode();
    while (
      rooms.find(code) ||
      ((await store.find(code, 'never')) ?? 'unknown') !== 'unknown' ||
      rooms.find(code)
    );
    const membership = rooms.create(code, request);
    this.onOpened(membership.room, address);
    return this.seat(channel, membership, request.page);
  }

  /** If the room is on another node, returns that node. Null if the store cannot locate the room at present. */
  async join(
    channel: ClientChannel,
    address: string,
    request: Requests['join'],
  ): Promise<JoinResult | { node: string } | null> {
    const { rooms, store } = this.options;
    const code = readRoomCode(request.code);
    if (code === null) return 'unknown';
    if (!rooms.find(code)) {
      const found = await store.find(code, this.reopenRight(request));
      if (!found || typeof found === 'string' || found.node !== store.node) return found;
      if (!(await this.reserveRoom(address))) {
        // `find` has assigned the room to this node. Undo that, unless it was taken over from a lost node: its other
        // players may still come.
        if (!found.ticket && !rooms.find(code)) store.close(code);
        return 'tooManyRooms';
      }
      const isFirst = !rooms.find(code);
      const room = rooms.restore(code, found.ticket, request);
      if (room && isFirst) this.onOpened(room, address);
      else store.release('rooms', address);
      if (!room) store.close(code);
    }
    const membership = rooms.join(code, request, address);
    return typeof membership === 'string' ? membership : this.seat(channel, membership, request.page);
  }

  /** Counts one more room against an address. False if the address is at a limit. */
  private async reserveRoom(address: string): Promise<boolean> {
    const { store, roomsPerAddress } = this.options;
    return (await store.consume('rooms', address)) && store.acquire('rooms', address, roomsPerAddress);
  }

  /** Connects a channel to a seat, replacing any channel that the seat had. */
  private seat(channel: ClientChannel, { room, member }: Membership, page: number): JoinResult {
    const { notifier } = this;
    const { rooms } = this.options;
    const previous = member.channel;
    if (member.page !== page) previous?.emit('replaced');
    room.connect(member, channel, page, rooms.now());
    room.lastRequestAt = rooms.now();
    previous?.disconnect();
    for (const line of member.missed?.splice(0) ?? []) channel.emit('said', line);
    notifier.broadcast(room);
    const token = rooms.credentials.tokenFor(member);
    return {
      assignment: { seat: member.seat, token, room: notifier.describe(room), holder: member.holder },
      seatApi: new LocalSeatApi({ rooms, notifier, room, member, channel }),
    };
  }

  private onOpened({ id, code, settings, epoch }: Room, address: string): void {
    this.openers.set(code, address);
    this.options.log.info({ room: id, mode: settings.mode, epoch }, 'A room has opened.');
  }

  private persist(room: Room, ticket: string | null): void {
    const { rooms, store } = this.options;
    if (ticket === null) {
      if (this.releaseRoom(room, 'A room has closed.')) store.close(room.code);
      return;
    }
    void store.save(room.code, { ticket, listing: listingOf(room) }).then((isOurs) => {
      if (isOurs || rooms.find(room.code) !== room) return;
      this.releaseRoom(room, 'Another node has taken a room over.');
      this.notifier.abandon(room);
    });
  }

  /** Stops counting a room against its opener, and logs why. False if it was already released. */
  private releaseRoom({ id, code }: Room, message: string): boolean {
    const address = this.openers.get(code);
    if (address === undefined) return false;
    this.openers.delete(code);
    this.options.store.release('rooms', address);
    this.options.log.info({ room: id }, message);
    return true;
  }
}
