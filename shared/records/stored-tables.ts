// A file describes its own tables. A reader matches tables, columns, grouped rows and enumerated values by name, so a
// later release may add, drop or reorder them.

import * as v from 'valibot';
import type { Cells, Column, TableDeclaration } from '../netcode/codec/columns.ts';
import type { WordReader } from './container.ts';
import { quoted, RecordError } from './record-error.ts';

const NAME = v.pipe(v.string(), v.maxLength(64));
const NAMES = v.pipe(v.array(NAME), v.minLength(1), v.maxLength(256), v.readonly());

const STORED_COLUMN = v.object({
  name: NAME,
  isFloat: v.optional(v.literal(true)),
  names: v.optional(NAMES),
});
export const STORED_TABLE = v.object({
  name: NAME,
  rows: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1 << 20)),
  group: v.optional(NAMES),
  columns: v.pipe(v.array(STORED_COLUMN), v.minLength(1), v.maxLength(256)),
});
export const STORED_TABLES = v.pipe(v.array(STORED_TABLE), v.maxLength(64));

export type StoredColumn = v.InferOutput<typeof STORED_COLUMN>;
export type StoredTable = v.InferOutput<typeof STORED_TABLE>;

export const describeTable = (name: string, { rows, group, columns }: TableDeclaration): StoredTable => ({
  name,
  rows,
  group,
  columns: Object.entries(columns).map(([column, { type, names }]) => ({
    name: column,
    isFloat: type === 'f32' || undefined,
    names,
  })),
});

/** A name from a file may be `constructor`. */
export const lookUp = <Value>(record: Record<string, Value>, name: string): Value | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

/** For each stored row, its row in this release's table. It is -1 if its name has gone, and may be past the table's end. */
export function matchRows({ rows, group: from }: StoredTable, { group: to }: TableDeclaration): Int32Array {
  const places = from && to ? from.map((name) => to.indexOf(name)) : [0];
  const size = from && to ? to.length : 1;
  return new Int32Array(rows).map((_, row) => {
    const place = places[row % places.length];
    return place < 0 ? -1 : Math.floor(row / places.length) * size + place;
  });
}

export const tooManyRows = ({ name }: StoredTable): RecordError =>
  new RecordError('tooLarge', `It has more ${quoted(name)} than its mode can hold.`);

/** Returns a function from a stored value to this release's. That throws unless the column can hold it. */
export function matchValues(stored: StoredColumn, { min, max, names }: Column): (value: number) => number {
  const numbers = names && stored.names?.map((name) => names.indexOf(name));
  return (value) => {
    const matched = numbers ? numbers[value] : value;
    if (matched >= min && matched <= max) return matched;
    if (numbers && matched === -1)
      throw new RecordError('newer', `It has a ${quoted(stored.names?.[value])}, which is not known here.`);
    throw new RecordError('damaged', `A value of ${quoted(stored.name)} is out of bounds.`);
  };
}

/** A column's words: whole numbers as they are, and a float's bits. */
export const wordsOf = (cells: Cells): Cells =>
  cells instanceof Float32Array ? new Uint32Array(cells.buffer, cells.byteOffset, cells.length) : cells;

/** Reads a table that is stored column after column into `cells`, which are zero. */
export function readTable(
  reader: WordReader,
  stored: StoredTable,
  declared: TableDeclaration,
  cells: Record<string, Cells>,
): void {
  const rows = matchRows(stored, declared);
  for (const each of stored.columns) {
    const words = reader.take(stored.rows);
    const column = lookUp(declared.columns, each.name);
    if (!column) continue;
    const values = each.isFloat ? new Float32Array(words.buffer, words.byteOffset, words.length) : words;
    const [match, into] = [matchValues(each, column), cells[each.name]];
    for (let row = 0; row < rows.length; row++) {
      if (rows[row] >= declared.rows && words[row] !== 0) throw tooManyRows(stored);
      if (rows[row] >= 0 && rows[row] < declared.rows) into[rows[row]] = match(values[row]);
    }
  }
}

/** Gives the columns that a file lacks their defaults, and keeps empty slots zero whatever the enumerations' order. */
export function completeTable(
  stored: StoredTable | undefined,
  { columns, rows }: TableDeclaration,
  cells: Record<string, Cells>,
): void {
  const alive = lookUp(cells, 'alive');
  for (const [name, { defaultValue, names }] of Object.entries(columns)) {
    const isFilled = !!defaultValue && !stored?.columns.some((each) => each.name === name);
    if (isFilled) cells[name].fill(defaultValue);
    if (!alive || !(isFilled || names)) continue;
    for (let slot = 0; slot < rows; slot++) if (alive[slot] === 0) cells[name][slot] = 0;
  }
}
