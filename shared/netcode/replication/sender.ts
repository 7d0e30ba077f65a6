import type { AckMessage, LogEntry } from './messages.ts';
import type { AnySnapshot, SourceSnapshot } from './snapshot.ts';
import type { Viewer } from './viewer.ts';

// What the two kinds of sender share: SnapshotSender, which sends whole snapshots, and SliceSender.

/** A replica that has been silent this long is sent nothing large, which would be stale on arrival. */
export const MAX_SILENT_MS = 1000;

/** Whether a stream of `rate` snapshots a second has one at this tick. */
export const isDue = (tick: number, rate: number, tickHz: number): boolean => (tick * rate) % tickHz < rate;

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
  /** For slices, which carry no log: sends it beside them. False while they must wait for the first checkpoint. */
  stream(tick: number): boolean;
  /** `stream` has still to send the inputs after this tick. */
  readonly neededAfter: number;
}

export interface SenderOptions<Input> {
  /** Snapshots a second. */
  rate: number;
  /** Moves the ticks at which slices are due, so that a master's senders need not all work in the same one. */
  phaseTicks?: number;
  /** False for a Link in memory, which needs no congestion control. */
  isPaced: boolean;
  viewer: () => Viewer;
  /** For a replica that may become the master. */
  log?: LogSource<Input>;
}

export interface Sender<Snapshot extends AnySnapshot, Event> {
  /** The replica has acknowledged the whole register, and knows that it has all of it. */
  readonly hasBaseline: boolean;
  /** Inputs from after this tick may still have to be sent. */
  readonly logNeededAfter: number;
  /** False if the replica, when it drew `seenTick`, may have had an earlier occupant in a slot that was refilled by then. */
  showed(slot: number, generation: number, seenTick: number): boolean;
  receive(message: AckMessage): void;
  /** Call in every tick, and then flush the Connection. */
  update(data: TickData<Snapshot, Event>): void;
}
