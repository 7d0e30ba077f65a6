import { unlessMalformed } from '../../codec/bit-stream.ts';
import { initialProbabilities, RangeCoder } from '../../codec/range-coder.ts';
import { FNV_OFFSET, fnvMix, fold16 } from '../../fnv.ts';
import { newestEvents, type EventCodec } from '../events.ts';
import { PartsCodec } from '../part-delta.ts';
import type { Schema } from '../schema.ts';
import { checksum, emptySnapshot, type AnySnapshot } from '../snapshot.ts';
import {
  ALIVE,
  HAS_COLUMNS,
  HOLDS,
  PRECISION,
  ReckonedRegister,
  SLOT,
  updateSize,
  VX,
  VZ,
  X,
  Z,
} from './reckoned-register.ts';
import { RegisterCodec, type Selection } from './register-codec.ts';

/** One datagram's share of a tick, as the reader has it. */
export interface Slice<Snapshot extends AnySnapshot> {
  tick: number;
  /** Everything but the register. Only a tick's first slice has it. */
  parts: Snapshot | null;
  /** See reckoned-register.ts. */
  updates: Int32Array;
  probabilities: Uint16Array;
}

/** What the acknowledged slices add up to. Both ends hold the same one, and every slice is coded against it. */
export interface SliceBaseline<Snapshot extends AnySnapshot> {
  parts: Snapshot;
  register: ReckonedRegister;
  probabilities: Uint16Array;
}

/** The writer's bounds on one slice. It has at least one update, if any is left, unless it is the tick's first. */
export interface SliceLimits {
  isFirst: boolean;
  fromSlot: number;
  maxBytes: number;
}

export interface CodedSlice<Snapshot extends AnySnapshot, Event> {
  slice: Slice<Snapshot>;
  events: Event[];
  /** False if the checksum does not match, and then the slice must not be used. */
  isValid: boolean;
  /** The slot after its last update. */
  nextSlot: number;
  bits: Record<'positions' | 'events', number>;
}

/** More than the largest update and the checksum. */
const RESERVED_BYTES = 20;
const FIRST_SLOT_BITS = 16;

function mixUpdates(start: number, updates: Int32Array, size: number): number {
  let hash = start;
  for (let at = 0; at < updates.length; at += size) {
    hash = fnvMix(hash, updates[at + SLOT] | (updates[at + HOLDS] << 16) | (updates[at + PRECISION] << 18));
    hash = fnvMix(hash, updates[at + X] | (updates[at + Z] << 16));
    hash = fnvMix(hash, (updates[at + VX] & 0xffff) | (updates[at + VZ] << 16));
    if (updates[at + HOLDS] & HAS_COLUMNS)
      for (let cell = at + ALIVE; cell < at + size; cell++) hash = fnvMix(hash, updates[cell]);
  }
  return hash;
}

/** Codes slices. Each stands alone: it needs only the baseline, and has a checksum of all that it yields. */
export class SliceCodec<Snapshot extends AnySnapshot, Event> {
  private readonly parts: PartsCodec;
  private readonly partsSchema: Omit<Schema, 'units'>;
  private readonly register: RegisterCodec;
  /** Contexts are in three runs: the parts', the events', and the register's. */
  private readonly registerContext: number;
  private readonly contexts: number;
  /** What a reader passes in place of the writer's selection. */
  private readonly nothing: Selection<Snapshot>;

  constructor(
    readonly schema: Schema,
    private readonly events?: EventCodec<Snapshot, Event>,
  ) {
    const { units, ...partsSchema } = schema;
    this.partsSchema = partsSchema;
    this.parts = new PartsCodec(schema);
    this.register = new RegisterCodec(units);
    this.registerContext = this.parts.endContext + (events?.contexts ?? 0);
    this.contexts = this.registerContext + this.register.contexts;
    const source = emptySnapshot<Snapshot>(schema, -1);
    this.nothing = {
      source,
      previous: source,
      holds: source.resting,
      precision: new Int8Array(units.rows),
      end: 0,
    };
  }

  emptyBaseline(): SliceBaseline<Snapshot> {
    return {
      parts: this.nothing.source,
      register: new ReckonedRegister(this.schema.units),
      probabilities: initialProbabilities(this.contexts),
    };
  }

  /** Adds an acknowledged slice to a baseline. Both ends add the same slices, in the order in which they were sent. */
  add(baseline: SliceBaseline<Snapshot>, { tick, parts, updates, probabilities }: Slice<Snapshot>): void {
    const from = parts ? 0 : this.registerContext;
    baseline.parts = parts ?? baseline.parts;
    baseline.register.apply(tick, updates);
    baseline.probabilities.set(probabilities.subarray(from), from);
  }

  encode(
    baseline: SliceBaseline<Snapshot>,
    selection: Selection<Snapshot>,
    events: readonly Event[],
    limits: SliceLimits,
  ): CodedSlice<Snapshot, Event> & { bytes: Uint8Array } {
    const coder = new RangeCoder(null, baseline.probabilities.slice());
    const coded = this.code(coder, baseline, selection.source.tick, selection, newestEvents(events), limits);
    return Object.assign(coded, { bytes: coder.finish() });
  }

  /** Null if the bytes are malformed. */
  decode(
    baseline: SliceBaseline<Snapshot>,
    tick: number,
    bytes: Uint8Array,
  ): CodedSlice<Snapshot, Event> | null {
    const coder = new RangeCoder(bytes, baseline.probabilities.slice());
    const limits = { isFirst: false, fromSlot: 0, maxBytes: 0 };
    return unlessMalformed(() => this.code(coder, baseline, tick, this.nothing, [], limits));
  }

  private code(
    coder: RangeCoder,
    baseline: SliceBaseline<Snapshot>,
    tick: number,
    selection: Selection<Snapshot>,
    given: readonly Event[],
    limits: SliceLimits,
  ): CodedSlice<Snapshot, Event> {
    const { register } = baseline;
    let [parts, events, fromSlot]: [Snapshot | null, Event[], number] = [null, [], 0];
    let eventBits = 0;
    if (coder.raw(1, limits.isFirst ? 1 : 0) === 0) fromSlot = coder.raw(FIRST_SLOT_BITS, limits.fromSlot);
    else {
      const coded: Record<string, unknown> = { tick, units: register.units };
      this.parts.code(coder, baseline.parts, selection.source, coded);
      parts = coded as unknown as Snapshot;
      coder.firstContext = this.parts.endContext;
      eventBits = -coder.position;
      events = this.events?.code(coder, parts, register, given) ?? [];
      eventBits += coder.position;
    }
    const headBits = coder.position;
    coder.firstContext = this.registerContext;
    const maxBits = 8 * (limits.maxBytes - RESERVED_BYTES);
    const updates = this.register.code(coder, register, tick, selection, fromSlot, maxBits, parts ? 1 : 0);
    const positionBits = coder.position - headBits - this.register.columnBits;

    let hash = fnvMix(FNV_OFFSET, parts ? checksum(this.partsSchema, parts) : tick);
    hash = mixUpdates(hash, updates, updateSize(this.schema.units));
    return {
      slice: { tick, parts, updates, probabilities: coder.probabilities },
      events,
      isValid: coder.raw(16, fold16(hash)) === fold16(hash),
      nextSlot:
        updates.length > 0 ? updates[updates.length - updateSize(this.schema.units) + SLOT] + 1 : fromSlot,
      bits: { positions: positionBits, events: eventBits },
    };
  }
}
