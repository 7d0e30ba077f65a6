import { randomInt } from 'node:crypto';
import * as v from 'valibot';
import { CODE_ALPHABET, CODE_LENGTH, readRoomCode } from '../shared/protocol/room-code.ts';
import {
  isStarted,
  type Denial,
  type Listing,
  type Requests,
  type RoomState,
} from '../shared/protocol/room.ts';
import { newId, Room, TICKET, type Occupant, type Ticket } from './room.ts';
import { Seal } from './seal.ts';

const TICKET_LIFE_MS = 24 * 3600_000;
/** So many closed rooms are remembered, to tell a late guest "closed" and not "unknown". */
const CLOSED_REMEMBERED = 10_000;
const MOST_LISTED = 50;

export interface Place<Line> {
  room: Room<Line>;
  member: Occupant<Line>;
}

/** Every room on this server, and who may enter which. */
export class Rooms<Line> {
  private readonly open = new Map<string, Room<Line>>();
  private readonly closed = new Set<string>();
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

  host({ name, page, settings }: Requests['host']): Place<Line> | Denial {
    let code: string;
    do
      code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join(
        '',
      );
    while (this.open.has(code) || this.closed.has(code));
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
    });
    this.open.set(code, room);
    const member = room.admit(name, page);
    return member ? { room, member } : 'full';
  }

  /** A seat that the player held before if it can be had, and otherwise a free one. */
  join({ name, page, code: typed, seats, ticket, password }: Requests['join']): Place<Line> | Denial {
    const code = readRoomCode(typed);
    if (code === null) return 'unknown';
    const held = seats.map(({ token, insist }) => ({ holder: this.tokens.open(token), insist }));
    if (ticket !== null) this.restore(code, ticket, held);
    const room = this.open.get(code);
    if (!room) return this.closed.has(code) ? 'closed' : 'unknown';

    let inUse = false;
    for (const { holder, insist } of held) {
      const member = room.members.find((each) => each.holder === holder);
      if (member && (!member.line || member.page === page || insist)) return { room, member };
      inUse ||= member !== undefined;
    }
    if (held.some(({ holder }) => holder !== null && room.kicked.includes(holder))) return 'kicked';
    if (room.openSeat === undefined) return inUse ? 'seatInUse' : 'full';
    if (room.lock && room.lock !== this.lockFor(room, password)) return 'password';
    const member = room.admit(name, page);
    return member ? { room, member } : 'full';
  }

  /** A password counts however its accents were typed, and without the spaces that a paste brings along. */
  lockFor({ id }: Room<Line>, password: string): string {
    const text = password.normalize('NFKC').trim();
    return text && this.locks.sign(`${id}:${text}`);
  }

  /** The public rooms that have a seat to give, those still in their lobby first. */
  list(): Listing[] {
    return [...this.open.values()]
      .filter((room) => room.isPublic && room.openSeat !== undefined && room.ruler?.line)
      .sort((a, b) => Number(isStarted(a)) - Number(isStarted(b)))
      .slice(0, MOST_LISTED)
      .map((room) => ({
        code: room.code,
        host: room.ruler?.name ?? '',
        settings: room.settings,
        isStarted: isStarted(room),
        hasPassword: room.lock !== '',
      }));
  }

  tokenFor(member: Occupant<Line>): string {
    return this.tokens.close(member.holder);
  }

  describe(room: Room<Line>): RoomState {
    const { code, settings, epoch, began, master, bots, isPublic } = room;
    const members = room.members.map(({ seat, name, kilt, ready, page, presence }) => ({
      seat,
      name,
      kilt,
      ready,
      page,
      presence,
    }));
    const ticket = this.tickets.close(room.ticket(this.now()));
    return {
      code,
      settings,
      epoch,
      began,
      master,
      members,
      bots,
      isPublic,
      hasPassword: room.lock !== '',
      ticket,
    };
  }

  remove({ room, member }: Place<Line>): void {
    room.remove(member);
    if (room.members.length > 0) return;
    this.open.delete(room.code);
    this.closed.add(room.code);
    if (this.closed.size > CLOSED_REMEMBERED) this.closed.delete(this.closed.values().next().value ?? '');
  }

  /** Frees the seats of those who have been gone too long. Returns the rooms that changed. */
  sweep(): Room<Line>[] {
    return [...this.open.values()].filter((room) => {
      const overdue = room.overdue(this.now());
      for (const member of overdue) this.remove({ room, member });
      return room.settleRematch(this.now()) || overdue.length > 0;
    });
  }

  /** Registers a room again for one of its members, after a restart or a long loss of every socket. */
  private restore(code: string, sealed: string, held: { holder: string | null }[]): void {
    const ticket = this.tickets.open(sealed);
    const now = this.now();
    if (ticket?.code !== code || now - ticket.issuedAt > TICKET_LIFE_MS) return;
    if (!ticket.members.some((member) => held.some(({ holder }) => holder === member.holder))) return;
    let room = this.open.get(code);
    if (!room) {
      room = new Room<Line>(ticket);
      room.restoredAt = now;
      this.open.set(code, room);
      this.closed.delete(code);
    }
    if (room.id === ticket.id && ticket.issuedAt <= room.restoredAt) room.restore(ticket, now);
  }
}
