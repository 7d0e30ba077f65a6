import { unlessMalformed } from '../codec/bit-stream.ts';
import { initialProbabilities, RangeCoder } from '../codec/range-coder.ts';
import { ListCodec } from './list-delta.ts';
import { PartsCodec } from './part-delta.ts';
import { MOTION_COLUMNS, motionIn, POSITION_CONTEXTS, PositionCodec, type Motion } from './position-delta.ts';
import type { Schema } from './schema.ts';
import { checksum, columnsOver, emptySnapshot, type AnySnapshot, type SourceSnapshot } from './snapshot.ts';

/** The adaptive state that both ends derive while coding a snapshot, and use to code a delta from it. */
export interface CodecMemory extends Pick<AnySnapshot, 'units'> {
  motion: Motion;
  /** One block, so that a copy is one allocation: the probability of every context, then `motion`, then `units`. */
  store: Uint16Array;
}

/** A snapshot that both ends hold, and so can code against. Coding against it never changes it. */
export type Baseline<Snapshot extends AnySnapshot = AnySnapshot> = Snapshot &
  CodecMemory & { eventProbabilities: Uint16Array };

export interface Delta<Snapshot extends AnySnapshot> {
  /** The snapshot that the reader has after decoding this delta. */
  result: Baseline<Snapshot>;
  /** False if the checksum does not match the result, which must then not be used. */
  isValid: boolean;
  positionBits: number;
}

/**
 * Delta-codes a snapshot against a baseline: each part of the schema, the register, its positions,
 * and a checksum of the result. One method serves both directions, so writer and reader cannot disagree.
 */
export class DeltaCodec<Snapshot extends AnySnapshot> {
  /** A full snapshot is the delta from this. */
  readonly empty: Baseline<SourceSnapshot<Snapshot>>;

  private readonly parts: PartsCodec;
  private readonly register: ListCodec;
  private readonly positions: PositionCodec;
  private readonly registerContext: number;

  constructor(
    readonly schema: Schema,
    eventContexts = 0,
  ) {
    this.parts = new PartsCodec(schema);
    let contexts = this.parts.endContext;
    const { names, rows, teams } = schema.units;
    this.register = new ListCodec(schema.units);
    this.positions = new PositionCodec(teams);
    this.registerContext = contexts;
    contexts += this.register.contexts + POSITION_CONTEXTS;
    const store = initialProbabilities(contexts + (MOTION_COLUMNS + names.length) * rows).fill(0, contexts);
    this.empty = {
      ...emptySnapshot<Snapshot>(schema, -1),
      ...this.memoryIn(store),
      eventProbabilities: initialProbabilities(eventContexts),
    };
  }

  /** `spare` is an earlier result that is no longer needed. Reusing it saves an allocation. */
  encode(
    base: Baseline<Snapshot>,
    source: SourceSnapshot<Snapshot>,
    spare?: CodecMemory,
  ): Delta<Snapshot> & { bytes: Uint8Array } {
    spare?.store.set(base.store);
    const memory = spare ?? this.memoryIn(base.store.slice());
    const coder = new RangeCoder(null, memory.store);
    const { result, positionBits } = this.code(coder, base, memory, source, source.tick);
    return { result, isValid: true, positionBits, bytes: coder.finish() };
  }

  /** Null if the bytes are malformed. */
  decode(base: Baseline<Snapshot>, tick: number, bytes: Uint8Array): Delta<Snapshot> | null {
    const memory = this.memoryIn(base.store.slice());
    return unlessMalformed(() =>
      this.code(new RangeCoder(bytes, memory.store), base, memory, this.empty, tick),
    );
  }

  /** A reader's coder ignores the values of `source`. */
  private code(
    coder: RangeCoder,
    base: Baseline<Snapshot>,
    { store, units, motion }: CodecMemory,
    source: SourceSnapshot<Snapshot>,
    tick: number,
  ): Delta<Snapshot> {
    const { register, registerContext } = this;
    const parts: Record<string, unknown> = {
      tick,
      units,
      motion,
      store,
      eventProbabilities: base.eventProbabilities,
    };
    this.parts.code(coder, base, source, parts);
    const result = parts as unknown as Baseline<Snapshot>;

    coder.firstContext = registerContext;
    if (register.codeAny(coder, units.cells, source.units.cells))
      register.code(coder, units.cells, source.units.cells);

    coder.firstContext = registerContext + register.contexts;
    const before = coder.position;
    this.positions.code(coder, tick - base.tick, source, result, register.isNew);
    const positionBits = coder.position - before;

    const sum = checksum(this.schema, result);
    return { result, isValid: coder.raw(16, sum) === sum, positionBits };
  }

  private memoryIn(store: Uint16Array): CodecMemory {
    const { names, rows } = this.schema.units;
    const first = store.length - names.length * rows;
    return {
      store,
      units: columnsOver(names, store.subarray(first)) as AnySnapshot['units'],
      motion: motionIn(store.buffer, 2 * (first - MOTION_COLUMNS * rows), rows),
    };
  }
}
