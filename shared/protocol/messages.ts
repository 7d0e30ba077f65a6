import { COMMAND_ERRORS, type CommandError } from '../rules/command-errors.ts';
import { FIRST_SPECTATOR, MAX_SEATS, MAX_SPECTATORS } from '../rules/scale.ts';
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
const MAX_DELTA_BYTES = 1 << 17;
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
    delta: bytes(MAX_DELTA_BYTES),
    /** Those since the last snapshot that was sent. They are never sent again. */
    launches: bytes(MAX_DELTA_BYTES),
  },
  /** With no bytes, it is the World at tick 0, which follows from the settings. */
  checkpoint: { tick: TICK, world: bytes(MAX_CHECKPOINT_BYTES) },
  refusal: { reason: oneOf(Object.keys(COMMAND_ERRORS) as CommandError[]) },
  chat: { seat: below(FIRST_SPECTATOR + MAX_SPECTATORS), ...words },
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
