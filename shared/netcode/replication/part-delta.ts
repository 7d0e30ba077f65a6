import { SIGNED, type RangeCoder } from '../codec/range-coder.ts';
import { within } from './column-formats.ts';
import { ListCodec } from './list-delta.ts';
import type { Part, Schema } from './schema.ts';
import { columnsOver, partIn, type AnySnapshot } from './snapshot.ts';

/** Each of this many numbers in an array has its own "has changed" context. Later numbers reuse those contexts. */
const DISTINCT_NUMBERS = 32;
const RUN_CONTEXTS = 1 + DISTINCT_NUMBERS + SIGNED;
const MAX_NUMBER = 0x3fffffff;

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

/** Delta-codes every part of a schema but the register. */
export class PartsCodec {
  /** The first context after its own. */
  readonly endContext: number;
  private readonly parts: { name: string; firstContext: number; code: PartCodec }[] = [];

  constructor(schema: Schema) {
    let contexts = 0;
    for (const [name, part] of Object.entries(schema).filter(([name]) => name !== 'units')) {
      const codec = partCodec(name, part);
      this.parts.push({ name, firstContext: contexts, code: codec.code });
      contexts += codec.contexts;
    }
    this.endContext = contexts;
  }

  /** Puts each decoded part in `out`, by its name. */
  code(coder: RangeCoder, base: AnySnapshot, source: AnySnapshot, out: Record<string, unknown>): void {
    for (const { name, firstContext, code } of this.parts) {
      coder.firstContext = firstContext;
      out[name] = code(coder, base, source);
    }
  }
}
