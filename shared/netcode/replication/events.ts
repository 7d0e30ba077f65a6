import { RangeCoder, unlessMalformed } from '../codec/range-coder.ts';
import type { Baseline } from './delta.ts';
import type { AnySnapshot } from './snapshot.ts';
import type { Focus } from './tolerance.ts';

export const NO_BYTES = new Uint8Array(0);

/** A snapshot carries at most this many: the newest. */
const MAX_EVENTS = 1024;

/**
 * Events are things to show once, such as a projectile's launch. They travel beside a snapshot but outside its checksum,
 * and are never resent, so no state may depend on one.
 */
export interface EventCodec<Snapshot extends AnySnapshot, Event> {
  contexts: number;
  /** Both directions. `snapshot` is as the reader has it, so an event need say only how it differs from that. */
  code(coder: RangeCoder, snapshot: Baseline<Snapshot>, events: readonly Event[]): Event[];
  isInFocus(event: Event, focus: Focus): boolean;
}

/** The probabilities that the coder learns stay with the snapshot, for the events beside any delta from it. */
function coderFor(snapshot: Baseline, input: Uint8Array | null): RangeCoder {
  return new RangeCoder(input, (snapshot.eventProbabilities = snapshot.eventProbabilities.slice()));
}

export function encodeEvents<Snapshot extends AnySnapshot, Event>(
  codec: EventCodec<Snapshot, Event> | undefined,
  snapshot: Baseline<Snapshot>,
  events: readonly Event[],
): Uint8Array {
  if (!codec || events.length === 0) return NO_BYTES;
  const coder = coderFor(snapshot, null);
  codec.code(coder, snapshot, events.slice(-MAX_EVENTS));
  return coder.finish();
}

/** Null if the bytes are malformed. */
export function decodeEvents<Snapshot extends AnySnapshot, Event>(
  codec: EventCodec<Snapshot, Event> | undefined,
  snapshot: Baseline<Snapshot>,
  bytes: Uint8Array,
): Event[] | null {
  if (bytes.length === 0) return [];
  return codec ? unlessMalformed(() => codec.code(coderFor(snapshot, bytes), snapshot, [])) : null;
}
