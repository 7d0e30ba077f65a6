import { randomBytes } from 'node:crypto';
import { fillsWithBots } from '../../shared/modes/mode.ts';
import { modeOf, seatCount, usualRate } from '../../shared/modes/registry.ts';
import { freeSeats, kiltOf, mayStart, seatsAll } from '../../shared/protocol/room-seats.ts';
import {
  isStarted,
  livingMaster,
  type Availability,
  type MasterError,
  type Member,
} from '../../shared/protocol/room-state.ts';
import { sideOf } from '../../shared/rules/match.ts';
import { FIRST_SPECTATOR, isSpectator, MAX_SPECTATORS } from '../../shared/rules/scale.ts';
import type { MatchSettings, SettingsChange } from '../../shared/rules/settings.ts';
import { absentMs, LOBBY_GRACE_MS } from './timeouts.ts';
import type { ClientChannel } from './client-channel.ts';
import { pickRoomData, type RoomData, type Ticket } from './ticket.ts';

/** A player or a spectator. */
export interface Occupant extends Member {
  /** What the seat's token names. It is no secret: only the signature on a token proves anything. */
  holder: string;
  /** The socket, while there is one. */
  channel: ClientChannel | null;
  absentSince: number;
}

const KICKS_REMEMBERED = 32;

export const newId = (): string => randomBytes(12).toString('base64url');

/** One room's seats and master. It knows no sockets: a `Line` is whatever reaches a player. */
export class Room {
  readonly id!: string;
  readonly code!: string;
  settings!: MatchSettings;
  isRateChosen!: boolean;
  isDedicated!: boolean;
  epoch!: number;
  began!: number;
  master!: RoomData['master'];
  bots!: number[];
  isPublic!: boolean;
  passwordHash!: string;
  kicked!: string[];
  /** In the order of their seats, and so with the spectators last. */
  occupants: Occupant[] = [];
  masterError: MasterError | null = null;
  /** When it was registered again from a ticket. */
  restoredAt = -Infinity;
  /** When the last request came from anyone in it. */
  lastRequestAt = 0;
  /** When the ticket was issued whose terms it has. */
  private ticketIssuedAt = -Infinity;

  constructor(data: RoomData) {
    Object.assign(this, pickRoomData(data));
  }

  get members(): Occupant[] {
    return this.occupants.filter(({ seat }) => !isSpectator(seat));
  }

  get spectators(): Occupant[] {
    return this.occupants.filter(({ seat }) => isSpectator(seat));
  }

  /** The server is running its match. */
  get isRunByServer(): boolean {
    return this.isDedicated && isStarted(this);
  }

  /** The host's own member, unless its page has gone, and with it any World that it ran. */
  get host(): Occupant | null {
    return livingMaster(this);
  }

  toTicket(now: number): Ticket {
    const [members, spectators] = [this.members, this.spectators].map((list) =>
      list.map(({ seat, holder, name, kilt, page }) => ({ seat, holder, name, kilt, page })),
    );
    return { ...pickRoomData(this), members, spectators, issuedAt: now };
  }

  /** Learns from a ticket that was issued before this server knew the room. The highest epoch wins, and then the latest. */
  restore(ticket: Ticket, now: number): void {
    const kicked = [...new Set([...this.kicked, ...ticket.kicked])].slice(-KICKS_REMEMBERED);
    const listed = [...ticket.members, ...ticket.spectators].map((each): Occupant => ({
      ...each,
      ready: false,
      presence: 'away',
      channel: null,
      absentSince: now,
    }));
    const known = this.occupants.map((each) => ({ each, seat: each.seat }));
    const asListed = listed.map((each) => ({
      each: this.occupants.find(({ holder }) => holder === each.holder) ?? each,
      seat: each.seat,
    }));
    const wins =
      ticket.epoch > this.epoch || (ticket.epoch === this.epoch && ticket.issuedAt > this.ticketIssuedAt);
    if (wins) {
      Object.assign(this, pickRoomData(ticket), { ticketIssuedAt: ticket.issuedAt });
      // Whichever master serves it now, it is not the one that the ticket's holder was listening to.
      if (this.isRunByServer) this.epoch++;
    }
    this.kicked = kicked;

    // People change seats, so the two accounts may disagree. The later one is believed first.
    this.occupants = [];
    for (const { each, seat } of wins ? [...asListed, ...known] : [...known, ...asListed]) {
      if (this.occupants.includes(each)) continue;
      const fits = !this.at(seat) && (isSpectator(seat) || seat < seatCount(this.settings));
      const other = isSpectator(seat) ? this.openSpectatorSeat : this.openSeat;
      const given = kicked.includes(each.holder) ? undefined : fits ? seat : each.channel ? other : undefined;
      if (given === undefined) each.channel = null;
      else this.seat(each, given);
    }
    this.ensureHost();
  }

