// A MigrationState that outlives a release. The checkpoint carries its own layout and is read by column name, and the
// log is plain JSON. So columns and commands may be added, moved or dropped; what a release lacks is left out.

import * as v from 'valibot';
import { decode, encode } from '../netcode/codec/codec.ts';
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
  /** Absent for the first. */
  edition?: number;
}

/** Raise it when a change of rules makes a log lead to another World, and teach `resumeWorld` the edition before. */
const RULES_EDITION = 2;

const LOG_ENTRY = logEntry(INPUT);
/** Enough for any table that a later release has dropped. */
const MAX_ROWS = MAX_REGISTER_SLOTS * QUEUED_ORDERS;

/** Columns that have moved to a new table, and the table that each was in. */
const MOVED_FROM: Record<string, string> = { 'bySeat.pauses': 'bands' };

/** A command's slots are stored as a bit mask in 32-bit words, since thousands of them in JSON would fill the storage. */
function storeEntry({ tick, input }: LogEntry<Input>): unknown {
  if (!('units' in input.command)) return { tick, input };
  const { units, ...command } = input.command;
  const unitMask = Array<number>((Math.max(0, ...units) >> 5) + 1).fill(0);
  for (const slot of units) unitMask[slot >> 5] |= 1 << (slot & 31);
  return { tick, input: { ...input, command }, unitMask };
}

/** Empty if this release cannot encode it. */
function restoreEntry(stored: unknown): LogEntry<Input>[] {
  try {
    const { tick, input, unitMask } = stored as LogEntry<Input> & { unitMask?: number[] };
    const units =
      unitMask &&
      [...Array(32 * unitMask.length).keys()].filter((slot) => unitMask[slot >> 5] & (1 << (slot & 31)));
    const command = units ? { ...input.command, units } : input.command;
    const entry = decode(LOG_ENTRY, encode(LOG_ENTRY, { tick, input: { ...input, command } }));
    return entry ? [entry] : [];
  } catch {
    return [];
  }
}

export const storeState = (
  { match, tables }: StateDeclaration,
  state: MigrationState<Input>,
): StoredState => ({
  edition: RULES_EDITION,
  ...state,
  log: state.log.map(storeEntry),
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
      cells.set(
        (tableIn(old, table) ?? tableIn(old, MOVED_FROM[`${table}.${name}`]))?.[name]?.subarray(
          0,
          cells.length,
        ) ?? [],
      );
  }
  return encode(checkpointCodec(declaration), state);
}

/** Null if the checkpoint is damaged. */
export function restoreState(
  declaration: StateDeclaration,
  stored: StoredState,
): MigrationState<Input> | null {
  const checkpoint =
    stored.checkpoint.length > 0 ? convertCheckpoint(declaration, stored) : stored.checkpoint;
  return (
    checkpoint && {
      tick: stored.tick,
      checkpoint,
      log: stored.log.flatMap(restoreEntry),
      edition: stored.edition ?? 1,
    }
  );
}
