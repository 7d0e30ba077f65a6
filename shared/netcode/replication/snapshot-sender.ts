import type { Connection } from '../transport/connection.ts';
import { MAX_UNRELIABLE_BYTES } from '../transport/fragments.ts';
import { isDue, type Broadcast } from './broadcast.ts';
import type { Baseline, CodecMemory } from './delta.ts';
import { encodeEvents, NO_BYTES } from './events.ts';
import type { AckMessage, LogEntry, ReplicationFormat } from './messages.ts';
import { QualityControl } from './quality-control.ts';
import type { AnySnapshot, SourceSnapshot } from './snapshot.ts';
import { uniformTolerance } from './tolerance.ts';

/** A replica that acknowledges nothing for this long starts again from a full snapshot. */
const MAX_UNACKNOWLEDGED_SECONDS = 6;
/** No baseline is kept for longer than this, not even a full snapshot that is still on its way. */
const MAX_KEPT_SECONDS = 60;
/** A replica that has been silent this long is not sent a full snapshot, which would be stale on arrival. */
const MAX_SILENT_MS = 1000;
/**
 * A subscriber to the Broadcast leaves it when its acks lag by `MAX_LAG_SECONDS`, and may rejoin after
 * `REJOIN_SECONDS`.
 */
const [MAX_LAG_SECONDS, REJOIN_SECONDS] = [2, 30];
const MAX_SPARES = 4;

/** What a sender needs from the master in one tick. */
export interface TickData<Snapshot extends AnySnapshot, Event> {
  tick: number;
  nowMs: number;
  /** It is called only if a snapshot is due, and should cache its result for the other senders. */
  capture: () => SourceSnapshot<Snapshot>;
  events: readonly Event[];
}

/** Lets host migration send its checkpoints and its input log in step with the snapshots. See CheckpointSender. */
export interface LogSource<Input> {
  /** Called before a full snapshot is queued. Returns the log to put in it. */
  beforeFull(tick: number): LogEntry<Input>[];
  since(baselineTick: number): LogEntry<Input>[];
  afterDelta(tick: number): void;
}

export interface SenderOptions<Snapshot extends AnySnapshot, Input, Event> {
  /** The replica's seat. On a thin link, its units are the last to lose precision. */
  seat: number;
  /** Snapshots a second. */
  rate: number;
  tolerance: number;
  /** False for a Link in memory, which needs no congestion control. */
  isPaced: boolean;
  /** For a replica that may become the master. */
  log?: LogSource<Input>;
  /** For a replica whose Link seldom loses anything. A Broadcast carries no log. */
  broadcast?: Broadcast<Snapshot, Input, Event>;
}

/** Keeps one replica up to date. It remembers what that replica has decoded, and codes each delta against that. */
export class SnapshotSender<Snapshot extends AnySnapshot, Input, Event> {
  private readonly quality: QualityControl;
  /** The newest snapshot that the replica has acknowledged, or was sent by the Broadcast. */
  private baseline: Baseline<Snapshot> | null = null;
  /** The snapshots sent since the baseline, by tick. With no baseline, it holds the full snapshot that is in flight. */
  private readonly unacknowledged = new Map<number, Baseline<Snapshot>>();
  /** Memory of old baselines, for reuse. Allocating one for each snapshot costs more than coding it. */
  private readonly spares: CodecMemory[] = [];
  private events: Event[] = [];
  private ackedTick = -Infinity;
  /**
   * The last snapshot that the Broadcast sent this replica. Other senders share it, so its memory is never recycled.
   */
  private lastBroadcast: Baseline<Snapshot> | null = null;
  private isSubscribed = false;

  constructor(
    private readonly connection: Connection,
    private readonly format: ReplicationFormat<Snapshot, Input, Event>,
    private readonly options: SenderOptions<Snapshot, Input, Event>,
  ) {
    this.quality = new QualityControl(connection.congestion, format.tickHz, options.seat, options.tolerance);
  }

  /** The replica has acknowledged a snapshot. */
  get hasBaseline(): boolean {
    return this.baseline !== null;
  }

  /** Inputs from after this tick may still have to be sent. */
  get logNeededAfter(): number {
    return this.options.log ? this.oldestTick : Infinity;
  }