  /** What its host changes now is later than any ticket from before a restart, by whatever clock that was dated. */
  outdateTickets(): void {
    this.ticketIssuedAt = Infinity;
  }

  at(seat: number): Occupant | undefined {
    return this.occupants.find((each) => each.seat === seat);
  }

  /** The seat that a newcomer would get, on the side with fewer people. A bot gives its up, except to spoil a versus match. */
  get openSeat(): number | undefined {
    const keepsBots = isStarted(this) && modeOf(this.settings).bots === 'opponent';
    const sideSize = (seat: number): number =>
      this.members.filter((each) => sideOf(each.seat) === sideOf(seat)).length;
    return freeSeats(this)
      .filter((seat) => !keepsBots || !this.bots.includes(seat))
      .sort((a, b) => sideSize(a) - sideSize(b))
      .at(0);
  }

  get openSpectatorSeat(): number | undefined {
    return Array.from({ length: MAX_SPECTATORS }, (_, index) => FIRST_SPECTATOR + index).find(
      (seat) => !this.at(seat),
    );
  }

  admit(name: string, page: number, seat: number): Occupant {
    const member: Occupant = {
      seat,
      holder: newId(),
      name: name || (isSpectator(seat) ? `Spectator ${seat - FIRST_SPECTATOR + 1}` : `Player ${seat + 1}`),
      kilt: kiltOf(this, seat),
      page,
      ready: false,
      presence: 'away',
      channel: null,
      absentSince: 0,
    };
    this.seat(member, seat);
    return member;
  }

  isKiltTaken(kilt: number): boolean {
    return this.members.some((member) => member.kilt === kilt);
  }

  connect(member: Occupant, channel: ClientChannel, page: number): void {
    Object.assign(member, { channel, page, presence: 'here' });
    if (!this.isRunByHost && member.seat === this.master.seat) this.master = { seat: member.seat, page };
  }

  disconnect(member: Occupant, presence: 'away' | 'gone', now: number): void {
    Object.assign(member, { channel: null, presence, absentSince: now });
  }

  remove(member: Occupant): void {
    member.channel = null;
    this.occupants = this.occupants.filter((other) => other !== member);
    if (isStarted(this) && modeOf(this.settings).bots === 'standIn') this.bots = freeSeats(this);
    this.ensureHost();
  }

  ban({ holder }: Occupant): void {
    this.kicked = [...this.kicked, holder].slice(-KICKS_REMEMBERED);
  }

  /** False if that side has no free seat. */
  changeSide(member: Occupant, side: number): boolean {
    if (sideOf(member.seat) === side) return true;
    const seat = freeSeats(this).find((each) => sideOf(each) === side);
    if (seat === undefined) return false;
    // A guest's word must not keep out a ticket that holds a password.
    if (member === this.host) this.outdateTickets();
    this.move(member, seat);
    return true;
  }

