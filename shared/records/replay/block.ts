// One block of a replay: some seconds of snapshots, with their launches. It needs no other block.

import {
  createState,
  mapValues,
  tableIn,
  u16,
  u32,
  u8,
  type Cells,
  type TableDeclaration,
} from '../../netcode/codec/columns.ts';
import { emptySnapshot } from '../../netcode/replication/snapshot.ts';
import { MAP_METRES } from '../../rules/scale.ts';
import { PROJECTILE_COLUMNS } from '../../state/columns.ts';
import type { Snapshot, SnapshotSchema } from '../../state/snapshot.ts';
import { AIM_STEPS, ORIGIN_STEPS, type Launch } from '../../terrain/launch.ts';
import { joinWords, type Block, type WordReader } from '../container.ts';
import {
  completeTable,
  describeTable,
  lookUp,
  matchRows,
  matchValues,
  readTable,
  tooManyRows,
  type StoredTable,
} from '../stored-tables.ts';
import type { BlockInfo } from './block-info.ts';
import {
  positionAt,
  readTracks,
  valueAt,
  writePaths,
  writeTracks,
  type Precision,
  type Tracks,
} from './tracks.ts';

const LAUNCH_COLUMNS = {
  tick: u32(),
  kind: PROJECTILE_COLUMNS.kind,
  team: PROJECTILE_COLUMNS.team,
  thrower: u16(),
  x: u16(MAP_METRES * ORIGIN_STEPS),
  z: u16(MAP_METRES * ORIGIN_STEPS),
  lift: u8(0xff),
  aimX: u16(MAP_METRES * AIM_STEPS),
  aimZ: u16(MAP_METRES * AIM_STEPS),
  aimLift: u8(0xff),
} satisfies Record<keyof Launch, unknown>;
const LAUNCH_NAMES = Object.keys(LAUNCH_COLUMNS) as (keyof Launch)[];

/** A snapshot's parts as tables. `match` has one row, and the register's positions are left to its paths. */
const tablesOf = (schema: SnapshotSchema): Record<string, TableDeclaration> =>
  mapValues<SnapshotSchema[keyof SnapshotSchema], TableDeclaration>(schema, (part, table) => {
    const names = part.names.filter((name) => table !== 'units' || (name !== 'x' && name !== 'z'));
    const max = part.type === 'list' ? 0xffff : Infinity;
    const columns = names.map(
      (name) => [name, { ...part.columns[name], max: Math.min(part.columns[name].max, max) }] as const,
    );
    return { rows: 1, ...part, columns: Object.fromEntries(columns) };
  });

export type BlockContent = Pick<BlockInfo, 'ticks' | 'players' | 'bots' | 'messages' | 'marks'> & {
  snapshots: Snapshot[];
  launches: Launch[];
};

export function encodeBlock(
  schema: SnapshotSchema,
  { snapshots, launches, ...rest }: BlockContent,
  precision: Precision,
): Block {
  const tables = Object.entries(tablesOf(schema)).map(([name, table]) => describeTable(name, table));
  const framesOf = (table: string, column: string): ArrayLike<number>[] =>
    snapshots.map((snapshot) => {
      const cells: Cells | number = tableIn(snapshot, table)[column];
      return typeof cells === 'number' ? [cells] : cells;
    });
  const tracks = tables.flatMap(({ name, columns }) => {
    const alive = columns[0]?.name === 'alive' ? framesOf(name, 'alive') : undefined;
    return columns.flatMap((column, index) =>
      writeTracks(framesOf(name, column.name), index > 0 ? alive : undefined),
    );
  });
  const paths = writePaths(
    snapshots.map(({ units }) => units),
    rest.ticks,
    precision,
  );
  const info: BlockInfo = {
    ...rest,
    tables,
    pathStep: precision.step,
    launches: describeTable('launches', { columns: LAUNCH_COLUMNS, rows: launches.length }),
  };
  return {
    info,
    words: joinWords([
      ...tracks,
      ...paths,
      ...LAUNCH_NAMES.map((name) => launches.map((launch) => launch[name])),
    ]),
  };
}

