import { randomInt } from 'node:crypto';
import * as v from 'valibot';
import { usualRate } from '../../shared/modes/registry.ts';
import { CODE_ALPHABET, CODE_LENGTH, readRoomCode } from '../../shared/protocol/room-code.ts';
import type { JoinError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import {
  isStarted,
  type Availability,
  type Listing,
  type RoomState,
} from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { ReopenRight } from '../store/store.ts';
import { newId, Room, type Occupant } from './room.ts';
import { fromStored, STORED_TICKET, toStored, type StoredTicket, type Ticket } from './ticket.ts';
import { expiredOccupants } from './timeouts.ts';
import { TokenSigner } from './token-signer.ts';

const TICKET_LIFE_MS = 24 * 3600_000;

export interface Membership {
  room: Room;
  member: Occupant;
}

export const newCode = (): string =>
  Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');

/** Every room on this node, and who may enter which. */
export class RoomTable {
  private readonly byCode = new Map<string, Room>();
  private readonly tokens: TokenSigner<string>;
  private readonly tickets: TokenSigner<StoredTicket>;
  private readonly passwords: TokenSigner<string>;

  constructor(
    secret: string,
    readonly now: () => number,
  ) {
    this.tokens = new TokenSigner(secret, 'seat 1', v.string());
    this.tickets = new TokenSigner(secret, 'ticket 1', STORED_TICKET);
    this.passwords = new TokenSigner(secret, 'lock 1', v.string());
  }

  get count(): number {
    return this.byCode.size;
  }

  get all(): Room[] {
    return [...this.byCode.values()];
  }

  find(code: string): Room | undefined {
    return this.byCode.get(code);
  }

  create(code: string, { name, page, settings, isDedicated = false }: Requests['host']): Membership {
    const room = new Room({
      id: newId(),
      code,
      settings,
      epoch: 0,
      began: 0,
      master: { seat: 0, page },
      bots: [],
      isPublic: false,
      passwordHash: '',
      kicked: [],
      isDedicated,
      isRateChosen: settings.rate !== usualRate(settings.mode),
    });
    this.byCode.set(code, room);
    const member = room.admit(name, page, 0);
    return { room, member };
  }

  /** Whether a request holds a good ticket for its room, and is one of those whom it names. */
  reopenRight(request: Requests['join']): ReopenRight {
    const own = this.verifyTicket(request)?.own;
    // A spectator may be the first back after a restart, but does not open a room that its players have left.
    return !own ? 'never' : isSpectator(own.seat) ? 'unlessClosed' : 'always';
  }

  /** Registers a room again: from the ticket that its last node left, or else from a player's own. */
  restore(code: string, storedTicket: string | null, request: Requests['join']): Room | undefined {
    const ticket = (storedTicket && this.readTicket(storedTicket)) || this.verifyTicket(request)?.ticket;
    if (ticket?.code === code && !this.byCode.has(code)) {
      const room = new Room(ticket);
      room.restoredAt = room.lastRequestAt = this.now();
      room.restore(ticket, room.restoredAt);
      this.byCode.set(code, room);
    }
    return this.byCode.get(code);
  }

  /** A seat that the player held before if it can be had, and otherwise a free one. */
  join(code: string, request: Requests['join']): Membership | JoinError {
    const { name, page, seats, password, watch = false } = request;
    const room = this.byCode.get(code);
    if (!room) return 'unknown';
    const held = seats.map(({ token, insist }) => ({ holder: this.tokens.verify(token), insist }));
    const ticket = this.verifyTicket(request)?.ticket;
    if (ticket?.id === room.id && ticket.issuedAt <= room.restoredAt) room.restore(ticket, this.now());

    let inUse = false;
    for (const { holder, insist } of held) {
      const member = (watch ? room.spectators : room.members).find((each) => each.holder === holder);
      if (member && (!member.channel || member.page === page || insist)) return { room, member };
      inUse ||= member !== undefined;
    }
    if (held.some(({ holder }) => holder !== null && room.kicked.includes(holder))) return 'kicked';
    const seat = watch ? room.openSpectatorSeat : room.openSeat;
    if (seat === undefined) return inUse ? 'seatInUse' : watch ? 'spectatorsFull' : 'full';
    if (room.passwordHash && room.passwordHash !== this.hashPassword(room, password)) return 'password';
    return { room, member: room.admit(name, page, seat) };
  }

  /** A password counts however its accents were typed, and without the spaces that a paste brings along. */
  hashPassword({ id }: Room, password: string): string {
    const text = password.normalize('NFKC').trim();
    return text && this.passwords.signature(`${id}:${text}`);
  }

  /** Null unless it is public, with a seat to give. */
  listingOf(room: Room): Listing | null {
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

  ticketFor(room: Room): string {
    return this.tickets.sign(toStored(room.toTicket(this.now())));
  }

  tokenFor(member: Occupant): string {
    return this.tokens.sign(member.holder);
  }

  describe(room: Room, dedicated: Availability): RoomState {
    const { code, settings, epoch, began, master, bots, isPublic, isDedicated, masterError } = room;
    const members = room.members.map(({ seat, name, kilt, ready, page, presence }) => ({
      seat,
      name,
      kilt,
      ready,
      page,
      presence,
    }));
    return {
      code,
      settings,
      epoch,
      began,
      master,
      members,
      spectators: room.spectators.map(({ seat, name, page, presence }) => ({ seat, name, page, presence })),
      isDedicated,
      dedicated,
      masterError,
      bots,
      isPublic,
      hasPassword: room.passwordHash !== '',
      ticket: this.ticketFor(room),
    };
  }

  remove({ room, member }: Membership): void {
    room.remove(member);
    if (room.members.length === 0) this.drop(room);
  }

  drop(room: Room): void {
    if (this.byCode.get(room.code) === room) this.byCode.delete(room.code);
  }

  /** Frees the seats of those who have been gone too long. Returns the rooms that changed. */
  sweep(): Room[] {
    const now = this.now();
    return this.all.filter((room) => {
      const expired = expiredOccupants(room, now);
      for (const member of expired) this.remove({ room, member });
      return [expired.length > 0, room.replaceAbsentHost(now), room.startRematchIfAgreed(now)].includes(true);
    });
  }

  private readTicket(signed: string): Ticket | null {
    const stored = this.tickets.verify(signed);
    return stored && fromStored(stored);
  }

  private verifyTicket({
    code,
    ticket: signed,
    seats,
  }: Requests['join']): { ticket: Ticket; own: Ticket['members'][number] } | null {
    const ticket = signed === null ? null : this.readTicket(signed);
    if (!ticket || ticket.code !== readRoomCode(code) || this.now() - ticket.issuedAt > TICKET_LIFE_MS)
      return null;
    const holders = seats.map(({ token }) => this.tokens.verify(token));
    const own = [...ticket.members, ...ticket.spectators].find(({ holder }) => holders.includes(holder));
    return own ? { ticket, own } : null;
  }
}
