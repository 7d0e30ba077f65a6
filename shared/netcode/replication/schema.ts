import { u8, type Column, type Columns, type TableDeclaration } from '../codec/columns.ts';
import { NO_SEAT } from '../seats.ts';
import { choice, upTo, type ColumnFormat } from './column-formats.ts';

// What a snapshot holds. Mark a column with `sent` or `sentOnce`, and it is captured, delta-coded and checksummed.

interface Sent {
  sent: 'once' | 'onChange';
  format: ColumnFormat;
  /** False if a list's 16-bit cell could not hold its values. A format of the caller's own answers for that itself. */
  fitsList: boolean;
}

type Whole = Column<'u8' | 'u16' | 'u32'>;

const mark = <Of extends Whole>(column: Of, when: Sent['sent'], format?: ColumnFormat): Of & Sent => ({
  ...column,
  sent: when,
  format: format ?? upTo(column.max),
  fitsList: !!format || column.max <= 0xffff,
});

/** Replicated whenever it differs from the baseline. Only a list uses `format`. */
export const sent = <Of extends Whole>(column: Of, format?: ColumnFormat): Of & Sent =>
  mark(column, 'onChange', format);

/** Replicated only when a list's slot gets a new occupant, so it must not change during that occupant's life. */
export const sentOnce = <Of extends Whole>(column: Of, format?: ColumnFormat): Of & Sent =>
  mark(column, 'once', format);

export type SentNames<Of> = { [Name in keyof Of]: Of[Name] extends Sent ? Name : never }[keyof Of] & string;

type OccupantColumns = { alive: Column<'u8'> } & Record<'team' | 'seat' | 'generation', Column<'u8'> & Sent>;

/** The columns that every list begins with. */
export const occupantColumns = (teams: number): OccupantColumns => ({
  alive: u8(1),
  /** Each team is coded with probabilities of its own. */
  team: sentOnce(u8(teams - 1), choice(teams)),
  seat: sentOnce(u8(NO_SEAT), choice(NO_SEAT + 1)),
  /** Incremented for each new occupant, so that a stale reference cannot match a later one. */
  generation: sentOnce(u8(0xff)),
});

/** Named scalar integers. */
export interface FieldsPart<Name extends string = string> {
  type: 'fields';
  names: Name[];
  columns: Columns;
}

/** A small table with a fixed set of rows. */
export interface TablePart<Name extends string = string> extends TableDeclaration {
  type: 'table';
  names: Name[];
}

/**
 * A table of slots that are filled and emptied. `names` is `alive`, then the columns sent once, then those that change.
 */
export interface ListPart<Name extends string = string> extends TableDeclaration {
  type: 'list';
  names: Name[];
  teams: number;
  once: ColumnFormat[];
  onChange: ColumnFormat[];
  /** A column that is not zero in the slots that are the likeliest to change. */
  busyColumn: string;
}

/** Each has the declaration that it was made from, of which `names` lists what is replicated. */
export type Part = FieldsPart | TablePart | ListPart;

/** `units` is the register: the one list that has positions. */
export type Schema = Record<string, Part> & { units: ListPart };

function sentColumns(columns: Columns, when?: Sent['sent']): [string, Sent][] {
  const entries = Object.entries(columns) as [string, Column & Partial<Sent>][];
  return entries.filter(
    (entry): entry is [string, Column & Sent] => !!entry[1].sent && (!when || entry[1].sent === when),
  );
}

const namesOf = <Name>(entries: [string, Sent][]): Name[] => entries.map(([name]) => name as Name);

export const fieldsPart = <Of extends Columns>(columns: Of): FieldsPart<SentNames<Of>> => ({
  type: 'fields',
  names: namesOf(sentColumns(columns)),
  columns,
});

export const tablePart = <Of extends Columns>(table: TableDeclaration<Of>): TablePart<SentNames<Of>> => ({
  ...table,
  type: 'table',
  names: namesOf(sentColumns(table.columns)),
});

export function listPart<Of extends Columns & OccupantColumns>(
  { columns, rows }: TableDeclaration<Of>,
  busyColumn: SentNames<Of>,
): ListPart<SentNames<Of> | 'alive'> {
  const [once, onChange] = [sentColumns(columns, 'once'), sentColumns(columns, 'onChange')];
  if (once[0][0] !== 'team') throw new Error('A list must begin with occupantColumns.');
  const wide = [...once, ...onChange].find(([, { fitsList }]) => !fitsList);
  if (wide) throw new RangeError(`The column ${wide[0]} is too wide for a list, whose cells have 16 bits.`);
  return {
    type: 'list',
    names: ['alive', ...namesOf<SentNames<Of>>([...once, ...onChange])],
    columns,
    rows,
    teams: columns.team.max + 1,
    once: once.map(([, { format }]) => format),
    onChange: onChange.map(([, { format }]) => format),
    busyColumn,
  };
}

/** A list that also has `x` and `z`, in 16-bit steps. They have a codec of their own: position-delta.ts. */
export function registerPart<Of extends Columns & OccupantColumns>(
  table: TableDeclaration<Of>,
  busyColumn: SentNames<Of>,
): ListPart<SentNames<Of> | 'alive' | 'x' | 'z'> {
  const list = listPart(table, busyColumn);
  return { ...list, names: [...list.names, 'x', 'z'] };
}