interface TableTracks {
  stored: StoredTable;
  rows: Int32Array;
  columns: [name: string, tracks: Tracks][];
}

/** A block whose every value has been checked. It builds the snapshot of any of its frames. */
export class DecodedBlock {
  /** In order of tick. */
  readonly launches: Launch[];
  private readonly declared: Record<string, TableDeclaration>;
  private readonly tables = new Map<string, TableTracks>();
  private readonly paths: Tracks;

  /** Throws a RecordError if the words are not valid. */
  constructor(
    private readonly schema: SnapshotSchema,
    readonly info: BlockInfo,
    reader: WordReader,
  ) {
    this.declared = tablesOf(schema);
    for (const stored of info.tables) this.readTable(reader, stored);
    const check = matchValues({ name: 'position' }, u16());
    const rows = this.tables.get('units')?.stored.rows ?? 0;
    this.paths = readTracks(reader, { rows, frameCount: info.ticks.length, width: 2 }, (value) =>
      check(value * info.pathStep),
    );

    const table = { columns: LAUNCH_COLUMNS, rows: info.launches.rows };
    const { launches } = createState({ match: {}, tables: { launches: table } });
    readTable(reader, info.launches, table, launches);
    this.launches = Array.from(
      launches.tick,
      (_, row) => mapValues<Cells, number>(launches, (cells) => cells[row]) as unknown as Launch,
    ).sort((a, b) => a.tick - b.tick);
  }

  snapshot(frame: number): Snapshot {
    const snapshot = emptySnapshot<Snapshot>(this.schema, 0);
    const match = mapValues<number, Cells>(snapshot.match, () => new Uint32Array(1));
    for (const [name, declared] of Object.entries(this.declared)) {
      const [table, cells] = [this.tables.get(name), name === 'match' ? match : tableIn(snapshot, name)];
      if (table) fillTable(table, cells, frame);
      completeTable(table?.stored, declared, cells);
    }
    Object.assign(
      snapshot.match,
      mapValues(match, ([value]) => value),
    );
    const { alive, x, z } = snapshot.units;
    for (let slot = 0; slot < this.paths.ends.length; slot++) {
      if (!alive[slot]) continue;
      x[slot] = positionAt(this.paths, 0, slot, frame, this.info.ticks);
      z[slot] = positionAt(this.paths, 1, slot, frame, this.info.ticks);
    }
    snapshot.tick = this.info.ticks[frame] + snapshot.match.pausedTicks;
    return snapshot;
  }

  private readTable(reader: WordReader, stored: StoredTable): void {
    const declared = lookUp(this.declared, stored.name);
    const size = { rows: stored.rows, frameCount: this.info.ticks.length, width: 1 };
    const columns = stored.columns.flatMap((each): TableTracks['columns'] => {
      const column = declared && lookUp(declared.columns, each.name);
      const tracks = readTracks(reader, size, column ? matchValues(each, column) : () => 0);
      return column ? [[each.name, tracks]] : [];
    });
    if (!declared) return;
    const rows = matchRows(stored, declared);
    if (rows.some((row) => row >= declared.rows)) throw tooManyRows(stored);
    this.tables.set(stored.name, { stored, rows, columns });
  }
}

/** A list's `alive` comes first, and the other cells of an empty slot stay zero. */
function fillTable({ rows, columns }: TableTracks, cells: Record<string, Cells>, frame: number): void {
  for (const [name, tracks] of columns) {
    const [into, alive] = [cells[name], name === 'alive' ? undefined : lookUp(cells, 'alive')];
    for (let row = 0; row < rows.length; row++)
      if (rows[row] >= 0 && alive?.[rows[row]] !== 0) into[rows[row]] = valueAt(tracks, row, frame);
  }
}
