import { unlessMalformed } from '../../codec/bit-stream.ts';
import { initialProbabilities, RangeCoder } from '../../codec/range-coder.ts';
import { FNV_OFFSET, fnvMix, fold16 } from '../../fnv.ts';
import type { ColumnFormat } from '../column-formats.ts';
import { newestEvents, type EventCodec } from '../events.ts';
import { PartsCodec } from '../part-delta.ts';
import type { Schema } from '../schema.ts';
import { checksum, emptySnapshot, type AnySnapshot, type SourceSnapshot } from '../snapshot.ts';
import { AGE_CLASSES, ageClass, MOTION_CONTEXTS, MotionCodec, type TrueMotion } from './motion-codec.ts';
import {
  ALIVE,
  HAS_BOTH,
  HAS_COLUMNS,
  HAS_MOTION,
  HOLDS,
  PRECISION,
  reckon,
  ReckonedRegister,
  SLOT,
  updateSize,
  VX,
  VZ,
  X,
  Z,
} from './reckoned-register.ts';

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

/** What the writer wants to send in one tick. */
export interface Selection<Snapshot extends AnySnapshot> {
  source: SourceSnapshot<Snapshot>;
  /** An earlier snapshot, to measure velocities by. */
  previous: AnySnapshot;
  /** By slot: what its update must hold, or 0 for none; and the precision of its position. */
  holds: Uint8Array;
  precision: Int8Array;
  /** One more than the last slot with an update. */
  end: number;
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

// The contexts of the register. Those of its columns follow.
const IS_END = 0;
const IS_REPLACED = 2;
const IS_ALIVE = 3;
const COLUMNS = 5;
const MOTION = COLUMNS + 2;
const UPDATES = MOTION + 1;
const MOTION_CONTEXT = UPDATES + 4 * (1 + 6 * AGE_CLASSES);
const FIRST_COLUMN = MOTION_CONTEXT + MOTION_CONTEXTS;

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

/**
 * Codes slices. Each stands alone: it needs only the baseline, and has a checksum of all that it yields. Updates are in
 * the register's order, with one flag for each slot in place of ids.
 */
export class SliceCodec<Snapshot extends AnySnapshot, Event> {
  private readonly parts: PartsCodec;
  private readonly partsSchema: Omit<Schema, 'units'>;
  private readonly motion: MotionCodec;
  /** The register's columns after `alive`, the fixed ones first. */
  private readonly columns: { format: ColumnFormat; context: number }[];
  /** Contexts are in three runs: the parts', the events', and the register's. */
  private readonly registerContext: number;
  private readonly contexts: number;
  private readonly scratch: Int32Array;
  private readonly real: TrueMotion = { x: 0, z: 0, vx: 0, vz: 0, stops: 0, precision: 0 };
  /** What a reader passes in place of the writer's selection. */
  private readonly nothing: Selection<Snapshot>;
  private columnBits = 0;

