import type { MatchSetup } from '../../modes/mode.ts';
import { setupOf } from '../../modes/registry.ts';
import type { Terrain } from '../../terrain/mesh.ts';
import { splitFile, unpackInfo, unpackWords, type PackedBlock } from '../container.ts';
import { MATCH_INFO, readMatch } from '../match-info.ts';
import { RecordError } from '../record-error.ts';
import { BLOCK_INFO, type BlockInfo, type Mark } from './block-info.ts';
import { DecodedBlock } from './block.ts';

/** The infos of this many blocks are unpacked at once. */
const BATCH = 64;

/** The ticks of play for which one block is shown. */
export interface Span {
  from: number;
  until: number;
  info: BlockInfo;
  packed: PackedBlock;
}

/** An opened replay. A block's frames are unpacked only when they are needed, by `decodeSpan`. */
export interface Replay {
  setup: MatchSetup;
  terrain: Terrain;
  /** In order, and at least one. There is a gap between two where the recorder was away. */
  spans: Span[];
  marks: Mark[];
  isCut: boolean;
}

export const decodeSpan = async ({ setup }: Replay, { info, packed }: Span): Promise<DecodedBlock> =>
  new DecodedBlock(setup.schema, info, await unpackWords(packed));

/** Where the match was taken back, as by a change of master, a block replaces whatever was recorded after its start. */
function addSpan(spans: Span[], packed: PackedBlock, info: BlockInfo): void {
  const [from, until] = [info.ticks[0], info.ticks[info.ticks.length - 1]];
  while (spans.length > 0 && spans[spans.length - 1].from > from) spans.pop();
  const last = spans.at(-1);
  if (last) last.until = Math.min(last.until, from);
  spans.push({ from, until, info, packed });
}

/** Throws a RecordError unless there is something to play. */
export async function readReplay(file: Uint8Array): Promise<Replay> {
  const { blocks, isCut } = splitFile(file, 'replay');
  if (blocks.length < 2) throw new RecordError('cutShort');
  const { settings, terrain } = readMatch(await unpackInfo(blocks[0], MATCH_INFO));
  const spans: Span[] = [];
  for (let first = 1; first < blocks.length; first += BATCH) {
    const batch = blocks.slice(first, first + BATCH);
    const infos = await Promise.all(batch.map((block) => unpackInfo(block, BLOCK_INFO)));
    infos.forEach((info, index) => addSpan(spans, batch[index], info));
  }
  const marks = spans.flatMap(({ info, from, until }) =>
    info.marks.filter(({ tick }) => tick >= from && tick <= until),
  );
  const replay = { setup: setupOf(settings), terrain, spans, marks, isCut };
  await decodeSpan(replay, spans[0]);
  return replay;
}
