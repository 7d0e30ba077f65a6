import * as v from 'valibot';
import { join } from '../netcode/transport/split.ts';
import { fileHeader, packBlock, splitFile, unpackInfo, unpackWords } from './container.ts';

export const unpackFile = (file, type) =>
  Promise.all(
    splitFile(file, type).blocks.map(async (block) => ({
      info: await unpackInfo(block, v.any()),
      words: (await unpackWords(block)).take(block.data.unpackedBytes / 4),
    })),
  );

/** A file with the right checksums, whose blocks `change` has altered. */
export async function forge(file, type, change) {
  const blocks = await unpackFile(file, type);
  change(...blocks);
  return join([fileHeader(type), ...(await Promise.all(blocks.map(packBlock)))]);
}

/** The words of one column of a save's block. */
export function columnIn({ info, words }, table, column) {
  let at = 0;
  for (const { name, rows, columns } of info.tables)
    for (const each of columns) {
      if (name === table && each.name === column) return words.subarray(at, at + rows);
      at += rows;
    }
  throw new Error(`There is no ${table}.${column}.`);
}
