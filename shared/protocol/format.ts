import type { MatchSetup } from '../modes/mode.ts';
import { encode } from '../netcode/codec/codec.ts';
import { DeltaCodec } from '../netcode/replication/delta.ts';
import type { ReplicationFormat } from '../netcode/replication/messages.ts';
import { SliceCodec } from '../netcode/replication/slices/slice-codec.ts';
import { TICK_HZ } from '../rules/scale.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Launch } from '../terrain/launch.ts';
import type { Input } from './commands.ts';
import { launchCodec } from './launches.ts';
import { TO_MASTER, TO_REPLICA } from './messages.ts';

export type Format = ReplicationFormat<Snapshot, Input, Launch>;

/** Describes one match of Glenhold to the netcode. */
export function formatOf({ schema, rulesWith }: MatchSetup): Format {
  // The two ends learn of a boon at different times, so the codec goes by the rules without any.
  const events = launchCodec(rulesWith([]));
  return {
    tickHz: TICK_HZ,
    deltas: new DeltaCodec(schema, events.contexts),
    slices: new SliceCodec(schema, events),
    events,
    toReplica: (message) => encode(TO_REPLICA, message),
    toMaster: (message) => encode(TO_MASTER, message),
  };
}
