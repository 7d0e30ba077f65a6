import { mapValues, type TableDeclaration } from '../netcode/codec/columns.ts';
import {
  fieldsPart,
  listPart,
  registerPart,
  tablePart,
  type FieldsPart,
  type ListPart,
  type SentNames,
  type TablePart,
} from '../netcode/replication/schema.ts';
import type { Rows, SnapshotOf } from '../netcode/replication/snapshot.ts';
import {
  DERIVED_BUILDING_COLUMNS,
  type BUILDING_COLUMNS,
  type MATCH_COLUMNS,
  type UNIT_COLUMNS,
} from './columns.ts';
import type { ModeState, WorldDeclaration } from './world-state.ts';

export type SnapshotSchema = {
  match: FieldsPart<SentNames<typeof MATCH_COLUMNS>>;
  tallies: TablePart<'count'>;
  bySeat: TablePart<'recruits'>;
  buildings: ListPart<SentNames<typeof BUILDING_COLUMNS & typeof DERIVED_BUILDING_COLUMNS> | 'alive'>;
  /** The register. `x` and `z` are in steps of 3.9 mm. */
  units: ListPart<SentNames<typeof UNIT_COLUMNS> | 'alive' | 'x' | 'z'>;
};

/** The match at one tick, as replicas see it. */
export type Snapshot = SnapshotOf<SnapshotSchema>;

/** A snapshot as its own mode sees it, with that mode's replicated state. */
export type ModeSnapshot<State extends ModeState> = Snapshot & {
  match: Record<SentNames<State['match']> | keyof State['derived'], number>;
} & { [Name in keyof State['tables']]: Rows<SentNames<State['tables'][Name]['columns']>> };

/** The replicated columns of a World. The order here is their order on the wire. */
export function schemaOf({ match, tables }: WorldDeclaration, mode: ModeState): SnapshotSchema {
  const { units, buildings, tallies, bySeat } = tables;
  const unsent = [tables.plans, tables.ruins, tables.flow, tables.projectiles, tables.recruits].flatMap(
    (table: TableDeclaration) => tablePart(table).names,
  );
  if (unsent.length > 0) throw new Error(`${unsent.join()} is in a table that is never replicated.`);
  return {
    match: fieldsPart({ ...match, ...mode.derived }),
    tallies: tablePart(tallies),
    bySeat: tablePart(bySeat),
    ...Object.fromEntries(
      Object.entries(mapValues(mode.tables, tablePart)).filter(([, { names }]) => names.length > 0),
    ),
    buildings: listPart(
      { ...buildings, columns: { ...buildings.columns, ...DERIVED_BUILDING_COLUMNS } },
      'target',
    ),
    units: registerPart(units, 'target'),
  };
}

/** Ticks of play: the clock of waves and projectiles, which stops during a pause. */
export const playTick = ({ tick, match }: { tick: number; match: { pausedTicks: number } }): number =>
  tick - match.pausedTicks;
