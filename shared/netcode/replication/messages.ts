import { bytes, count, list, struct, uint, type Codec } from '../codec/codec.ts';
import type { DeltaCodec } from './delta.ts';
import type { EventCodec } from './events.ts';
import type { AnySnapshot } from './snapshot.ts';
import { FOCUS_BITS, type Focus } from './tolerance.ts';

// The messages that replication and migration need. A game spreads them into its own two unions.

export const TICK = count(14);
export const MAX_CHECKPOINT_BYTES = 1 << 20;
const MAX_DELTA_BYTES = 1 << 17;
const MAX_LOG_ENTRIES = 1 << 13;

/** An input, and the tick in which the master applied it. */
export interface LogEntry<Input> {
  tick: number;
  input: Input;
}

export const logEntry = <Input>(input: Codec<Input>): Codec<LogEntry<Input>> => struct({ tick: TICK, input });

export interface SnapshotMessage<Input = unknown> {
  type: 'snapshot';
  tick: number;
  /** How many ticks older its baseline is; 0 for a full snapshot. */
  baselineAge: number;
  /** The inputs since the baseline, for a successor. */
  log: LogEntry<Input>[];
  delta: Uint8Array;
  /** The events since the last snapshot that was sent. They are never resent. */
  events: Uint8Array;
}

export interface CheckpointMessage {
  type: 'checkpoint';
  tick: number;
  /** Empty for the state at tick 0, which follows from the match's settings. */
  state: Uint8Array;
}

type FieldsOf<Message> = { [Name in Exclude<keyof Message, 'type'>]: Codec<Message[Name]> };

export const replicaMessages = <Input>(
  input: Codec<Input>,
): { snapshot: FieldsOf<SnapshotMessage<Input>>; checkpoint: FieldsOf<CheckpointMessage> } => ({
  snapshot: {
    tick: TICK,
    baselineAge: count(2),
    log: list(logEntry(input), MAX_LOG_ENTRIES),
    delta: bytes(MAX_DELTA_BYTES),
    events: bytes(MAX_DELTA_BYTES),
  },
  checkpoint: { tick: TICK, state: bytes(MAX_CHECKPOINT_BYTES) },
});

export const MASTER_MESSAGES = {
  /** Acknowledges the newest snapshot applied, which the master may now use as a baseline. */
  applied: { tick: TICK, focusX: uint(FOCUS_BITS), focusZ: uint(FOCUS_BITS) },
  /** Asks for a full snapshot. */
  resync: {},
};

export type AckMessage = ({ type: 'applied'; tick: number } & Focus) | { type: 'resync' };

/** All that the sender and the receiver need to know of a game. */
export interface ReplicationFormat<Snapshot extends AnySnapshot, Input, Event> {
  tickHz: number;
  deltas: DeltaCodec<Snapshot>;
  events?: EventCodec<Snapshot, Event>;
  /** Each encodes with the game's own union. */
  toReplica(message: SnapshotMessage<Input> | CheckpointMessage): Uint8Array;
  toMaster(message: AckMessage): Uint8Array;
}
