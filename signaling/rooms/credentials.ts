import * as v from 'valibot';
import type { Clock } from '../../shared/netcode/clock.ts';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { ReopenRight } from '../store/store.ts';
import type { Occupant } from './state/occupant.ts';
import type { Room } from './state/room.ts';
import {
  fromStored,
  STORED_TICKET,
  toStored,
  type StoredTicket,
  type Ticket,
  type TicketOccupant,
} from './state/ticket.ts';
import { TokenSigner } from './token-signer.ts';

const TICKET_LIFE_MS = 24 * 3600_000;

/** Signs and checks seat tokens, room tickets and password hashes. */
export class Credentials {
  private readonly tokens: TokenSigner<string>;
  private readonly tickets: TokenSigner<StoredTicket>;
  private readonly passwords: TokenSigner<string>;

  constructor(
    secret: string,
    private readonly now: Clock,
  ) {
    // Players store what these sign, so the purposes must never change.
    this.tokens = new TokenSigner(secret, 'seat 1', v.string());
    this.tickets = new TokenSigner(secret, 'ticket 1', STORED_TICKET);
    this.passwords = new TokenSigner(secret, 'lock 1', v.string());
  }

  tokenFor({ holder }: Occupant): string {
    return this.tokens.sign(holder);
  }

  /** Null if the token's signature is wrong. */
  holderOf(token: string): string | null {
    return this.tokens.verify(token);
  }

  ticketFor(room: Room): string {
    return this.tickets.sign(toStored(room.toTicket(this.now())));
  }

  /** Checks only the signature. For a ticket from a client, use `verifyTicket`. */
  readTicket(signed: string): Ticket | null {
    const stored = this.tickets.verify(signed);
    return stored && fromStored(stored);
  }

  /** A request's ticket, if it is for that room, has not expired, and lists a seat whose token the sender has. */
  verifyTicket({
    code,
    ticket: signed,
    seats,
  }: Requests['join']): { ticket: Ticket; own: TicketOccupant } | null {
    const ticket = signed === null ? null : this.readTicket(signed);
    if (!ticket || ticket.code !== readRoomCode(code) || this.now() - ticket.issuedAt > TICKET_LIFE_MS)
      return null;
    const holders = seats.map(({ token }) => this.holderOf(token));
    const own = [...ticket.members, ...ticket.spectators].find(({ holder }) => holders.includes(holder));
    return own ? { ticket, own } : null;
  }

  reopenRight(request: Requests['join']): ReopenRight {
    const own = this.verifyTicket(request)?.own;
    // A spectator may be the first to reconnect after a restart, but must not reopen a room that its players have left.
    return !own ? 'never' : isSpectator(own.seat) ? 'unlessClosed' : 'always';
  }

  /** Normalises accents and trims pasted spaces first. An empty password gives an empty hash. */
  hashPassword({ id }: Room, password: string): string {
    const text = password.normalize('NFKC').trim();
    return text && this.passwords.signature(`${id}:${text}`);
  }
}