  /** Whoever was ready was ready for another match, and is asked again. False if someone would have no seat. */
  configure(change: SettingsChange): boolean {
    const settings = { ...this.settings, ...change };
    if (!seatsAll(this, settings)) return false;
    this.isRateChosen ||= change.rate !== undefined || this.settings.rate !== usualRate(this.settings.mode);
    if (!this.isRateChosen) settings.rate = usualRate(settings.mode);
    this.settings = settings;
    this.bots = this.bots.filter((seat) => modeOf(settings).bots !== 'never' && seat < seatCount(settings));
    const unseated = (): Occupant[] => this.members.filter(({ seat }) => seat >= seatCount(settings));
    // Those who can keep their side choose first.
    for (const keepsSide of [true, false]) {
      for (const member of unseated()) {
        const seat = freeSeats(this).find((each) => !keepsSide || sideOf(each) === sideOf(member.seat));
        if (seat !== undefined) this.move(member, seat);
      }
    }
    this.clearReady();
    return true;
  }

  setBot(seat: number, seated: boolean): void {
    const fits = seated && modeOf(this.settings).bots !== 'never' && freeSeats(this).includes(seat);
    this.bots = [...this.bots.filter((each) => each !== seat), ...(fits ? [seat] : [])];
  }

  /** Strangers who agreed to a dedicated master have not agreed to the host's, so they are asked again. */
  setDedicated(isDedicated: boolean): void {
    if (this.isDedicated && !isDedicated) this.clearReady();
    this.isDedicated = isDedicated;
  }

  start(member: Occupant, dedicated: Availability): void {
    const { master, members, isDedicated } = this;
    if (mayStart({ master, members, isDedicated, dedicated })) this.begin(member);
  }

  /** Begins the same match afresh once everyone has asked, but for those who have left. True if it did. */
  startRematchIfAgreed(now: number): boolean {
    const left = this.members.filter(
      (each) => each.presence === 'gone' && absentMs(each, now) > LOBBY_GRACE_MS,
    );
    const staying = this.members.filter((member) => !left.includes(member));
    const master = this.host?.channel ? this.host : staying.find(({ channel }) => channel);
    if (!isStarted(this) || !master || !staying.every(({ ready }) => ready)) return false;
    for (const member of left) this.remove(member);
    this.begin(master);
    return true;
  }

  /** In a dedicated match, the lobby's rights do not wait long for a host who is absent. True if they moved. */
  replaceAbsentHost(now: number): boolean {
    const host = this.at(this.master.seat);
    const next = this.members.find(({ channel }) => channel);
    if (!this.isRunByServer || !next || (host && absentMs(host, now) <= LOBBY_GRACE_MS)) return false;
    this.master = { seat: next.seat, page: next.page };
    return true;
  }

  endMatch(masterError: MasterError | null = null): void {
    this.epoch++;
    this.began = 0;
    this.masterError = masterError;
    this.clearReady();
  }

  /** Makes a member the master of a new epoch. */
  promote({ seat, page }: Occupant): void {
    this.epoch++;
    this.master = { seat, page };
  }

  private get isRunByHost(): boolean {
    return isStarted(this) && !this.isDedicated;
  }

  private begin(master: Occupant): void {
    if (fillsWithBots(modeOf(this.settings))) this.bots = freeSeats(this);
    this.promote(master);
    this.began = this.epoch;
    this.masterError = null;
    this.clearReady();
  }

  /** A host who ran the match is followed by whoever claims it. Any other, by the next in line. */
  private ensureHost(): void {
    const next = this.members.find((other) => other.presence === 'here') ?? this.members.at(0);
    if (next && !this.isRunByHost && !this.at(this.master.seat))
      this.master = { seat: next.seat, page: next.page };
  }

  private seat(member: Occupant, seat: number): void {
    member.seat = seat;
    this.bots = this.bots.filter((each) => each !== seat);
    this.occupants = [...new Set([...this.occupants, member])].sort((a, b) => a.seat - b.seat);
  }

  private move(member: Occupant, seat: number): void {
    if (this.master.seat === member.seat) this.master = { ...this.master, seat };
    if (member.name === `Player ${member.seat + 1}`) member.name = `Player ${seat + 1}`;
    this.seat(member, seat);
  }

  private clearReady(): void {
    for (const member of this.members) member.ready = false;
  }
}
