import { unlessMalformed } from '../codec/bit-stream.ts';
import { RangeCoder } from '../codec/range-coder.ts';
import type { Baseline } from './delta.ts';
import type { AnySnapshot } from './snapshot.ts';
import type { Viewer } from './viewer.ts';

export const NO_BYTES = new Uint8Array(0);

/** A snapshot carries at most this many events. Older ones are dropped. */
const MAX_EVENTS = 1024;

/**
 * Events are one-off things to show, such as a shot. They are sent with a snapshot but are outside its checksum, and
 * are never resent, so no state may depend on one.
 */
export interface EventCodec<Snapshot extends AnySnapshot, Event> {
  contexts: number;
  /** Writes or reads. The reader has `snapshot` and `motion` too, so an event can be coded as a difference from them. */
  code(coder: RangeCoder, snapshot: Snapshot, motion: KnownMotion, events: readonly Event[]): Event[];
  isSeen(event: Event, viewer: Viewer): boolean;
}

/** By slot: a velocity in sixteenths of a step a tick, and the tick of the unit's position if that is not the snapshot's. */
export interface KnownMotion {
  vx: Int16Array;
  vz: Int16Array;
  movedTick?: Int32Array;
}

export const newestEvents = <Event>(events: readonly Event[]): readonly Event[] => events.slice(-MAX_EVENTS);

/** The adapted probabilities are stored on the snapshot, and used for the events of any delta from it. */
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
  codec.code(coder, snapshot, snapshot.motion, newestEvents(events));
  return coder.finish();
}

/** Null if the bytes are malformed. */
export function decodeEvents<Snapshot extends AnySnapshot, Event>(
  codec: EventCodec<Snapshot, Event> | undefined,
  snapshot: Baseline<Snapshot>,
  bytes: Uint8Array,
): Event[] | null {
  if (bytes.length === 0) return [];
  return codec
    ? unlessMalformed(() => codec.code(coderFor(snapshot, bytes), snapshot, snapshot.motion, []))
    : null;
}
