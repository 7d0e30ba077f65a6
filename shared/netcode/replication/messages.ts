import { bytes, count, flag, list, set, struct, uint, type Codec } from '../codec/codec.ts';
import type { DeltaCodec } from './delta.ts';
import type { EventCodec } from './events.ts';
import type { SliceCodec } from './slices/slice-codec.ts';
import type { AnySnapshot } from './snapshot.ts';

// The messages that replication and migration need. A game spreads them into its own two unions.

export const TICK = count(14);
export const MAX_CHECKPOINT_BYTES = 1 << 22;
const MAX_DELTA_BYTES = 1 << 17;
const MAX_LOG_ENTRIES = 1 << 13;

export const MAX_SLICES_IN_FLIGHT = 128;
const [STREAM_BITS, SLICE_NUMBER_BITS] = [2, 9];
/** Each resync starts a new stream of slices. Both kinds of number wrap at these. */
export const [STREAMS, SLICE_NUMBERS] = [1 << STREAM_BITS, 1 << SLICE_NUMBER_BITS];
const SLICE_ID = { stream: uint(STREAM_BITS), number: uint(SLICE_NUMBER_BITS) };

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

export interface SliceMessage {
  type: 'slice';
  stream: number;
  /** Counted from 1 in each stream. */
  number: number;
  /** How many of the slices before it its baseline takes no account of. */
  baselineAge: number;
  tick: number;
  /** No more of this tick follow. */
  isLast: boolean;
  /** The replica has acknowledged every unit that was alive when the stream began. */
  isWhole: boolean;
  bytes: Uint8Array;
}

/** Every input of the `ticks` ticks up to `tick`, for a successor that is sent slices. */
export interface InputsMessage<Input = unknown> {
  type: 'inputs';
  tick: number;
  ticks: number;
  log: LogEntry<Input>[];
}

export interface CheckpointMessage {
  type: 'checkpoint';
  tick: number;
  /** Empty for the state at tick 0, which follows from the match's settings. */
  state: Uint8Array;
}

type ReplicaMessage<Input> = SnapshotMessage<Input> | SliceMessage | InputsMessage<Input> | CheckpointMessage;
type FieldsOf<Message> = { [Name in Exclude<keyof Message, 'type'>]: Codec<Message[Name]> };

export const replicaMessages = <Input>(
  input: Codec<Input>,
): { [Message in ReplicaMessage<Input> as Message['type']]: FieldsOf<Message> } => ({
  snapshot: {
    tick: TICK,
    baselineAge: count(2),
    log: list(logEntry(input), MAX_LOG_ENTRIES),
    delta: bytes(MAX_DELTA_BYTES),
    events: bytes(MAX_DELTA_BYTES),
  },
  slice: {
    ...SLICE_ID,
    baselineAge: count(2, MAX_SLICES_IN_FLIGHT - 1),
    tick: TICK,
    isLast: flag,
    isWhole: flag,
    bytes: bytes(MAX_DELTA_BYTES),
  },
  inputs: { tick: TICK, ticks: count(1), log: list(logEntry(input), MAX_LOG_ENTRIES) },
  checkpoint: { tick: TICK, state: bytes(MAX_CHECKPOINT_BYTES) },
});

export const MASTER_MESSAGES = {
  /** Acknowledges the newest snapshot applied, which the master may now use as a baseline. */
  applied: { tick: TICK },
  /** Reports on every slice up to `number`. Those that did not arrive are counted back from it. */
  slicesApplied: { ...SLICE_ID, missing: set(MAX_SLICES_IN_FLIGHT) },
  /** Asks for a full snapshot, or a new stream of slices. */
  resync: {},
};

export type AckMessage =
  | { type: 'applied'; tick: number }
  | { type: 'slicesApplied'; stream: number; number: number; missing: number[] }
  | { type: 'resync' };

/** All that the sender and the receiver need to know of a game. */
export interface ReplicationFormat<Snapshot extends AnySnapshot, Input, Event> {
  tickHz: number;
  deltas: DeltaCodec<Snapshot>;
  slices: SliceCodec<Snapshot, Event>;
  events?: EventCodec<Snapshot, Event>;
  /** Each encodes with the game's own union. */
  toReplica(message: ReplicaMessage<Input>): Uint8Array;
  toMaster(message: AckMessage): Uint8Array;
}
