import { randomInt } from 'node:crypto';

import { defaultRate } from '../../shared/modes/registry.ts';
import type { Clock } from '../../shared/netcode/clock.ts';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/protocol/room-code.ts';
import type { JoinError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { KeyedBuckets } from '../addresses/keyed-buckets.ts';
import { PASSWORD_GUESS_RATE } from '../config/limits.ts';
import type { Credentials } from './credentials.ts';
import { setBot } from './state/lobby.ts';
import { mergeTicket } from './state/merge-ticket.ts';
import type { Occupant } from './state/occupant.ts';
import { newId, Room } from './state/room.ts';
import { savedSeatFor } from './state/saved-seats.ts';

export interface Membership {
  room: Room;
  member: Occupant;
}

const GUESSERS_REMEMBERED = 16_384;

export const newCode = (): string =>
  Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');

/** This node's rooms by code, and the rules for who gets a seat in one. */
export class RoomTable {
  /** When this node was last found to be cut off from the others. */
  outageAt = -Infinity;
  private readonly byCode = new Map<string, Room>();
  private readonly passwordGuesses: KeyedBuckets;

  constructor(
    readonly credentials: Credentials,
    readonly now: Clock,
  ) {
    this.passwordGuesses = new KeyedBuckets(PASSWORD_GUESS_RATE, GUESSERS_REMEMBERED, now);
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

  create(
    code: string,
    { name, page, settings, isDedicated = false, start, resume }: Requests['host'],
  ): Membership {
    const saved = resume?.saved ?? null;
    const room = new Room({
      id: newId(),
      code,
      settings,
      epoch: 0,
      began: 0,
      master: { seat: 0, page },
      bots: [],
      isPublic: false,
      wasPublic: false,
      passwordHash: '',
      kicked: [],
      ownerHolder: '',
      lapsed: [],
      sellingChoice: null,
      saved,
      isDedicated: isDedicated && !saved,
      isRateChosen: settings.rate !== defaultRate(settings.mode),
    });
    this.byCode.set(code, room);
    const member = room.admit(name, page, savedSeatFor(saved, room.openSeats, name, resume?.seat) ?? 0);
    room.ensureOwner();
    for (const seat of start?.bots ?? []) setBot(room, seat, true);
    if (start) room.start(member, 'off');
    return { room, member };
  }

  /** Restores a room from the ticket that its previous node stored, or else from the client's own ticket. */
  restore(code: string, storedTicket: string | null, request: Requests['join']): Room | undefined {
    const ticket =
      (storedTicket && this.credentials.readTicket(storedTicket)) ||
      this.credentials.verifyTicket(request)?.ticket;
    if (ticket?.code === code && !this.byCode.has(code)) {
      const room = new Room(ticket);
      room.restoredAt = room.lastRequestAt = this.now();
      mergeTicket(room, ticket, room.restoredAt);
      this.byCode.set(code, room);
    }
    return this.byCode.get(code);
  }

  /** Gives the client a seat that it held before if that is available, and otherwise a free one. */
  join(code: string, request: Requests['join'], address: string): Membership | JoinError {
    const { name, page, seats, password, watch = false } = request;
    const room = this.byCode.get(code);
    if (!room) return 'unknown';
    const held = seats.map(({ token, insist }) => ({ holder: this.credentials.holderOf(token), insist }));
    const ticket = this.credentials.verifyTicket(request)?.ticket;
    if (ticket?.id === room.id && ticket.issuedAt <= room.restoredAt) mergeTicket(room, ticket, this.now());

    let inUse = false;
    for (const { holder, insist } of held) {
      const member = (watch ? room.spectators : room.members).find((each) => each.holder === holder);
      if (member && (!member.channel || [page, request.formerPage].includes(member.page) || insist))
        return { room, member };
      inUse ||= member !== undefined;
    }
    if (held.some(({ holder }) => holder !== null && room.kicked.includes(holder))) return 'kicked';
    if (inUse && !watch && !request.isAnother) return 'seatInUse';
    const seat = watch
      ? room.openSpectatorSeat
      : (room.formerSeatOf(held.map(({ holder }) => holder)) ??
        savedSeatFor(room.saved, room.openSeats, name) ??
        room.openSeat);
    if (seat === undefined) return watch && inUse ? 'seatInUse' : watch ? 'spectatorsFull' : 'full';
    const stillLapsed = room.lapsed.filter((each) => !held.some(({ holder }) => holder === each));
    const isKnown = stillLapsed.length < room.lapsed.length;
    room.lapsed = stillLapsed;
    return (
      (isKnown ? null : this.checkPassword(room, password, address)) ?? {
        room,
        member: room.admit(name, page, seat),
      }
    );
  }

  /** Wrong passwords are limited for each room and address, so guessing at one room locks nobody out of another. */
  private checkPassword(room: Room, password: string, address: string): JoinError | null {
    if (!room.passwordHash) return null;
    if (!password) return 'password';
    const guesses = this.passwordGuesses.of(`${room.id} ${address}`);
    if (!guesses.has()) return 'tooManyGuesses';
    if (room.passwordHash === this.credentials.hashPassword(room, password)) return null;
    guesses.spend();
    return 'password';
  }

  remove({ room, member }: Membership): void {
    room.remove(member);
    if (room.members.length === 0) this.drop(room);
  }

  release({ room, member }: Membership): void {
    room.release(member);
    if (room.members.length === 0) this.drop(room);
  }

  drop(room: Room): void {
    if (this.byCode.get(room.code) === room) this.byCode.delete(room.code);
  }
}
