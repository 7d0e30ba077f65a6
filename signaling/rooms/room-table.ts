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
import type { Opens } from '../store/store.ts';
import { newId, Room, type Occupant } from './room.ts';
import { TICKET, type Ticket } from './ticket.ts';
import { overdue } from './timeouts.ts';
import { Seal } from './token-signer.ts';

const TICKET_LIFE_MS = 24 * 3600_000;

export interface Place<Line> {
  room: Room<Line>;
  member: Occupant<Line>;
}

export const newCode = (): string =>
  Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');

/** Every room on this node, and who may enter which. */
export class Rooms<Line> {
  private readonly open = new Map<string, Room<Line>>();
  private readonly tokens: Seal<string>;
  private readonly tickets: Seal<Ticket>;
  private readonly locks: Seal<string>;

  constructor(
    secret: string,
    readonly now: () => number,
  ) {
    this.tokens = new Seal(secret, 'seat 1', v.string());
    this.tickets = new Seal(secret, 'ticket 1', TICKET);
    this.locks = new Seal(secret, 'lock 1', v.string());
  }

  get count(): number {
    return this.open.size;
  }

  get all(): Room<Line>[] {
    return [...this.open.values()];
  }

  find(code: string): Room<Line> | undefined {
    return this.open.get(code);
  }

  host(code: string, { name, page, settings, isDedicated = false }: Requests['host']): Place<Line> {
    const room = new Room<Line>({
      id: newId(),
      code,
      settings,
      epoch: 0,
      began: 0,
      master: { seat: 0, page },
      bots: [],
      isPublic: false,
      lock: '',
      kicked: [],
      isDedicated,
      isRateChosen: settings.rate !== usualRate(settings.mode),
    });
    this.open.set(code, room);
    const member = room.admit(name, page, 0);
    return { room, member };
  }

  /** Whether a request holds a good ticket for its room, and is one of those whom it names. */
  opens(request: Requests['join']): Opens {
    const own = this.vouch(request)?.own;
    // A spectator may be the first back after a restart, but does not open a room that its players have left.
    return !own ? 'never' : isSpectator(own.seat) ? 'unlessClosed' : 'always';
  }

  /** Registers a room again: from the ticket that its last node left, or else from a player's own. */
  reopen(code: string, left: string | null, request: Requests['join']): Room<Line> | undefined {
    const ticket = (left && this.tickets.open(left)) || this.vouch(request)?.ticket;
    if (ticket?.code === code && !this.open.has(code)) {
      const room = new Room<Line>(ticket);
      room.restoredAt = room.askedAt = this.now();
      room.restore(ticket, room.restoredAt);
      this.open.set(code, room);
    }
    return this.open.get(code);
  }

  /** A seat that the player held before if it can be had, and otherwise a free one. */
  join(code: string, request: Requests['join']): Place<Line> | JoinError {
    const { name, page, seats, password, watch = false } = request;
    const room = this.open.get(code);
    if (!room) return 'unknown';
    const held = seats.map(({ token, insist }) => ({ holder: this.tokens.open(token), insist }));
    const ticket = this.vouch(request)?.ticket;
    if (ticket?.id === room.id && ticket.issuedAt <= room.restoredAt) room.restore(ticket, this.now());

    let inUse = false;
    for (const { holder, insist } of held) {
      const member = (watch ? room.spectators : room.members).find((each) => each.holder === holder);
      if (member && (!member.line || member.page === page || insist)) return { room, member };
      inUse ||= member !== undefined;
    }
    if (held.some(({ holder }) => holder !== null && room.kicked.includes(holder))) return 'kicked';
    const seat = watch ? room.openSpectatorSeat : room.openSeat;
    if (seat === undefined) return inUse ? 'seatInUse' : watch ? 'spectatorsFull' : 'full';
    if (room.lock && room.lock !== this.lockFor(room, password)) return 'password';
    return { room, member: room.admit(name, page, seat) };
  }

  /** A password counts however its accents were typed, and without the spaces that a paste brings along. */
  lockFor({ id }: Room<Line>, password: string): string {
    const text = password.normalize('NFKC').trim();
    return text && this.locks.sign(`${id}:${text}`);
  }

  /** Null unless it is public, with a seat to give. */
  listingOf(room: Room<Line>): Listing | null {
    const { code, settings, ruler } = room;
    if (!room.isPublic || room.openSeat === undefined || !ruler?.line) return null;
    return { code, host: ruler.name, settings, isStarted: isStarted(room), hasPassword: room.lock !== '' };
  }

  ticketFor(room: Room<Line>): string {
    return this.tickets.close(room.ticket(this.now()));
  }

  tokenFor(member: Occupant<Line>): string {
    return this.tokens.close(member.holder);
  }

  describe(room: Room<Line>, dedicated: Availability): RoomState {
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
      hasPassword: room.lock !== '',
      ticket: this.ticketFor(room),
    };
  }

  remove({ room, member }: Place<Line>): void {
    room.remove(member);
    if (room.members.length === 0) this.drop(room);
  }

  drop(room: Room<Line>): void {
    if (this.open.get(room.code) === room) this.open.delete(room.code);
  }

  /** Frees the seats of those who have been gone too long. Returns the rooms that changed. */
  sweep(): Room<Line>[] {
    const now = this.now();
    return this.all.filter((room) => {
      const late = overdue(room, now);
      for (const member of late) this.remove({ room, member });
      return [late.length > 0, room.passRightsOn(now), room.settleRematch(now)].includes(true);
    });
  }

  private vouch({
    code,
    ticket: sealed,
    seats,
  }: Requests['join']): { ticket: Ticket; own: Ticket['members'][number] } | null {
    const ticket = sealed === null ? null : this.tickets.open(sealed);
    if (!ticket || ticket.code !== readRoomCode(code) || this.now() - ticket.issuedAt > TICKET_LIFE_MS)
      return null;
    const holders = seats.map(({ token }) => this.tokens.open(token));
    const own = [...ticket.members, ...ticket.watchers].find(({ holder }) => holders.includes(holder));
    return own ? { ticket, own } : null;
  }
}
