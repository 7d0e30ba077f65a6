import type { Connection, Delivery } from '../net/connection.ts';
import { MAX_UNRELIABLE_BYTES } from '../net/fragments.ts';
import { encode } from '../protocol/codec.ts';
import type { LogEntry } from '../protocol/commands.ts';
import { encodeDifference } from '../protocol/difference.ts';
import { TO_REPLICA, type ToReplica } from '../protocol/messages.ts';
import type { Baseline } from '../protocol/positions.ts';
import { playTick, type Snapshot } from '../protocol/snapshot.ts';
import { TICK_HZ, ticks } from '../rules/scale.ts';
import type { Launch } from '../terrain/flight.ts';

/** A replica that acknowledges nothing for this long starts again from a full snapshot. */
const MAX_UNACKNOWLEDGED_TICKS = ticks(6);
/** How much play an heir may have to replay, apart from the time that a checkpoint takes to trickle. */
const CHECKPOINT_EVERY_TICKS = ticks(45);
/** A replica that is this silent is not sent a full snapshot: it would be stale on arrival. */
const LISTENING_MS = 1000;

/** What a Feed may ask of the master in one tick. The dear parts are made once, for all Feeds. */
export interface Moment {
  tick: number;
  snapshot(): Snapshot;
  checkpoint(): Uint8Array;
  log: readonly LogEntry[];
  launches: readonly Launch[];
}

/** Keeps one replica up to date. It remembers what that replica has decoded, and codes against it. */
export class Feed {
  /** The newest snapshot that the replica has acknowledged. */
  private baseline: Baseline | null = null;
  /** Sent since, by tick. With no baseline, this pins the full snapshot that is on its way. */
  private readonly unacknowledged = new Map<number, Baseline>();
  private launches: Launch[] = [];
  private checkpointTick = 0;

  constructor(
    private readonly connection: Connection,
    private readonly snapshotsPerSecond: number,
  ) {}

  /** The log from after this tick may still have to be sent. */
  get oldestTick(): number {
    return this.baseline?.tick ?? Math.min(...this.unacknowledged.keys());
  }

  send(delivery: Delivery, message: ToReplica): void {
    this.connection.send(delivery, encode(TO_REPLICA, message));
  }

  acknowledge(tick: number): void {
    const applied = this.unacknowledged.get(tick);
    if (!applied) return;
    this.baseline = applied;
    for (const sent of this.unacknowledged.keys()) if (sent <= tick) this.unacknowledged.delete(sent);
  }

  /** Starts again from a full snapshot, unless one is already on its way. */
  restart(): void {
    if (!this.baseline) return;
    this.baseline = null;
    this.unacknowledged.clear();
  }

  serve(moment: Moment): void {
    const { tick } = moment;
    if (this.unacknowledged.size > (MAX_UNACKNOWLEDGED_TICKS * this.snapshotsPerSecond) / TICK_HZ)
      this.restart();
    if (!this.baseline) {
      this.launches = [];
      const isFree = this.unacknowledged.size === 0 && this.connection.isIdle('bulk');
      if (isFree && this.connection.silentMs < LISTENING_MS) this.sendFull(moment);
      return;
    }
    this.launches.push(...moment.launches);
    if ((tick * this.snapshotsPerSecond) % TICK_HZ >= this.snapshotsPerSecond) return;
    this.sendDifference(moment, this.baseline);
    this.sendLaunches(playTick(moment.snapshot()));
    if (tick - this.checkpointTick >= CHECKPOINT_EVERY_TICKS && this.connection.isIdle('trickle')) {
      this.sendCheckpoint('trickle', moment);
    }
  }

  /** The checkpoint goes first, on the same lane, so that whoever can see the match can also inherit it. */
  private sendFull(moment: Moment): void {
    const { result, bytes } = encodeDifference(null, moment.snapshot());
    this.sendCheckpoint('bulk', moment);
    this.send('bulk', { type: 'snapshot', tick: moment.tick, baselineAge: 0, log: [], difference: bytes });
    this.unacknowledged.set(moment.tick, result);
  }

  private sendCheckpoint(delivery: Delivery, moment: Moment): void {
    this.send(delivery, { type: 'checkpoint', tick: moment.tick, world: moment.checkpoint() });
    this.checkpointTick = moment.tick;
  }

  private sendDifference(moment: Moment, baseline: Baseline): void {
    const { result, bytes } = encodeDifference(baseline, moment.snapshot());
    const message = encode(TO_REPLICA, {
      type: 'snapshot',
      tick: moment.tick,
      baselineAge: moment.tick - baseline.tick,
      log: moment.log.filter((entry) => entry.tick > baseline.tick),
      difference: bytes,
    });
    if (message.length > MAX_UNRELIABLE_BYTES) return this.restart();
    this.connection.send('unreliable', message);
    this.unacknowledged.set(moment.tick, result);
  }

  /** Each launch travels once. Losing it costs only a picture. */
  private sendLaunches(now: number): void {
    if (this.launches.length === 0) return;
    const launches = this.launches.map((launch) => ({ ...launch, ticksAgo: now - launch.tick }));
    this.send('unreliable', { type: 'launches', playTick: now, launches });
    this.launches = [];
  }
}
