// A MigrationState that outlives a release. The checkpoint carries its own layout and is read by column name, and the
// log is plain JSON, so columns and commands may be added, moved or dropped.

import * as v from 'valibot';
import { decode, encode, list } from '../netcode/codec/codec.ts';
import {
  createState,
  mapValues,
  tableIn,
  type CellType,
  type Column,
  type StateDeclaration,
} from '../netcode/codec/columns.ts';
import { checkpointCodec } from '../netcode/migration/checkpoint.ts';
import type { MigrationState } from '../netcode/migration/migration-state.ts';
import { logEntry, type LogEntry } from '../netcode/replication/messages.ts';
import { INPUT, type Input } from '../protocol/commands.ts';
import { QUEUED_ORDERS } from '../rules/economy.ts';
import { MAX_REGISTER_SLOTS } from '../rules/scale.ts';

const CELL_TYPE = v.picklist(['u8', 'u16', 'u32', 'f32']);

/** The order and types in which a checkpoint was written. */
export const LAYOUT = v.object({
  match: v.array(v.string()),
  tables: v.record(v.string(), v.record(v.string(), CELL_TYPE)),
});
export type CheckpointLayout = v.InferOutput<typeof LAYOUT>;

export interface StoredState {
  tick: number;
  layout: CheckpointLayout;
  checkpoint: Uint8Array;
  log: unknown[];
}

const LOG = list(logEntry(INPUT), Infinity);
/** Enough for any table that a later release has dropped. */
const MAX_ROWS = MAX_REGISTER_SLOTS * QUEUED_ORDERS;

export const storeState = (
  { match, tables }: StateDeclaration,
  state: MigrationState<Input>,
): StoredState => ({
  ...state,
  layout: {
    match: Object.keys(match),
    tables: mapValues(tables, ({ columns }) => mapValues(columns, ({ type }) => type)),
  },
});

/** A column that the checkpoint lacks is zero. Bounds are checked later, by the master that loads it. */
function convertCheckpoint(
  declaration: StateDeclaration,
  { layout, checkpoint }: StoredState,
): Uint8Array | null {
  const unbounded = (type: CellType): Column => ({ type, min: -Infinity, max: Infinity });
  const written: StateDeclaration = {
    match: Object.fromEntries(layout.match.map((name) => [name, unbounded('u32')])),
    tables: mapValues(layout.tables, (types, name) => ({
      columns: mapValues(types, unbounded),
      rows: declaration.tables[name]?.rows ?? MAX_ROWS,
    })),
  };
  const old = decode(checkpointCodec(written), checkpoint);
  if (!old) return null;
  const state = createState(declaration);
  for (const name in state.match) state.match[name] = old.match[name] ?? 0;
  for (const table in declaration.tables) {
    for (const [name, cells] of Object.entries(tableIn(state, table)))
      cells.set(tableIn(old, table)?.[name] ?? []);
  }
  return encode(checkpointCodec(declaration), state);
}

/** Null if it is damaged, or has a command that this release does not. */
export function restoreState(
  declaration: StateDeclaration,
  stored: StoredState,
): MigrationState<Input> | null {
  const checkpoint =
    stored.checkpoint.length > 0 ? convertCheckpoint(declaration, stored) : stored.checkpoint;
  try {
    const log = decode(LOG, encode(LOG, stored.log as LogEntry<Input>[]));
    return checkpoint && log && { tick: stored.tick, checkpoint, log };
  } catch {
    return null;
  }
}
