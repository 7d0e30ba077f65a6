import type { Clock } from '../clock.ts';
import { ACK_EVERY_MS, type Connection } from '../transport/connection.ts';
import type { AckMessage, ReplicationFormat } from './messages.ts';
import type { AnySnapshot } from './snapshot.ts';

/** With nothing new to acknowledge, the last ack is repeated this often. */
const REPEAT_ACK_MS = 125;
/**
 * Each command's packet also carries an ack. Commands often come in bursts, so a separate ack is delayed this long
 * after one.
 */
const AFTER_COMMAND_MS = 160;

export interface Applied<Snapshot, Event> {
  snapshot: Snapshot;
  events: Event[];
  /** How the message's bytes were spent. */
  bytes: Record<'positions' | 'columns' | 'events', number>;
}

/** What the two kinds of receiver share: when to acknowledge, and what to do about a fault. */
export abstract class Receiver<Snapshot extends AnySnapshot, Input, Event> {
  /** `snapshots` counts the ticks of which anything was applied. */
  readonly counts = { snapshots: 0, resyncs: 0, missingBaselines: 0 };
  /** The latest progress and when it came, and the same for the last ack. */
  private latest = { progress: -1, cameAt: -Infinity };
  private acked = this.latest;
  private ackedAt = -Infinity;
  private commandedAt = -Infinity;

  constructor(
    protected readonly connection: Connection,
    protected readonly format: ReplicationFormat<Snapshot, Input, Event>,
    protected readonly now: Clock,
  ) {}

  abstract get newest(): Snapshot | null;
  /** It changes whenever there is something new to acknowledge. */
  protected abstract get progress(): number;

  /** Queues an ack if one is due, and says whether it did. Call it before each flush of the Connection. */
  poll(): boolean {
    const now = this.now();
    if (this.progress !== this.latest.progress) this.latest = { progress: this.progress, cameAt: now };
    // Timed from the last ack itself, one late ack would make every later one late, and so every baseline older.
    const isDue =
      this.latest === this.acked
        ? now - this.ackedAt >= REPEAT_ACK_MS
        : now - this.acked.cameAt >= ACK_EVERY_MS;
    return isDue && now - this.commandedAt >= AFTER_COMMAND_MS && this.acknowledge();
  }

  /** Queues an ack to share the packet of a command that has just been queued. */
  acknowledgeWithCommand(): void {
    this.commandedAt = this.now();
    this.acknowledge();
  }

  /** Null while nothing has been applied. */
  protected abstract takeAck(): AckMessage | null;

  /** Counts a fault, and asks the master to start again. */
  protected resync(error: 'malformed' | 'noBaseline' | 'wrongChecksum'): void {
    if (error === 'wrongChecksum') this.counts.resyncs++;
    if (error === 'noBaseline') this.counts.missingBaselines++;
    this.connection.send('urgent', this.format.toMaster({ type: 'resync' }));
  }

  private acknowledge(): boolean {
    const ack = this.takeAck();
    if (!ack) return false;
    [this.acked, this.ackedAt] = [this.latest, this.now()];
    this.connection.send('unreliable', this.format.toMaster(ack));
    return true;
  }
}
