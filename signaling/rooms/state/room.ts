import { randomBytes } from 'node:crypto';
import { fillsWithBots } from '../../../shared/modes/mode.ts';
import { modeOf } from '../../../shared/modes/registry.ts';
import { livingMaster } from '../../../shared/netcode/migration/election.ts';
import { freeSeats, kiltOf, mayStart } from '../../../shared/protocol/room-seats.ts';
import { isStarted, type Availability, type MasterError } from '../../../shared/protocol/room-state.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { FIRST_SPECTATOR, isSpectator, MAX_SPECTATORS } from '../../../shared/rules/scale.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { ClientChannel } from '../client-channel.ts';
import { absentMs, LOBBY_GRACE_MS, type Occupant } from './occupant.ts';
import { pickRoomData, type RoomData, type Ticket } from './ticket.ts';

export const KICKS_REMEMBERED = 32;

export const newId = (): string => randomBytes(12).toString('base64url');

/** One room's seats, master and epoch. It sends nothing itself: RoomNotifier broadcasts its changes. */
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
  /** Sorted by seat, so the spectators come last. */
  occupants: Occupant[] = [];
  masterError: MasterError | null = null;
  /** The seats that the master last reported as playing. Null until it reports. */
  presentSeats: number[] | null = null;
  /** When it was restored from a ticket. */
  restoredAt = -Infinity;
  /** When any occupant last made a request. */
  lastRequestAt = 0;
  /** The availability of a dedicated master in the last broadcast. Null while a broadcast is due. */
  broadcastAvailability: Availability | null = null;
  /** The issue time of the ticket that its RoomData came from. */
  ticketIssuedAt = -Infinity;

  constructor(data: RoomData) {
    Object.assign(this, pickRoomData(data));
  }

  get members(): Occupant[] {
    return this.occupants.filter(({ seat }) => !isSpectator(seat));
  }

  get spectators(): Occupant[] {
    return this.occupants.filter(({ seat }) => isSpectator(seat));
  }

  /** A dedicated master is running its match. */
  get isRunByServer(): boolean {
    return this.isDedicated && isStarted(this);
  }

  /** The host, or null if its page has gone, along with any World that the page ran. */
  get host(): Occupant | null {
    return livingMaster(this);
  }

  toTicket(now: number): Ticket {
    const [members, spectators] = [this.members, this.spectators].map((list) =>
      list.map(({ seat, holder, name, kilt, page }) => ({ seat, holder, name, kilt, page })),
    );
    return { ...pickRoomData(this), members, spectators, issuedAt: now };
  }

  /**
   * Makes the current state win over every ticket of this epoch from before a restart, whatever clock dated the
   * ticket.
   */
  outdateTickets(): void {
    this.ticketIssuedAt = Infinity;
  }

  at(seat: number): Occupant | undefined {
    return this.occupants.find((each) => each.seat === seat);
  }

  /**
   * The seat that a new player would get, on the side with fewer people. A bot gives up its seat, unless it is the
   * opponent in a running match.
   */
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
    this.setSeat(member, seat);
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

  start(member: Occupant, dedicated: Availability): void {
    const { master, members, isDedicated } = this;
    if (mayStart({ master, members, isDedicated, dedicated })) this.begin(member);
  }

  /** Starts a rematch once every player has voted for it, not counting those who have left. True if it started. */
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

  /** In a dedicated match, makes another player the host if the host has been absent too long. True if it did. */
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
    this.presentSeats = null;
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

  /** Fills a vacant host seat with the next player, unless the host was running the match: then a claim decides. */
  ensureHost(): void {
    const next = this.members.find((other) => other.presence === 'here') ?? this.members.at(0);
    if (next && !this.isRunByHost && !this.at(this.master.seat))
      this.master = { seat: next.seat, page: next.page };
  }

  setSeat(member: Occupant, seat: number): void {
    member.seat = seat;
    this.bots = this.bots.filter((each) => each !== seat);
    this.occupants = [...new Set([...this.occupants, member])].sort((a, b) => a.seat - b.seat);
  }

  clearReady(): void {
    for (const member of this.members) member.ready = false;
  }
}
