import type { Clock } from '../clock.ts';
import { DOUBT_MS } from '../transport/routed-link.ts';

// Choosing the next master. Each successor decides here when to claim the match; grant-claim.ts is the server's answer.

/** How long the master must be silent before a claim. It is shorter if the server has lost the master too. */
const SILENT_MS = { here: 2000, away: 1500 };
/**
 * Successors claim in order of fitness and then of seat, this far apart. Simultaneous claims are harmless, since the server grants only one.
 */
const TURN_MS = 500;
/** A successor whose copy of the match may be old waits this much longer. */
const STALE_MS = 2500;
/**
 * If the master has been silent this much longer than the server has missed it, the successor itself was cut off, and
 * the others have a newer state.
 */
const CUT_OFF_MS = 10_000;
/**
 * A master whose packets have arrived for less than this may still be setting up, which can stall a slow device's page
 * for many seconds. A successor would stall too, so such a master is not replaced while it is connected to the server.
 */
const SETTLED_MS = 3000;
const CLAIM_EVERY_MS = 1000;
/** A longer gap between polls means that this page stalled or slept, and is not counted against the master. */
const MAX_POLL_MS = 250;

export interface Peer {
  seat: number;
  /** A random id of one load of the game. A reload gets a new one. */
  page: number;
  /** As the server sees it: `away` has lost its socket, and `gone` has closed or reloaded its page. */
  presence: 'here' | 'away' | 'gone';
  /** From `fitnessOf`, as the peer last reported it. */
  fitness?: number;
}

export const MAX_FITNESS = 31;

export interface Abilities {
  /** It holds a checkpoint from this master, so the match would not rewind. */
  isCurrent: boolean;
  /** The size of match that its machine can run, over the size of this one. */
  headroom: number;
  /** How its packets reach the master: straight, through TURN, or through the server's relay. */
  route: 'direct' | 'turn' | 'relay';
}

/** How well a successor could carry the match. A machine that keeps up counts for more than a good route. */
export function fitnessOf({ isCurrent, headroom, route }: Abilities): number {
  const speed = headroom >= 1 ? 3 : headroom >= 0.7 ? 2 : headroom >= 0.4 ? 1 : 0;
  return 16 * Number(isCurrent) + 4 * speed + ['relay', 'turn', 'direct'].indexOf(route);
}

/**
 * The route on which the master's snapshots last came. When a master goes, every successor falls back to the relay, so
 * the present route would not tell them apart.
 */
export class HeardRoute {
  route: Abilities['route'] | null = null;
  private polled: { route: HeardRoute['route']; snapshots: number } = { route: null, snapshots: 0 };

  poll(route: HeardRoute['route'], snapshots: number): void {
    if (snapshots > this.polled.snapshots && route === this.polled.route) this.route = route;
    this.polled = { route, snapshots };
  }
}

/** The members of the match, as the server last reported them. */
export interface Electorate<Member extends Peer = Peer> {
  master: { seat: number; page: number };
  members: Member[];
}

/** The member who is the master, or null if that page has closed, reloaded or left. */
export const livingMaster = <Member extends Peer>({ master, members }: Electorate<Member>): Member | null =>
  members.find(
    ({ seat, page, presence }) => seat === master.seat && page === master.page && presence !== 'gone',
  ) ?? null;

export interface Candidate {
  seat: number;
  /** The time since the last packet from the master. */
  silentMs: number;
  /** The total time for which packets from the current master have been arriving. */
  heardMs: number;
  /** How long the server has reported that the master's page is gone. */
  vacantMs: number;
  /** How long the server has reported that the master is gone or away. */
  absentMs: number;
  /** It has had no snapshot from the current master, for example after a reload. */
  isStale: boolean;
}

/** Whether this player should now ask the server to make it the master. */
export function shouldClaim(room: Electorate, candidate: Candidate): boolean {
  const { seat, silentMs, heardMs, vacantMs, absentMs, isStale } = candidate;
  const master = livingMaster(room);
  const others = room.members.filter(
    (member) => member.presence === 'here' && member.seat !== seat && member.seat !== room.master.seat,
  );
  const isCutOff = others.length > 0 && silentMs - absentMs > CUT_OFF_MS;
  const defers = others.length > 0 && (isStale || isCutOff || seat === room.master.seat);
  const own = room.members.find((member) => member.seat === seat)?.fitness ?? 0;
  const goesFirst = ({ fitness = 0, seat: other }: Peer): boolean =>
    fitness > own || (fitness === own && other < seat);
  const waitMs = others.filter(goesFirst).length * TURN_MS + (defers ? STALE_MS : 0);
  if (!master) return vacantMs >= waitMs;
  if (isCutOff) return absentMs >= SILENT_MS.away + waitMs;
  if (master.presence !== 'here') return silentMs >= SILENT_MS.away + waitMs;
  return heardMs >= SETTLED_MS && silentMs >= SILENT_MS.here + waitMs;
}

/** Times the master's silence and absence for one replica, and says when to claim. */
export class MasterMonitor {
  private readonly times = { silentMs: 0, heardMs: 0, vacantMs: 0, absentMs: 0 };
  private polledAt: number;
  private claimedAt = -Infinity;

  constructor(
    private readonly seat: number,
    private readonly now: Clock,
  ) {
    this.polledAt = now();
  }

  get silentMs(): number {
    return this.times.silentMs;
  }

  /** Call when there is a new master. */
  reset(): void {
    this.times.silentMs = this.times.heardMs = 0;
  }

  /** Call some 30 times a second. */
  poll(room: Electorate, connectionSilentMs: number, hasSnapshot: boolean): void {
    const { times } = this;
    const elapsed = Math.min(this.now() - this.polledAt, MAX_POLL_MS);
    const master = livingMaster(room);
    this.polledAt = this.now();
    times.silentMs = Math.min(times.silentMs + elapsed, connectionSilentMs);
    if (hasSnapshot && times.silentMs < DOUBT_MS) times.heardMs += elapsed;
    times.vacantMs = master ? 0 : times.vacantMs + elapsed;
    times.absentMs = master?.presence === 'here' ? 0 : times.absentMs + elapsed;
  }

  /** True at most once a second. The caller then sends the claim, if it holds a state to resume from. */
  takeTurnToClaim(room: Electorate, isStale: boolean): boolean {
    if (this.now() - this.claimedAt < CLAIM_EVERY_MS) return false;
    if (!shouldClaim(room, { ...this.times, seat: this.seat, isStale })) return false;
    this.claimedAt = this.now();
    return true;
  }
}