  receive(message: AckMessage): void {
    if (message.type === 'resync') return this.restart();
    const { tick, focusX, focusZ } = message;
    const applied = this.unacknowledged.get(tick);
    this.quality.focus = { focusX, focusZ };
    this.ackedTick = tick;
    if (!applied) return;
    if (this.baseline) this.recycle(this.baseline);
    this.baseline = applied;
    for (const each of this.unacknowledged.values()) {
      if (each.tick > tick) break;
      this.unacknowledged.delete(each.tick);
      if (each !== applied) this.recycle(each);
    }
  }

  /** Call in every tick, and then flush the Connection. */
  update(data: TickData<Snapshot, Event>): void {
    const { tick } = data;
    const { connection } = this;
    const { tickHz } = this.format;
    const { rate, isPaced } = this.options;
    if (this.unacknowledged.size > MAX_UNACKNOWLEDGED_SECONDS * rate) this.restart();
    if (tick - this.oldestTick > MAX_KEPT_SECONDS * tickHz) this.reset();

    if (!this.baseline) {
      this.events = [];
      const isFree = this.unacknowledged.size === 0 && connection.isIdle('bulk');
      if (isFree && connection.silentMs < MAX_SILENT_MS) this.sendFull(data);
      return;
    }
    this.events.push(...data.events);
    if (!isDue(tick, rate, tickHz)) return;
    const isAdmitted = !isPaced || this.quality.mayQueue(tick, data.nowMs);
    this.isSubscribed = isAdmitted && this.sendBroadcast(data);
    if (!isAdmitted || this.isSubscribed) return;
    this.sendDelta(data, this.baseline);
    this.options.log?.afterDelta(tick);
  }

  private sendFull({ tick, capture }: TickData<Snapshot, Event>): void {
    const { format } = this;
    const { result, bytes } = format.deltas.encode(format.deltas.empty, capture(), uniformTolerance(0));
    const log = this.options.log?.beforeFull(tick) ?? [];
    this.connection.send(
      'bulk',
      format.toReplica({ type: 'snapshot', tick, baselineAge: 0, log, delta: bytes, events: NO_BYTES }),
    );
    this.unacknowledged.set(tick, result);
  }

  private sendDelta({ tick, capture }: TickData<Snapshot, Event>, baseline: Baseline<Snapshot>): void {
    const { format } = this;
    const { tolerances, level, focus } = this.quality;
    const { result, bytes } = format.deltas.encode(baseline, capture(), tolerances, this.spares.pop());
    // On a thin link, events that the player cannot see are dropped.
    const events = this.events.filter((event) => level === 0 || format.events?.isInFocus(event, focus));
    this.events = [];
    const message = format.toReplica({
      type: 'snapshot',
      tick,
      baselineAge: tick - baseline.tick,
      log: this.options.log?.since(baseline.tick) ?? [],
      delta: bytes,
      events: encodeEvents(format.events, result, events),
    });
    if (message.length > MAX_UNRELIABLE_BYTES) return this.restart();
    this.connection.send('unreliable', message);
    this.unacknowledged.set(tick, result);
  }

  /** False if this replica currently needs deltas of its own. */
  private sendBroadcast({ tick, capture }: TickData<Snapshot, Event>): boolean {
    const { broadcast } = this.options;
    const { tickHz } = this.format;
    if (!broadcast || this.quality.level > 0 || tick - this.ackedTick > MAX_LAG_SECONDS * tickHz)
      return false;
    if (!this.isSubscribed && this.lastBroadcast && tick - this.lastBroadcast.tick < REJOIN_SECONDS * tickHz)
      return false;
    const current = this.isSubscribed ? broadcast.current(capture) : broadcast.join(capture);
    if (!current || current.message.length > MAX_UNRELIABLE_BYTES) return false;
    this.connection.send('unreliable', current.message);
    this.baseline = this.lastBroadcast = current.result;
    this.unacknowledged.clear();
    this.events = [];
    return true;
  }

  private get oldestTick(): number {
    return this.baseline?.tick ?? Math.min(...this.unacknowledged.keys());
  }

  private recycle(memory: CodecMemory): void {
    if (memory !== this.lastBroadcast && this.spares.length < MAX_SPARES) this.spares.push(memory);
  }

  /** Starts again from a full snapshot, unless one is already on its way. */
  private restart(): void {
    if (this.baseline) this.reset();
  }

  private reset(): void {
    this.isSubscribed = false;
    this.baseline = null;
    this.unacknowledged.clear();
  }
}
