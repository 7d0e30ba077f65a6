import { NO_BYTES } from '../replication/events.ts';
import type { LogEntry, ReplicationFormat } from '../replication/messages.ts';
import type { LogSource } from '../replication/snapshot-sender.ts';
import type { AnySnapshot } from '../replication/snapshot.ts';
import type { Connection, Delivery } from '../transport/connection.ts';
import type { InputLog } from './input-log.ts';

/** This bounds the play that a successor must replay, apart from the time that a checkpoint takes to arrive. */
const CHECKPOINT_EVERY_SECONDS = 45;

export interface CheckpointOptions<Input> {
  log: InputLog<Input>;
  /** Returns a checkpoint of the current tick. */
  save: () => Uint8Array;
  /** A large checkpoint would delay the first full snapshot, so it is sent afterwards, on the trickle channel. */
  isLarge: boolean;
}

/** Sends one successor what it needs to become the master: periodic checkpoints, and the inputs with each snapshot. */
export class CheckpointSender<Input> implements LogSource<Input> {
  private checkpointTick = -Infinity;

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
    const { log, save, isLarge } = this.options;
    if (log.isWholeAt(tick)) {
      this.send('bulk', 0, NO_BYTES);
      return log.since(0);
    }
    if (isLarge) this.checkpointTick = -Infinity;
    else this.send('bulk', tick, save());
    return [];
  }

  since(baselineTick: number): LogEntry<Input>[] {
    return this.options.log.since(baselineTick);
  }

  afterDelta(tick: number): void {
    const isDue = tick - this.checkpointTick >= CHECKPOINT_EVERY_SECONDS * this.format.tickHz;
    if (isDue && this.connection.isIdle('trickle')) this.send('trickle', tick, this.options.save());
  }

  private send(delivery: Delivery, tick: number, state: Uint8Array): void {
    this.connection.send(delivery, this.format.toReplica({ type: 'checkpoint', tick, state }));
    this.checkpointTick = tick;
  }
}
