import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import {
  freeSeats,
  isStarted,
  KILT_COUNT,
  livingMaster,
  mayStart,
  SETTINGS,
  type Member,
} from '../shared/protocol/room.ts';
import { MODES } from '../shared/rules/modes.ts';

/** What the server must know of a room to register it again. Players carry it, sealed. */
export const TICKET = v.object({
  /** Tells this room from a later one with the same code. */
  id: v.string(),
  code: v.string(),
  settings: SETTINGS,
  epoch: v.number(),
  began: v.number(),
  bots: v.array(v.number()),
  isPublic: v.boolean(),
  /** The password's signature, which only the server can check a guess against. Empty if there is none. */
  lock: v.string(),
  /** The holders of the last few seats that the host took away. */
  kicked: v.array(v.string()),
  master: v.object({ seat: v.number(), page: v.number() }),
  members: v.array(
    v.object({ seat: v.number(), holder: v.string(), name: v.string(), kilt: v.number(), page: v.number() }),
  ),
  issuedAt: v.number(),
});
export type Ticket = v.InferOutput<typeof TICKET>;

export interface Occupant<Line> extends Member {
  /** What the seat's token names. It is no secret: only the signature on a token proves anything. */
  holder: string;
  /** The socket, while there is one. */
  line: Line | null;
  absentSince: number;
}

/** In a lobby, how long a seat waits for a page that closed, or for a guest whose socket dropped. */
const LOBBY_GRACE_MS = 8000;
/** A host on a phone drops out while sending the invite from another app. */
const LOBBY_HOST_GRACE_MS = 90_000;
/** A room with nobody in it closes after this long: soon if every page said goodbye. */
const ALL_GONE_MS = 30_000;
const ALL_AWAY_MS = 15 * 60_000;

export const newId = (): string => randomBytes(12).toString('base64url');

/** What a ticket says of the room itself. */
type Terms = Omit<Ticket, 'members' | 'issuedAt'>;

function termsOf({ id, code, settings, epoch, began, master, bots, isPublic, lock, kicked }: Terms): Terms {
  return { id, code, settings, epoch, began, master, bots, isPublic, lock, kicked };
}

/** One room's seats and master. It knows no sockets: a `Line` is whatever reaches a player. */
export class Room<Line> {
  readonly id!: string;
  readonly code!: string;
  settings!: Terms['settings'];
  epoch!: number;
  began!: number;
  master!: Terms['master'];
  bots!: number[];
  isPublic!: boolean;
  lock!: string;
  kicked!: string[];
  members: Occupant<Line>[] = [];
  /** When it was registered again from a ticket. */
  restoredAt = -Infinity;
  /** When the ticket was issued whose terms it has. */
  private termsIssuedAt = -Infinity;

  constructor(terms: Terms) {
    Object.assign(this, termsOf(terms));
  }

  ticket(now: number): Ticket {
    const members = this.members.map(({ seat, holder, name, kilt, page }) => ({
      seat,
      holder,
      name,
      kilt,
      page,
    }));
    return { ...termsOf(this), members, issuedAt: now };
  }

  /** Learns from a ticket that was issued before this server knew the room. The highest epoch wins, and then the latest. */
  restore(ticket: Ticket, now: number): void {
    if (ticket.epoch > this.epoch || (ticket.epoch === this.epoch && ticket.issuedAt > this.termsIssuedAt)) {
      Object.assign(this, termsOf(ticket), { termsIssuedAt: ticket.issuedAt });
    }
    for (const member of this.members) if (this.kicked.includes(member.holder)) this.remove(member);
    for (const member of ticket.members) {
      if (this.at(member.seat) || this.kicked.includes(member.holder)) continue;
      this.members.push({ ...member, ready: false, presence: 'away', line: null, absentSince: now });
    }
  }

  at(seat: number): Occupant<Line> | undefined {
    return this.members.find((member) => member.seat === seat);
  }

  /** The seat that a newcomer would get. A bot gives its up, except to spoil a versus match that is under way. */
  get openSeat(): number | undefined {
    const keepsBots = isStarted(this) && MODES[this.settings.mode].bots === 'needed';
    return freeSeats(this).find((seat) => !keepsBots || !this.bots.includes(seat));
  }

