import { REFUSALS, type Refusal } from '../rules/command-errors.ts';
import { FIRST_WATCHER, MAX_SEATS, MAX_WATCHERS } from '../rules/scale.ts';
import {
  below,
  bytes,
  count,
  flag,
  list,
  oneOf,
  text,
  uint,
  union,
  type ValueOf,
} from '../netcode/codec/codec.ts';
import { COMMAND, LOG_ENTRY, TICK } from './commands.ts';

export const MAX_CHAT_LENGTH = 200;
export const MAX_CHECKPOINT_BYTES = 1 << 20;
const MAX_DIFFERENCE_BYTES = 1 << 17;
const MAX_LOG_ENTRIES = 1 << 13;

/** In whole metres. */
const spot = { x: uint(8), z: uint(8) };
/** Without `toAll`, they are for the sender's own side. */
const words = { toAll: flag, text: text(MAX_CHAT_LENGTH) };

export const TO_REPLICA = union({
  snapshot: {
    tick: TICK,
    /** How many ticks older its baseline is; 0 for a full snapshot. */
    baselineAge: count(2),
    /** What entered the World since the baseline, for the heir. */
    log: list(LOG_ENTRY, MAX_LOG_ENTRIES),
    difference: bytes(MAX_DIFFERENCE_BYTES),
    /** Those since the last snapshot that was sent. They are never sent again. */
    launches: bytes(MAX_DIFFERENCE_BYTES),
  },
  /** With no bytes, it is the World at tick 0, which follows from the settings. */
  checkpoint: { tick: TICK, world: bytes(MAX_CHECKPOINT_BYTES) },
  refusal: { reason: oneOf(Object.keys(REFUSALS) as Refusal[]) },
  chat: { seat: below(FIRST_WATCHER + MAX_WATCHERS), ...words },
  ping: { seat: below(MAX_SEATS), ...spot },
});
export type ToReplica = ValueOf<typeof TO_REPLICA>;
export type SnapshotMessage = Extract<ToReplica, { type: 'snapshot' }>;

export const TO_MASTER = union({
  command: { seenTick: TICK, command: COMMAND },
  /** The newest snapshot applied, which the master may now use as a baseline; and where the player looks. */
  applied: { tick: TICK, focusX: uint(6), focusZ: uint(6) },
  resync: {},
  chat: words,
  ping: spot,
});
export type ToMaster = ValueOf<typeof TO_MASTER>;
