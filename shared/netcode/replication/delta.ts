import { unlessMalformed } from '../codec/bit-stream.ts';
import { initialProbabilities, RangeCoder, SIGNED } from '../codec/range-coder.ts';
import { within } from './column-formats.ts';
import { ListCodec } from './list-delta.ts';
import { MOTION_COLUMNS, motionIn, POSITION_CONTEXTS, PositionCodec, type Motion } from './position-delta.ts';
import type { Part, Schema } from './schema.ts';
import {
  checksum,
  columnsOver,
  emptySnapshot,
  partIn,
  type AnySnapshot,
  type SourceSnapshot,
} from './snapshot.ts';
import { codeTolerances, TOLERANCE_CONTEXTS, uniformTolerance, type Tolerances } from './tolerance.ts';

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
  /** The loosest tolerance that this delta uses. */
  tolerance: number;
}

/** Each of this many numbers in an array has its own "has changed" context. Later numbers reuse those contexts. */
const DISTINCT_NUMBERS = 32;
const RUN_CONTEXTS = 1 + DISTINCT_NUMBERS + SIGNED;
const MAX_NUMBER = 0x3fffffff;
const EXACT = uniformTolerance(0);

/** Codes an array of numbers, each as its difference from `base`. Null if none differs. */
function codeNumbers(coder: RangeCoder, base: ArrayLike<number>, source: ArrayLike<number>): number[] | null {
  let changes = false;
  for (let index = 0; index < base.length; index++) changes ||= source[index] !== base[index];
  if (!coder.flag(0, changes)) return null;
  const numbers: number[] = [];
  for (let index = 0; index < base.length; index++) {
    const was = base[index];
    const hasChanged = coder.flag(1 + (index % DISTINCT_NUMBERS), source[index] !== was);
    numbers.push(
      hasChanged ? within(was + coder.signed(1 + DISTINCT_NUMBERS, source[index] - was), MAX_NUMBER) : was,
    );
  }
  return numbers;
}

/** Codes one part other than the register. It returns the baseline's own object if nothing in it changes. */
type PartCodec = (coder: RangeCoder, base: AnySnapshot, source: AnySnapshot) => object;

function partCodec(name: string, part: Part): { contexts: number; code: PartCodec } {
  switch (part.type) {
    case 'fields':
      return {
        contexts: RUN_CONTEXTS,
        code(coder, base, source) {
          const was = partIn(base, name, part);
          const numbers = codeNumbers(coder, Object.values(was), Object.values(partIn(source, name, part)));
          if (!numbers) return was;
          const fields = { ...was };
          part.names.forEach((field, index) => (fields[field] = numbers[index]));
          return fields;
        },
      };
    case 'table':
      return {
        contexts: RUN_CONTEXTS,
        code(coder, base, source) {
          const was = partIn(base, name, part);
          const numbers = codeNumbers(coder, was.cells, partIn(source, name, part).cells);
          return numbers ? columnsOver(part.names, new Uint32Array(numbers)) : was;
        },
      };
    case 'list': {
      if (part.rows === 0) return { contexts: 0, code: (_, base) => partIn(base, name, part) };
      const list = new ListCodec(part);
      return {
        contexts: list.contexts,
        code(coder, base, source) {
          const [was, { cells }] = [partIn(base, name, part), partIn(source, name, part)];
          if (!list.codeAny(coder, was.cells, cells)) return was;
          const changed = was.cells.slice();
          list.code(coder, changed, cells);
          return columnsOver(part.names, changed);
        },
      };
    }
  }
}

/**
 * Delta-codes a snapshot against a baseline: the tolerances, each part of the schema, the register, its positions,
 * and a checksum of the result. One method serves both directions, so writer and reader cannot disagree.
 */
export class DeltaCodec<Snapshot extends AnySnapshot> {
  /** A full snapshot is the delta from this. */
  readonly empty: Baseline<SourceSnapshot<Snapshot>>;

  private readonly parts: { name: string; firstContext: number; code: PartCodec }[] = [];
  private readonly register: ListCodec;
  private readonly positions: PositionCodec;
  private readonly registerContext: number;

  constructor(
    readonly schema: Schema,
    eventContexts = 0,
  ) {
    let contexts = TOLERANCE_CONTEXTS;
    for (const [name, part] of Object.entries(schema).filter(([name]) => name !== 'units')) {
      const codec = partCodec(name, part);
      this.parts.push({ name, firstContext: contexts, code: codec.code });
      contexts += codec.contexts;
    }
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
    tolerances: Tolerances,
    spare?: CodecMemory,
  ): Delta<Snapshot> & { bytes: Uint8Array } {
    spare?.store.set(base.store);
    const memory = spare ?? this.memoryIn(base.store.slice());
    const coder = new RangeCoder(null, memory.store);
    const { result, positionBits } = this.code(coder, base, memory, source, source.tick, tolerances);
    return { result, isValid: true, positionBits, tolerance: tolerances.far, bytes: coder.finish() };
  }

  /** Null if the bytes are malformed. */
  decode(base: Baseline<Snapshot>, tick: number, bytes: Uint8Array): Delta<Snapshot> | null {
    const memory = this.memoryIn(base.store.slice());
    return unlessMalformed(() =>
      this.code(new RangeCoder(bytes, memory.store), base, memory, this.empty, tick, EXACT),
    );
  }

  /** A reader's coder ignores the values of `source` and `wanted`. */
  private code(
    coder: RangeCoder,
    base: Baseline<Snapshot>,
    { store, units, motion }: CodecMemory,
    source: SourceSnapshot<Snapshot>,
    tick: number,
    wanted: Tolerances,
  ): Delta<Snapshot> {
    const { register, registerContext } = this;
    const tolerances = codeTolerances(coder, wanted);
    const parts: Record<string, unknown> = {
      tick,
      units,
      motion,
      store,
      eventProbabilities: base.eventProbabilities,
    };
    for (const { name, firstContext, code } of this.parts) {
      coder.firstContext = firstContext;
      parts[name] = code(coder, base, source);
    }
    const result = parts as unknown as Baseline<Snapshot>;

    coder.firstContext = registerContext;
    if (register.codeAny(coder, units.cells, source.units.cells))
      register.code(coder, units.cells, source.units.cells);

    coder.firstContext = registerContext + register.contexts;
    const before = coder.position;
    this.positions.code(coder, tick - base.tick, source, result, register.isNew, tolerances);
    const positionBits = coder.position - before;

    const sum = checksum(this.schema, result);
    return { result, isValid: coder.raw(16, sum) === sum, positionBits, tolerance: tolerances.far };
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
