import { BitReader, Malformed, type BitStream } from '../codec/bit-stream.ts';
import type { Codec } from '../codec/codec.ts';
import {
  createState,
  tableIn,
  type Cells,
  type Column,
  type StateDeclaration,
  type StateOf,
} from '../codec/columns.ts';

/** Bounds are checked only when reading, so that saving never fails. */
function check(stream: BitStream, isInBounds: boolean): void {
  if (!isInBounds && stream instanceof BitReader) throw new Malformed('a value is out of bounds');
}

/** Codes the cells that are not zero. */
function codeColumn(stream: BitStream, cells: Cells, { min, max }: Column): void {
  const floatBits =
    cells instanceof Float32Array ? new Uint32Array(cells.buffer, cells.byteOffset, cells.length) : null;
  const isSet = (row: number): boolean => (floatBits ?? cells)[row] !== 0;
  for (let row = 0; (row = stream.nextMarked(row, cells.length, isSet)) < cells.length; row++) {
    const value = floatBits
      ? stream.bits(floatBits[row], 32)
      : stream.golomb(cells[row], cells.BYTES_PER_ELEMENT * 3 - 2);
    (floatBits ?? cells)[row] = value;
    const number = floatBits ? cells[row] : value;
    check(stream, number >= min && number <= max);
  }
}

/**
 * A checkpoint is a whole state, written by walking its declaration. It comes from another player's machine, so a
 * reader rejects any value that is out of its column's bounds.
 */
export const checkpointCodec =
  <Of extends StateDeclaration>(declaration: Of): Codec<StateOf<Of>> =>
  (stream, state = createState(declaration)) => {
    const match: Record<string, number> = state.match;
    for (const [name, { max }] of Object.entries(declaration.match)) {
      match[name] = stream.bits(match[name], 32);
      check(stream, match[name] <= max);
    }
    for (const [table, { columns }] of Object.entries(declaration.tables)) {
      for (const [name, column] of Object.entries(columns))
        codeColumn(stream, tableIn(state, table)[name], column);
    }
    return state;
  };
