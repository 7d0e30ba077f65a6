import { randomBytes } from 'node:crypto';
import { fillsWithBots } from '../../../shared/modes/mode.ts';
import { modeOf } from '../../../shared/modes/registry.ts';
import { livingMaster } from '../../../shared/netcode/migration/election.ts';
import { freeSeats, hasFixedSeats, kiltOf, mayStart, resultOf } from '../../../shared/protocol/room-seats.ts';
import {
  isStarted,
  OWNERSHIP_KEPT_MS,
  type Availability,
  type MasterError,
  type Player,
  type RoomState,
} from '../../../shared/protocol/room-state.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { FIRST_SPECTATOR, isSpectator, MAX_SPECTATORS } from '../../../shared/rules/scale.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { ClientChannel } from '../client-channel.ts';
import { absentMs, LOBBY_GRACE_MS, type Occupant } from './occupant.ts';
import { botsToResume, savedKiltOf } from './saved-seats.ts';
import { pickRoomData, type RoomData, type Ticket } from './ticket.ts';

export const HOLDERS_REMEMBERED = 32;

export const defaultName = (seat: number): string =>
  isSpectator(seat) ? `Spectator ${seat - FIRST_SPECTATOR + 1}` : `Player ${seat + 1}`;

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
  wasPublic!: boolean;
  passwordHash!: string;
  kicked!: string[];
  ownerHolder!: string;
  lapsed!: string[];
  sellingChoice!: boolean | null;
  saved!: RoomData['saved'];
  leavers: Player[] = [];
  /** The holders who most recently gave up or lost a seat on this node. An older ticket still lists them. */
  departed: string[] = [];
  /** By seat, who last left it in this match. */
  private readonly lastHolders = new Map<number, string>();
  result: RoomState['result'] = null;
  /** For the owner to read again. It is not in the ticket, so it is null after a restart. */
  password: string | null = null;
  /** Sorted by seat, so the spectators come last. */
  occupants: Occupant[] = [];
  masterError: MasterError | null = null;
  /** The seats that the master last reported as playing. Null until it reports. */
  presentSeats: number[] | null = null;
  /** When it was restored from a ticket. */
  restoredAt = -Infinity;
  /** Since when at least one player has been connected, if one is. */
  private attendedSince = 0;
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

  get mayHaveStrangers(): boolean {
    return this.isPublic || this.wasPublic;
  }

  get limitsPauses(): boolean {
    return this.mayHaveStrangers;
  }

  get mayOthersSell(): boolean {
    return this.sellingChoice ?? !this.mayHaveStrangers;
  }

  get hasFixedSeats(): boolean {
    return hasFixedSeats(this);
  }

  get owner(): number {
    return this.members.find(({ holder }) => holder === this.ownerHolder)?.seat ?? 0;
  }

  /** The player who is the master, or null if its page has gone, along with any World that the page ran. */
  get host(): Occupant | null {
    return livingMaster(this);
  }

  toTicket(now: number): Ticket {
    const [members, spectators] = [this.members, this.spectators].map((list) =>
      list.map(({ seat, holder, name, kilt, page, ready, rematchWith }) => ({
        seat,
        holder,
        name,
        kilt,
        page,
        ready,
        rematchWith,
      })),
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
   * The seat that a new player would get: on the side with fewer people or, without sides, one that no bot has. A bot
   * gives up its seat, unless it is the opponent in a running match.
   */
  get openSeat(): number | undefined {
    const sideSize = (seat: number): number =>
      this.members.filter((each) => sideOf(each.seat) === sideOf(seat)).length;
    const rank = modeOf(this.settings).hasSides
      ? sideSize
      : (seat: number): number => Number(this.bots.includes(seat));
    return this.openSeats.sort((a, b) => rank(a) - rank(b)).at(0);
  }

  /** The seat that one of these holders had in this match, with its men, if it is still open. */
  formerSeatOf(holders: readonly (string | null)[]): number | undefined {
    return this.openSeats.find((seat) =>
      holders.some((holder) => holder !== null && this.lastHolders.get(seat) === holder),
    );
  }

  get openSeats(): number[] {
    if (this.hasFixedSeats) return [];
    const keepsBots = isStarted(this) && !this.result && modeOf(this.settings).bots === 'opponent';
    return freeSeats(this).filter((seat) => !keepsBots || !this.bots.includes(seat));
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
      name: name || defaultName(seat),
      kilt: savedKiltOf(this, seat) ?? kiltOf(this, seat),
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

  connect(member: Occupant, channel: ClientChannel, page: number, now: number): void {
    if (!this.members.some((each) => each.channel)) this.attendedSince = now;
    Object.assign(member, { channel, page, presence: 'here' });
    if (!this.isRunByHost && member.seat === this.master.seat) this.master = { seat: member.seat, page };
  }

  disconnect(member: Occupant, presence: 'away' | 'gone', now: number): void {
    Object.assign(member, { channel: null, presence, absentSince: now, fitness: undefined });
  }

  remove(member: Occupant): void {
    member.channel = null;
    this.occupants = this.occupants.filter((other) => other !== member);
    const { seat, name, kilt, holder } = member;
    this.departed = [...this.departed, holder].slice(-HOLDERS_REMEMBERED);
    if (isStarted(this) && !isSpectator(seat)) this.leavers = [...this.leavers, { seat, name, kilt }];
    if (isStarted(this)) this.lastHolders.set(seat, holder);
    // A vote for a rematch with them is no vote for one without.
    for (const other of this.members) if (other.rematchWith?.includes(seat)) other.ready = false;
    if (isStarted(this) && modeOf(this.settings).bots === 'standIn') this.bots = freeSeats(this);
    this.ensureOwner();
  }

  /** Frees the seat of someone who is away. */
  release(member: Occupant): void {
    this.lapsed = [...this.lapsed, member.holder].slice(-HOLDERS_REMEMBERED);
    this.remove(member);
  }

  ban({ holder }: Occupant): void {
    this.kicked = [...this.kicked, holder].slice(-HOLDERS_REMEMBERED);
  }

  start(member: Occupant, dedicated: Availability): void {
    const { owner, members, isDedicated } = this;
    if (mayStart({ owner, members, isDedicated, dedicated })) this.begin(member);
  }

  /**
   * Starts a rematch once all who are connected have voted for one, and all whom they want in it are connected. The
   * others lose their seats, so it waits for the owner, and for anyone who may only be reloading.
   */
  startRematchIfAgreed(now: number): boolean {
    const absent = this.members.filter(({ channel }) => !channel);
    if (absent.length > 0 && this.hasFixedSeats) return false;
    if (absent.some((each) => each.seat === this.owner || absentMs(each, now) <= LOBBY_GRACE_MS))
      return false;
    const here = this.members.filter(({ channel }) => channel);
    const master = this.host?.channel ? this.host : here.at(0);
    const isAgreed = here.every(
      ({ ready, rematchWith = [] }) => ready && rematchWith.every((seat) => this.at(seat)?.channel),
    );
    if (!isStarted(this) || !master || !isAgreed) return false;
    for (const member of absent) this.release(member);
    this.begin(master);
    return true;
  }

  /** Makes another player the owner if the owner has been absent too long. True if it did. */
  replaceAbsentOwner(now: number): boolean {
    const [owner, next] = [this.at(this.owner), this.members.find(({ channel }) => channel)];
    if (!owner || !next || this.waitedMs(owner, now) <= OWNERSHIP_KEPT_MS || this.isPlaying(owner))
      return false;
    this.setOwner(next);
    return true;
  }

  /** How long a connected player has been waiting for this one. */
  waitedMs(member: Occupant, now: number): number {
    return this.members.some(({ channel }) => channel)
      ? Math.min(absentMs(member, now), now - this.attendedSince)
      : 0;
  }

  /**
   * It may have lost only the server: the master has said that it is playing. That holds only while one of those
   * players is connected, who would replace a master that had died.
   */
  isPlaying({ seat, presence }: Occupant): boolean {
    const present = (isStarted(this) && this.presentSeats) || [];
    return presence === 'away' && present.includes(seat) && present.some((each) => this.at(each)?.channel);
  }

  /** True if that is news. A match may go on after its result. */
  setOver(isOver: boolean): boolean {
    if (!isStarted(this) || isOver === (this.result !== null)) return false;
    this.result = isOver ? resultOf(this) : null;
    if (!isOver) this.clearReady();
    return true;
  }

  endMatch(masterError: MasterError | null = null): void {
    this.epoch++;
    this.began = 0;
    this.wasPublic = false;
    this.dropSave();
    this.masterError = masterError;
    this.resetMatch();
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
    if (isStarted(this)) this.dropSave();
    this.bots = fillsWithBots(modeOf(this.settings)) ? freeSeats(this) : botsToResume(this);
    this.promote(master);
    this.began = this.epoch;
    this.masterError = null;
    this.resetMatch();
  }

  /** Until the start, only the owner has the saved World. */
  private setOwner({ holder }: Occupant): void {
    if (!isStarted(this) && ![holder, ''].includes(this.ownerHolder)) this.dropSave();
    this.ownerHolder = holder;
  }

  private dropSave(): void {
    const { layout: _, ...settings } = this.settings;
    if (this.saved) this.clearReady();
    Object.assign(this, { settings, saved: null });
  }

  private resetMatch(): void {
    this.leavers = [];
    this.lastHolders.clear();
    this.result = null;
    this.clearReady();
    this.ensureOwner();
  }

  /** Passes the room on if its owner has left. Outside a match that a browser runs, `master` follows the owner. */
  ensureOwner(): void {
    const { members, ownerHolder } = this;
    const owner =
      members.find(({ holder }) => holder === ownerHolder) ??
      (ownerHolder === '' ? this.at(this.master.seat) : undefined) ??
      members.find(({ presence }) => presence === 'here') ??
      members.at(0);
    if (!owner) return;
    this.setOwner(owner);
    if (!this.isRunByHost) this.master = { seat: owner.seat, page: owner.page };
  }

  setSeat(member: Occupant, seat: number): void {
    member.seat = seat;
    this.bots = this.bots.filter((each) => each !== seat);
    this.leavers = this.leavers.filter((each) => each.seat !== seat);
    this.occupants = [...new Set([...this.occupants, member])].sort((a, b) => a.seat - b.seat);
  }

  clearReady(): void {
    for (const member of this.members) Object.assign(member, { ready: false, rematchWith: undefined });
  }
}
