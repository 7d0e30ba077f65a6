import type { Connection } from '../transport/connection.ts';
import { MAX_UNRELIABLE_BYTES } from '../transport/fragments.ts';
import type { Baseline, CodecMemory } from './delta.ts';
import { encodeEvents, NO_BYTES } from './events.ts';
import type { AckMessage, ReplicationFormat } from './messages.ts';
import { isDue, MAX_SILENT_MS, type Sender, type SenderOptions, type TickData } from './sender.ts';
import type { AnySnapshot } from './snapshot.ts';

/** A replica that acknowledges nothing for this long starts again from a full snapshot. */
const MAX_UNACKNOWLEDGED_SECONDS = 6;
/** No baseline is kept for longer than this, not even a full snapshot that is still on its way. */
const MAX_KEPT_SECONDS = 60;
/** For this long after a snapshot has been skipped for want of room, events that the player cannot see are dropped. */
const THIN_SECONDS = 2;
const MAX_SPARES = 4;

/**
 * Keeps one replica up to date with whole, exact snapshots. It remembers what that replica has decoded, and codes each
 * delta against that. A snapshot that the link has no room for is skipped, never queued.
 */
export class SnapshotSender<Snapshot extends AnySnapshot, Input, Event> implements Sender<Snapshot, Event> {
  /** The newest snapshot that the replica has acknowledged. */
  private baseline: Baseline<Snapshot> | null = null;
  /** The snapshots sent since the baseline, by tick. With no baseline, it holds the full snapshot that is in flight. */
  private readonly unacknowledged = new Map<number, Baseline<Snapshot>>();
  /** Memory of old baselines, for reuse. Allocating one for each snapshot costs more than coding it. */
  private readonly spares: CodecMemory[] = [];
  private events: Event[] = [];
  private skippedTick = -Infinity;

  constructor(
    private readonly connection: Connection,
    private readonly format: ReplicationFormat<Snapshot, Input, Event>,
    private readonly options: SenderOptions<Input>,
  ) {}

  get hasBaseline(): boolean {
    return this.baseline !== null;
  }

  get logNeededAfter(): number {
    return this.options.log ? this.oldestTick : Infinity;
  }

  showed(): boolean {
    return true;
  }

  receive(message: AckMessage): void {
    if (message.type === 'resync') return this.restart();
    const applied = message.type === 'applied' && this.unacknowledged.get(message.tick);
    if (!applied) return;
    if (this.baseline) this.recycle(this.baseline);
    this.baseline = applied;
    for (const each of this.unacknowledged.values()) {
      if (each.tick > applied.tick) break;
      this.unacknowledged.delete(each.tick);
      if (each !== applied) this.recycle(each);
    }
  }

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
    if (isPaced && connection.roomBytes(data.nowMs) < 0) return void (this.skippedTick = tick);
    this.sendDelta(data, this.baseline);
    this.options.log?.afterDelta(tick);
  }

  private sendFull({ tick, capture }: TickData<Snapshot, Event>): void {
    const { format } = this;
    const { result, bytes } = format.deltas.encode(format.deltas.empty, capture());
    const log = this.options.log?.beforeFull(tick) ?? [];
    this.connection.send(
      'bulk',
      format.toReplica({ type: 'snapshot', tick, baselineAge: 0, log, delta: bytes, events: NO_BYTES }),
    );
    this.unacknowledged.set(tick, result);
  }

  private sendDelta({ tick, capture }: TickData<Snapshot, Event>, baseline: Baseline<Snapshot>): void {
    const { format } = this;
    const { result, bytes } = format.deltas.encode(baseline, capture(), this.spares.pop());
    const viewer = tick - this.skippedTick < THIN_SECONDS * format.tickHz ? this.options.viewer() : null;
    const events = this.events.filter((event) => !viewer || format.events?.isSeen(event, viewer));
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

  private get oldestTick(): number {
    return this.baseline?.tick ?? Math.min(...this.unacknowledged.keys());
  }

  private recycle(memory: CodecMemory): void {
    if (this.spares.length < MAX_SPARES) this.spares.push(memory);
  }

  /** Starts again from a full snapshot, unless one is already on its way. */
  private restart(): void {
    if (this.baseline) this.reset();
  }

  private reset(): void {
    this.baseline = null;
    this.unacknowledged.clear();
  }
}
