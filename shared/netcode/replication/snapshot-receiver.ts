import type { Clock } from '../clock.ts';
import { ACK_EVERY_MS, type Connection } from '../transport/connection.ts';
import type { Baseline, Delta } from './delta.ts';
import { decodeEvents } from './events.ts';
import type { ReplicationFormat, SnapshotMessage } from './messages.ts';
import type { AnySnapshot } from './snapshot.ts';
import { MIDDLE_FOCUS } from './tolerance.ts';

/** More than the number of snapshots that a master sends before it abandons a baseline. */
const MAX_BASELINES = 256;
/** With nothing new to acknowledge, the last ack is repeated this often. */
const REPEAT_ACK_MS = 125;
/**
 * Each command's packet also carries an ack. Commands often come in bursts, so a separate ack is delayed this long
 * after one.
 */
const AFTER_COMMAND_MS = 160;

type SnapshotError = 'malformed' | 'noBaseline' | 'wrongChecksum';

/** Applies snapshots and acknowledges them. Each is applied whole or not at all, so the register cannot drift. */
export class SnapshotReceiver<Snapshot extends AnySnapshot, Input, Event> {
  readonly counts = { snapshots: 0, resyncs: 0, missingBaselines: 0 };
  /** Where the player looks. On a thin link, the master sends the units near it most precisely. */
  focus = MIDDLE_FOCUS;

  /** Applied snapshots that the master may still use as a baseline, oldest first. */
  private baselines: Baseline<Snapshot>[] = [];
  private awaitsFull = false;
  private acked = { tick: -1, at: -Infinity };
  private commandedAt = -Infinity;

  constructor(
    private readonly connection: Connection,
    private readonly format: ReplicationFormat<Snapshot, Input, Event>,
    private readonly now: Clock,
  ) {}

  get newest(): Baseline<Snapshot> | null {
    return this.baselines.at(-1) ?? null;
  }

  /** Null if it is not applied: it is out of date, or it is invalid and a full snapshot has been requested. */
  apply(message: SnapshotMessage<Input>): (Omit<Delta<Snapshot>, 'isValid'> & { events: Event[] }) | null {
    const { tick, baselineAge } = message;
    const { deltas } = this.format;
    if (baselineAge === 0) this.awaitsFull = false;
    if (this.newest && tick <= this.newest.tick) return null;

    const baseTick = tick - baselineAge;
    const base = baselineAge === 0 ? deltas.empty : this.baselines.find((each) => each.tick === baseTick);
    if (!base) return this.fail('noBaseline');
    const delta = deltas.decode(base, tick, message.delta);
    if (!delta?.isValid) return this.fail(delta ? 'wrongChecksum' : 'malformed');

    // The master's baseline only moves forward, so anything older than this one will never be needed.
    this.baselines = [...this.baselines.filter((each) => each.tick >= baseTick), delta.result].slice(
      -MAX_BASELINES,
    );
    this.counts.snapshots++;
    const events = decodeEvents(this.format.events, delta.result, message.events);
    if (!events) this.connection.counts.malformed++;
    const { result, positionBits, tolerance } = delta;
    return { result, positionBits, tolerance, events: events ?? [] };
  }

  /** Queues an ack if one is due. Call it before each flush of the Connection. */
  poll(): void {
    const now = this.now();
    const everyMs = this.newest?.tick === this.acked.tick ? REPEAT_ACK_MS : ACK_EVERY_MS;
    if (now - this.acked.at >= everyMs && now - this.commandedAt >= AFTER_COMMAND_MS) this.acknowledge();
  }

  /** Queues an ack to share the packet of a command that has just been queued. */
  acknowledgeWithCommand(): void {
    this.commandedAt = this.now();
    this.acknowledge();
  }

  private acknowledge(): void {
    const tick = this.newest?.tick;
    if (tick === undefined) return;
    const { focusX, focusZ } = this.focus;
    this.acked = { tick, at: this.now() };
    this.connection.send('unreliable', this.format.toMaster({ type: 'applied', tick, focusX, focusZ }));
  }

  private fail(error: SnapshotError): null {
    if (error === 'malformed') this.connection.counts.malformed++;
    if (this.awaitsFull) return null;
    if (error === 'wrongChecksum') this.counts.resyncs++;
    if (error === 'noBaseline') this.counts.missingBaselines++;
    this.awaitsFull = true;
    this.connection.send('urgent', this.format.toMaster({ type: 'resync' }));
    return null;
  }
}