  constructor(
    readonly schema: Schema,
    private readonly events?: EventCodec<Snapshot, Event>,
  ) {
    const { units, ...partsSchema } = schema;
    this.partsSchema = partsSchema;
    this.parts = new PartsCodec(schema);
    this.motion = new MotionCodec(units.teams);
    this.registerContext = this.parts.endContext + (events?.contexts ?? 0);
    let context = FIRST_COLUMN;
    this.columns = [...units.once, ...units.onChange].map((format) => {
      const placed = { format, context };
      context += units.teams * (3 + 2 * format.contexts);
      return placed;
    });
    this.contexts = this.registerContext + context;
    this.scratch = new Int32Array(units.rows * updateSize(units));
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
    const updates = this.codeUpdates(coder, register, tick, selection, fromSlot, maxBits, parts ? 1 : 0);
    const positionBits = coder.position - headBits - this.columnBits;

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

  private codeUpdates(
    coder: RangeCoder,
    register: ReckonedRegister,
    tick: number,
    selection: Selection<Snapshot>,
    fromSlot: number,
    maxBits: number,
    isFirst: number,
  ): Int32Array {
    const { movedTick, precision, vx, vz } = register;
    const { alive } = register.units;
    const { holds, end } = selection;
    const size = updateSize(this.schema.units);
    let at = 0;
    let slot = fromSlot;
    this.motion.reset();
    this.columnBits = 0;
    for (let recent = 0, isFull = isFirst === 1 && coder.position >= maxBits; slot < alive.length; slot++) {
      const distance = +(precision[slot] >= 5) + +(precision[slot] >= 8);
      const isStill = +((vx[slot] | vz[slot]) === 0);
      const state =
        alive[slot] * (1 + (2 * distance + isStill) * AGE_CLASSES + ageClass(tick - movedTick[slot]));
      const isEnd = isFull || slot >= end;
      const isMarked = coder.bit(
        UPDATES + 4 * state + (recent & 2) + ((recent >> 3) & 1),
        +(isEnd || holds[slot] > 0),
      );
      recent = (recent << 1) | isMarked;
      if (isMarked === 0) continue;
      if (!this.codeUpdate(coder, register, tick, selection, slot, at, isEnd)) break;
      at += size;
      isFull = coder.position >= maxBits;
    }
    return this.scratch.slice(0, at);
  }

  /** False if the slot's mark stands for the end of the slice instead. */
  private codeUpdate(
    coder: RangeCoder,
    register: ReckonedRegister,
    tick: number,
    selection: Selection<Snapshot>,
    slot: number,
    at: number,
    isEnd: boolean,
  ): boolean {
    const { scratch: out, motion, real } = this;
    const { alive, team, x, z } = register.units;
    const source = selection.source.units.cells;
    const precision = register.precision[slot];
    const isQuiet = +(tick - register.changedTick[slot] > 64);
    const wanted = selection.holds[slot];
    const isReplaced = coder.isWriter && this.isReplaced(register.units.cells, source, slot);
    if (coder.isWriter) this.measure(selection, slot);
    const wantsPlain =
      !isEnd && !isReplaced && wanted === HAS_MOTION && real.stops === 0 && real.precision === precision;
    const isPlain =
      alive[slot] === 1 &&
      motion.codeIsPlain(coder, MOTION_CONTEXT, team[slot], precision, isQuiet, wantsPlain);
    out[at + SLOT] = slot;
    let holds = HAS_MOTION;
    if (!isPlain) {
      if (coder.flag(IS_END + alive[slot], isEnd)) return false;
      if (alive[slot] === 0 || coder.flag(IS_REPLACED, isReplaced)) {
        this.codeOccupant(coder, source, slot, at, alive[slot]);
        return true;
      }
      if (coder.flag(COLUMNS + isQuiet, (wanted & HAS_COLUMNS) > 0)) {
        holds = coder.flag(MOTION, wanted === HAS_BOTH) ? HAS_BOTH : HAS_COLUMNS;
        register.copyColumns(slot, out, at);
        this.codeColumns(coder, source, slot, at, 0);
      }
    }

    const age = tick - register.movedTick[slot];
    out[at + HOLDS] = holds;
    out[at + X] = reckon(x[slot], (out[at + VX] = register.vx[slot]), age);
    out[at + Z] = reckon(z[slot], (out[at + VZ] = register.vz[slot]), age);
    out[at + PRECISION] = precision;
    if (holds & HAS_MOTION)
      motion.codeCorrection(coder, MOTION_CONTEXT, out, at, slot, team[slot], age, isPlain, real);
    return true;
  }

  private isReplaced(was: Uint16Array, is: Uint16Array, slot: number): boolean {
    const { rows, once } = this.schema.units;
    let difference = 0;
    for (let cell = slot; cell <= slot + once.length * rows; cell += rows) difference |= was[cell] ^ is[cell];
    return difference !== 0;
  }

  /** A slot's new occupant, or that it has none. */
  private codeOccupant(
    coder: RangeCoder,
    source: Uint16Array,
    slot: number,
    at: number,
    wasAlive: number,
  ): void {
    const { scratch: out } = this;
    out.fill(0, at + X, at + updateSize(this.schema.units));
    out[at + HOLDS] = HAS_BOTH;
    out[at + ALIVE] = coder.bit(IS_ALIVE + wasAlive, source[slot]);
    if (out[at + ALIVE] === 0) return;
    this.codeColumns(coder, source, slot, at, 1);
    this.motion.codeNew(coder, MOTION_CONTEXT, out, at, out[at + ALIVE + 1], this.real);
  }

  /** The changing columns, after the fixed ones for a new occupant. The team is the first, and picks their contexts. */
  private codeColumns(coder: RangeCoder, source: Uint16Array, slot: number, at: number, isNew: number): void {
    const { scratch: out, columns } = this;
    const { rows: slots, once } = this.schema.units;
    this.columnBits -= coder.position;
    for (let column = isNew === 1 ? 0 : once.length, changed = 2 * isNew; column < columns.length; column++) {
      const { format, context } = columns[column];
      const contexts = format.contexts | 0;
      const first = (context | 0) + out[at + ALIVE + 1] * (3 + 2 * contexts);
      const value = source[(column + 1) * slots + slot];
      const cell = at + ALIVE + 1 + column;
      if (column >= once.length && !coder.flag(first + changed, value !== out[cell])) continue;
      out[cell] = format.code(coder, first + 3 + isNew * contexts, value, out[cell], slot);
      changed ||= 1;
    }
    this.columnBits += coder.position;
  }

  private measure({ source, previous, precision }: Selection<Snapshot>, slot: number): void {
    const { real } = this;
    const { units } = previous;
    const ticks = source.tick - previous.tick;
    const isKnown =
      ticks > 0 && units.alive[slot] === 1 && units.generation[slot] === source.units.generation[slot];
    real.x = source.units.x[slot];
    real.z = source.units.z[slot];
    real.vx = isKnown ? (((real.x - units.x[slot]) << 4) / ticks) | 0 : 0;
    real.vz = isKnown ? (((real.z - units.z[slot]) << 4) / ticks) | 0 : 0;
    real.stops = source.resting[slot];
    real.precision = precision[slot];
  }
}
