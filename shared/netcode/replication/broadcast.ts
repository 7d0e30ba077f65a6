import type { Baseline } from './delta.ts';
import { encodeEvents } from './events.ts';
import type { ReplicationFormat } from './messages.ts';
import type { AnySnapshot, SourceSnapshot } from './snapshot.ts';
import { uniformTolerance } from './tolerance.ts';

/** A new subscriber needs a full snapshot, which is sent to all subscribers. So there is at most one in this long. */
const FULL_EVERY_SECONDS = 5;

/** Whether a stream of `rate` snapshots a second has one at this tick. */
export const isDue = (tick: number, rate: number, tickHz: number): boolean => (tick * rate) % tickHz < rate;

export interface BroadcastSnapshot<Snapshot extends AnySnapshot> {
  message: Uint8Array;
  /** The snapshot that a replica has after decoding the message. */
  result: Baseline<Snapshot>;
}

/**
 * One stream of snapshots for every replica whose Link loses nothing, such as a WebSocket. Each is coded once, against
 * the one before, without waiting for an ack. A subscriber that misses one goes back to deltas from its own
 * SnapshotSender.
 */
export class Broadcast<Snapshot extends AnySnapshot, Input, Event> {
  private latest: BroadcastSnapshot<Snapshot> | null = null;
  /** The events since the last snapshot was due. */
  private events: Event[] = [];
  private tick = -1;
  private fullTick = -Infinity;
  private isFullWanted = false;

  constructor(
    private readonly format: ReplicationFormat<Snapshot, Input, Event>,
    private readonly rate: number,
    private readonly tolerance: number,
  ) {}

  /** Call in every tick, before any SnapshotSender. */
  advance(tick: number, events: readonly Event[]): void {
    if (isDue(this.tick, this.rate, this.format.tickHz)) {
      this.events = [];
      // No subscriber asked for the last snapshot, so the stream has ended.
      if (this.latest?.result.tick !== this.tick) this.latest = null;
    }
    this.events.push(...events);
    this.tick = tick;
  }

  /** This tick's snapshot, for an existing subscriber. */
  current(capture: () => SourceSnapshot<Snapshot>): BroadcastSnapshot<Snapshot> {
    const { latest, tick, format } = this;
    if (latest?.result.tick === tick) return latest;
    const base = latest && !(this.isFullWanted && this.mayBeFull) ? latest.result : null;
    if (!base) [this.fullTick, this.isFullWanted] = [tick, false];
    const { result, bytes } = format.deltas.encode(
      base ?? format.deltas.empty,
      capture(),
      uniformTolerance(base ? this.tolerance : 0),
    );
    const message = format.toReplica({
      type: 'snapshot',
      tick,
      baselineAge: base ? tick - base.tick : 0,
      log: [],
      delta: bytes,
      events: encodeEvents(format.events, result, this.events),
    });
    return (this.latest = { message, result });
  }

  /**
   * This tick's snapshot if it is a full one, which a new subscriber can start from. Otherwise it requests a full one,
   * and returns null.
   */
  join(capture: () => SourceSnapshot<Snapshot>): BroadcastSnapshot<Snapshot> | null {
    if (this.fullTick !== this.tick) {
      this.isFullWanted = true;
      if (!this.mayBeFull) return null;
    }
    const current = this.current(capture);
    return this.fullTick === this.tick ? current : null;
  }

  private get mayBeFull(): boolean {
    return this.tick - this.fullTick >= FULL_EVERY_SECONDS * this.format.tickHz;
  }
}
