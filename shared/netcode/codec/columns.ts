/**
 * The World is declared as tables of bounded numbers. The same declaration allocates it, writes it to
 * a checkpoint and checks one that is read, so state that is added later is covered by all three.
 */
export type Cells = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array;

export interface Column<Array extends Cells = Cells> {
  create: (slots: number) => Array;
  min: number;
  max: number;
}

export type Table<Columns extends Record<string, Column>> = {
  [Name in keyof Columns]: ReturnType<Columns[Name]['create']>;
};

export const u8 = (max: number): Column<Uint8Array> => ({ create: (n) => new Uint8Array(n), min: 0, max });
export const u16 = (max = 0xffff): Column<Uint16Array> => ({
  create: (n) => new Uint16Array(n),
  min: 0,
  max,
});
/** Bounded far below 2^31, so that counting on from any checkpoint never outgrows the wire's numbers. */
export const u32 = (max = 1 << 29): Column<Uint32Array> => ({
  create: (n) => new Uint32Array(n),
  min: 0,
  max,
});
export const f32 = (min: number, max: number): Column<Float32Array> => ({
  create: (n) => new Float32Array(n),
  min,
  max,
});

export function createTable<Columns extends Record<string, Column>>(
  columns: Columns,
  slots: number,
): Table<Columns> {
  const entries = Object.entries(columns).map(([name, column]) => [name, column.create(slots)]);
  return Object.fromEntries(entries) as Table<Columns>;
}

/** Zeroes a slot, but for its generation. What is dead then leaves no trace in a checkpoint. */
export function clearSlot(table: Record<string, Cells>, slot: number): void {
  for (const name in table) if (name !== 'generation') table[name][slot] = 0;
}

/** Removes a row from a run of rows that ends before `end`, and closes the gap. */
export function removeRow(table: Record<string, Cells>, row: number, end: number): void {
  for (const name in table) table[name].copyWithin(row, row + 1, end)[end - 1] = 0;
}
