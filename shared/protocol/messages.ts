import { PROJECTILES } from '../rules/projectiles.ts';
import { REFUSALS, type Refusal } from '../rules/refusals.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import { PROJECTILE_SLOTS, SPEED_BITS } from '../terrain/flight.ts';
import { below, bytes, count, int, list, oneOf, struct, text, uint, union, type ValueOf } from './codec.ts';
import { COMMAND, LOG_ENTRY, TICK } from './commands.ts';

export const MAX_CHAT_LENGTH = 200;
export const MAX_CHECKPOINT_BYTES = 1 << 18;
const MAX_DIFFERENCE_BYTES = 1 << 14;
const MAX_LOG_ENTRIES = 1 << 13;

const LAUNCH = struct({
  ticksAgo: count(1),
  kind: below(PROJECTILES.length),
  team: uint(1),
  x: uint(16),
  z: uint(16),
  lift: uint(6),
  vx: int(SPEED_BITS),
  vy: int(SPEED_BITS),
  vz: int(SPEED_BITS),
});

export const TO_REPLICA = union({
  snapshot: {
    tick: TICK,
    /** How many ticks older its baseline is; 0 for a full snapshot. */
    baselineAge: count(2),
    /** What entered the World since the baseline, for the heir. */
    log: list(LOG_ENTRY, MAX_LOG_ENTRIES),
    difference: bytes(MAX_DIFFERENCE_BYTES),
  },
  launches: { playTick: TICK, launches: list(LAUNCH, PROJECTILE_SLOTS, 3) },
  checkpoint: { tick: TICK, world: bytes(MAX_CHECKPOINT_BYTES) },
  refusal: { reason: oneOf(Object.keys(REFUSALS) as Refusal[]) },
  chat: { seat: below(MAX_SEATS), text: text(MAX_CHAT_LENGTH) },
});
export type ToReplica = ValueOf<typeof TO_REPLICA>;
export type SnapshotMessage = Extract<ToReplica, { type: 'snapshot' }>;

export const TO_MASTER = union({
  command: { seenTick: TICK, command: COMMAND },
  /** The newest snapshot applied, which the master may now use as a baseline. */
  applied: { tick: TICK },
  resync: {},
  chat: { text: text(MAX_CHAT_LENGTH) },
});
export type ToMaster = ValueOf<typeof TO_MASTER>;
