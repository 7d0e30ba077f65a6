// State is declared as tables of bounded numbers. One declaration allocates it, writes and checks its checkpoints
// (migration/checkpoint.ts), and gives the schema of its snapshots (replication/schema.ts).

const ARRAYS = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f32: Float32Array };

export type CellType = keyof typeof ARRAYS;
export type Cells<Type extends CellType = CellType> = {
  u8: Uint8Array;
  u16: Uint16Array;
  u32: Uint32Array;
  f32: Float32Array;
}[Type];

export interface Column<Type extends CellType = CellType> {
  type: Type;
  min: number;
  max: number;
  /** For an enumeration: the name of each value. Stored files hold these, so that the numbers may change. */
  names?: readonly string[];
  /** What a row in use gets from a stored file that predates the column. By default, zero. */
  defaultValue?: number;
}
export type Columns = Record<string, Column>;

export const u8 = (max: number): Column<'u8'> => ({ type: 'u8', min: 0, max });
export const u16 = (max = 0xffff): Column<'u16'> => ({ type: 'u16', min: 0, max });
/**
 * The default maximum is far below 2^31, so a counter restored from any checkpoint cannot overflow the wire's integers.
 */
export const u32 = (max = 1 << 29): Column<'u32'> => ({ type: 'u32', min: 0, max });
export const f32 = (min: number, max: number): Column<'f32'> => ({ type: 'f32', min, max });
export const enumeration = (names: readonly string[]): Column<'u8'> => ({ ...u8(names.length - 1), names });

export type Table<Of extends Columns> = { [Name in keyof Of]: Cells<Of[Name]['type']> };

export interface TableDeclaration<Of extends Columns = Columns> {
  columns: Of;
  rows: number;
  /** If the rows come in groups of one size: the name of each row of a group. */
  group?: readonly string[];
}

/** `match` holds scalar integers, which belong to no table. */
export interface StateDeclaration {
  match: Columns;
  tables: Record<string, TableDeclaration>;
}

export type StateOf<Of extends StateDeclaration> = { readonly match: Record<keyof Of['match'], number> } & {
  readonly [Name in keyof Of['tables']]: Table<Of['tables'][Name]['columns']>;
};

export function mapValues<From, To>(
  record: Record<string, From>,
  map: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

/** Allocates a state with every value zero. */
export function createState<Of extends StateDeclaration>({ match, tables }: Of): StateOf<Of> {
  return {
    match: mapValues(match, () => 0),
    ...mapValues(tables, ({ columns, rows }) => mapValues(columns, ({ type }) => new ARRAYS[type](rows))),
  } as StateOf<Of>;
}

/** One table of a state, for code that walks a declaration. */
export const tableIn = (state: object, name: string): Record<string, Cells> =>
  (state as Record<string, Record<string, Cells>>)[name];

/** Zeroes a slot, except for its generation, so that an empty slot takes no space in a checkpoint. */
export function clearSlot(table: Record<string, Cells>, slot: number): void {
  for (const name in table) if (name !== 'generation') table[name][slot] = 0;
}

/** Removes `row`, and shifts the rows after it, up to `end`, down by one. */
export function removeRow(table: Record<string, Cells>, row: number, end: number): void {
  for (const name in table) table[name].copyWithin(row, row + 1, end)[end - 1] = 0;
}
