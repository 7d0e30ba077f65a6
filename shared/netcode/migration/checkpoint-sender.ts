import { NO_BYTES } from '../replication/events.ts';
import type { LogEntry, ReplicationFormat } from '../replication/messages.ts';
import type { LogSource } from '../replication/sender.ts';
import type { AnySnapshot } from '../replication/snapshot.ts';
import type { Connection, Delivery } from '../transport/connection.ts';
import type { InputLog } from './input-log.ts';

/** This bounds the play that a successor must replay, apart from the time that a checkpoint takes to arrive. */
const CHECKPOINT_EVERY_SECONDS = 45;
/** Beside slices, the log is sent at least this often even if it is empty, so that a Standby can go on. */
const INPUTS_EVERY_SECONDS = 2;
const MAX_INPUTS_AT_ONCE = 256;
/** A successor that has been unable to take the log for this long starts again from a checkpoint. */
const MAX_BACKLOG_SECONDS = 60;

export interface CheckpointOptions<Input> {
  log: InputLog<Input>;
  /** Returns a checkpoint of the current tick. */
  save: () => Uint8Array;
  /** Slices do not wait for a large checkpoint. It is sent in the room that they leave. */
  isLarge: boolean;
  /** The successor keeps its first checkpoint up to date with a Standby, and is sent no more. */
  hasStandby: boolean;
}

/** Sends one successor what it needs to become the master: periodic checkpoints, and the inputs with each snapshot. */
export class CheckpointSender<Input> implements LogSource<Input> {
  neededAfter = Infinity;
  private checkpointTick = -Infinity;
  private isReady = false;

  constructor(
    private readonly connection: Connection,
    private readonly format: Pick<ReplicationFormat<AnySnapshot, Input, unknown>, 'tickHz' | 'toReplica'>,
    private readonly options: CheckpointOptions<Input>,
  ) {}

  /**
   * The checkpoint precedes the full snapshot on the same channel, so any replica that has a snapshot can also take
   * over.
   */
  beforeFull(tick: number): LogEntry<Input>[] {
    return this.since(this.sendFirst(tick));
  }

  since(baselineTick: number): LogEntry<Input>[] {
    return this.options.log.since(baselineTick);
  }

  afterDelta(tick: number): void {
    const isDue = tick - this.checkpointTick >= CHECKPOINT_EVERY_SECONDS * this.format.tickHz;
    if (isDue && this.connection.isIdle('trickle')) this.send('trickle', tick, this.options.save());
  }

  stream(tick: number): boolean {
    const { connection, format } = this;
    if (tick - this.neededAfter > MAX_BACKLOG_SECONDS * format.tickHz) this.neededAfter = Infinity;
    if (connection.isBackedUp('urgent')) return this.isReady;
    if (this.neededAfter === Infinity && connection.isIdle('bulk')) this.neededAfter = this.sendFirst(tick);

    // A batch ends with a whole tick.
    const waiting = this.since(this.neededAfter);
    const until = waiting[MAX_INPUTS_AT_ONCE]?.tick ?? tick;
    const ticks = until - this.neededAfter;
    if (waiting.length > 0 || ticks >= INPUTS_EVERY_SECONDS * format.tickHz) {
      const log = waiting.filter((entry) => entry.tick <= until);
      connection.send('urgent', format.toReplica({ type: 'inputs', tick: until, ticks, log }));
      this.neededAfter = until;
    }
    if (!this.options.hasStandby) this.afterDelta(tick);
    return (this.isReady ||= this.options.isLarge || this.checkpointTick === 0 || connection.isIdle('bulk'));
  }

  /** Returns the checkpoint's tick. */
  private sendFirst(tick: number): number {
    if (this.options.log.isWholeAt(tick)) this.send('bulk', 0, NO_BYTES);
    else this.send('bulk', tick, this.options.save());
    return this.checkpointTick;
  }

  private send(delivery: Delivery, tick: number, state: Uint8Array): void {
    this.connection.send(delivery, this.format.toReplica({ type: 'checkpoint', tick, state }));
    this.checkpointTick = tick;
  }
}
