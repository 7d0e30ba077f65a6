import * as v from 'valibot';
import type { MatchSetup } from '../modes/mode.ts';
import { setupOf } from '../modes/registry.ts';
import {
  createState,
  mapValues,
  tableIn,
  type Cells,
  type StateDeclaration,
  type TableDeclaration,
} from '../netcode/codec/columns.ts';
import { join } from '../netcode/transport/split.ts';
import { LINEUP, MATCH_ID, SEAT, type Lineup } from '../protocol/lineup.ts';
import { seatsOfLineup } from '../protocol/room-seats.ts';
import type { MatchSettings } from '../rules/settings.ts';
import type { WorldState } from '../state/world-state.ts';
import type { Terrain } from '../terrain/mesh.ts';
import {
  fileHeader,
  joinWords,
  packBlock,
  splitFile,
  unpackInfo,
  unpackWords,
  type Block,
} from './container.ts';
import { describeMatch, MATCH_INFO, readMatch } from './match-info.ts';
import { RecordError } from './record-error.ts';
import { completeTable, describeTable, lookUp, readTable, STORED_TABLES, wordsOf } from './stored-tables.ts';

const SAVE_INFO = v.object({
  ...MATCH_INFO.entries,
  ...LINEUP.entries,
  savedBy: v.nullable(SEAT),
  matchId: MATCH_ID,
  tables: STORED_TABLES,
});

/** `savedBy` is the seat of the player who saved it, and null for a spectator or the server. */
export type Origin = Lineup & { savedBy: number | null; matchId: string };

export interface Save extends Origin {
  settings: MatchSettings;
  state: WorldState;
}

/** In a file, the match's own numbers are a table of one row. */
const tablesOf = ({ match, tables }: StateDeclaration): Record<string, TableDeclaration> => ({
  match: { columns: match, rows: 1 },
  ...tables,
});

/** Copies a World. This is quick, and the slow `writeSave` can then be left to another thread. */
export function captureSave(world: WorldState & MatchSetup, terrain: Terrain, origin: Origin): Block {
  const tables = Object.entries(tablesOf(world.declaration)).map(([name, table]) =>
    describeTable(name, table),
  );
  const match = mapValues<number, Cells>(world.match, (value) => Uint32Array.of(value));
  const cellsOf = (table: string): Record<string, Cells> =>
    table === 'match' ? match : tableIn(world, table);
  const { players, bots, savedBy, matchId } = origin;
  return {
    info: {
      ...describeMatch(world.settings, terrain),
      players,
      bots,
      savedBy,
      matchId,
      tables,
    } satisfies v.InferOutput<typeof SAVE_INFO>,
    words: joinWords(
      tables.flatMap(({ name, columns }) => columns.map((column) => wordsOf(cellsOf(name)[column.name]))),
    ),
  };
}

export const writeSave = async (captured: Block): Promise<Uint8Array> =>
  join([fileHeader('save'), await packBlock(captured)]);

/** Throws a RecordError unless the file is whole, and every value is within its column's bounds. */
export async function readSave(file: Uint8Array): Promise<Save> {
  const { blocks, isCut } = splitFile(file, 'save');
  if (blocks.length === 0) throw new RecordError('cutShort');
  if (isCut) throw new RecordError('damaged', 'Something has been added to its end.');
  const info = await unpackInfo(blocks[0], SAVE_INFO);
  const { settings } = readMatch(info);
  const { declaration, seats } = setupOf(settings);
  const [reader, tables] = [await unpackWords(blocks[0]), tablesOf(declaration)];
  const state = createState(declaration);
  const match = mapValues<number, Cells>(state.match, () => new Uint32Array(1));
  const cellsOf = (table: string): Record<string, Cells> =>
    table === 'match' ? match : tableIn(state, table);
  for (const stored of info.tables) {
    const declared = lookUp(tables, stored.name);
    if (declared) readTable(reader, stored, declared, cellsOf(stored.name));
    else reader.take(stored.rows * stored.columns.length);
  }
  for (const [name, declared] of Object.entries(tables))
    completeTable(
      info.tables.find((stored) => stored.name === name),
      declared,
      cellsOf(name),
    );
  Object.assign(
    state.match,
    mapValues(match, ([value]) => value),
  );

  const { players, bots, savedBy, matchId } = info;
  const isSeated = [...seatsOfLineup(info), savedBy ?? 0].every((seat) => seat < seats);
  if (!isSeated || state.match.pausedTicks > state.match.tick) throw new RecordError('damaged');
  return { settings, state, players, bots, savedBy, matchId };
}