  admit(name: string, page: number): Occupant<Line> | null {
    const seat = this.openSeat;
    if (seat === undefined) return null;
    this.bots = this.bots.filter((each) => each !== seat);
    const kilts = Array.from({ length: KILT_COUNT }, (_, step) => (seat + step) % KILT_COUNT);
    const member: Occupant<Line> = {
      seat,
      holder: newId(),
      name: name || `Player ${seat + 1}`,
      kilt: kilts.find((kilt) => !this.wears(kilt)) ?? seat,
      page,
      ready: false,
      presence: 'away',
      line: null,
      absentSince: 0,
    };
    this.members = [...this.members, member].sort((a, b) => a.seat - b.seat);
    return member;
  }

  wears(kilt: number): boolean {
    return this.members.some((member) => member.kilt === kilt);
  }

  connect(member: Occupant<Line>, line: Line, page: number): void {
    Object.assign(member, { line, page, presence: 'here' });
    if (!isStarted(this) && member.seat === this.master.seat) this.master = { seat: member.seat, page };
  }

  disconnect(member: Occupant<Line>, presence: 'away' | 'gone', now: number): void {
    Object.assign(member, { line: null, presence, absentSince: now });
  }

  remove(member: Occupant<Line>): void {
    member.line = null;
    this.members = this.members.filter((other) => other !== member);
    const next = this.members.find((other) => other.presence === 'here') ?? this.members.at(0);
    if (next && !isStarted(this) && member.seat === this.master.seat)
      this.master = { seat: next.seat, page: next.page };
  }

  /** Whoever was ready was ready for another match, and is asked again. */
  configure(settings: Terms['settings']): void {
    if (this.members.some(({ seat }) => seat >= MODES[settings.mode].seats)) return;
    if (MODES[settings.mode].bots === 'never') this.bots = [];
    this.settings = settings;
    this.unready();
  }

  seatBot(seat: number, seated: boolean): void {
    const fits = seated && MODES[this.settings.mode].bots !== 'never' && freeSeats(this).includes(seat);
    this.bots = [...this.bots.filter((each) => each !== seat), ...(fits ? [seat] : [])];
  }

  start(member: Occupant<Line>): void {
    if (mayStart(this)) this.begin(member);
  }

  /** Begins the same match afresh once everyone has asked, but for those who have left. True if it did. */
  settleRematch(now: number): boolean {
    const hasLeft = ({ presence, absentSince }: Occupant<Line>): boolean =>
      presence === 'gone' && now - absentSince > LOBBY_GRACE_MS;
    const staying = this.members.filter((member) => !hasLeft(member));
    const master = this.ruler?.line ? this.ruler : staying.find(({ line }) => line);
    if (!isStarted(this) || !master || !staying.every(({ ready }) => ready)) return false;
    this.members = staying;
    this.begin(master);
    return true;
  }

  adjourn(): void {
    this.epoch++;
    this.began = 0;
    this.unready();
  }

  /** Makes a member the master of a new epoch. */
  crown({ seat, page }: Occupant<Line>): void {
    this.epoch++;
    this.master = { seat, page };
  }

  private begin(master: Occupant<Line>): void {
    if (MODES[this.settings.mode].bots === 'needed') this.bots = freeSeats(this);
    this.crown(master);
    this.began = this.epoch;
    this.unready();
  }

  private unready(): void {
    for (const member of this.members) member.ready = false;
  }

  /** The master's own member, while its page may still be running the World. */
  get ruler(): Occupant<Line> | null {
    return livingMaster(this);
  }

  /** The members who have been absent too long to keep their seats. In a match, only all of them at once. */
  overdue(now: number): Occupant<Line>[] {
    const absentMs = (member: Occupant<Line>): number => (member.line ? 0 : now - member.absentSince);
    const abandoned = this.members.every(
      (member) => absentMs(member) > (member.presence === 'gone' ? ALL_GONE_MS : ALL_AWAY_MS),
    );
    if (abandoned) return this.members;
    if (isStarted(this)) return [];
    const someoneWaits = this.members.some((member) => member.line);
    return this.members.filter((member) => {
      if (member.presence === 'gone' || member.seat !== this.master.seat)
        return absentMs(member) > LOBBY_GRACE_MS;
      return someoneWaits && absentMs(member) > LOBBY_HOST_GRACE_MS;
    });
  }
}
