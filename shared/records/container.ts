// The file that saves and replays share: a header, and then blocks. docs/formats.md describes every byte.

import * as v from 'valibot';
import { FNV_OFFSET, fnvMix } from '../netcode/fnv.ts';
import { join } from '../netcode/transport/split.ts';
import { deflate, inflate } from './compression.ts';
import { RecordError } from './record-error.ts';

declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export type RecordType = 'save' | 'replay';

const MEGABYTE = 1_000_000;
const TYPES = {
  save: { magic: '\x89GLENSAV', version: 1, maxBytes: 16 * MEGABYTE, maxBlocks: 1 },
  replay: { magic: '\x89GLENREP', version: 1, maxBytes: 256 * MEGABYTE, maxBlocks: 8192 },
};
export const REPLAY_LIMITS: Record<'maxBytes' | 'maxBlocks', number> = TYPES.replay;
/** Unpacked: for one block's info, for the infos of a whole file, and for one block's data. */
const [MAX_INFO_BYTES, MAX_ALL_INFO_BYTES, MAX_DATA_BYTES] = [MEGABYTE, 64 * MEGABYTE, 32 * MEGABYTE];

const MAGIC_BYTES = 8;
export const FILE_HEADER_BYTES = 16;
const BLOCK_HEADER_BYTES = 24;

/** A block's `info` is JSON, and says what its `words` are. */
export interface Block {
  info: unknown;
  words: Uint32Array;
}

interface Packed {
  bytes: Uint8Array;
  unpackedBytes: number;
}

/** A block whose checksums are right. Each half can be unpacked alone. */
export type PackedBlock = Record<'info' | 'data', Packed>;

function checksum(bytes: Uint8Array): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < bytes.length; at++) hash = fnvMix(hash, bytes[at]);
  return hash >>> 0;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** `start`, the numbers, and the checksum of all that. */
function writeHeader(start: number[], numbers: number[]): Uint8Array {
  const header = new Uint8Array(start.length + 4 * numbers.length + 4);
  header.set(start);
  numbers.forEach((number, index) => viewOf(header).setUint32(start.length + 4 * index, number, true));
  viewOf(header).setUint32(header.length - 4, checksum(header.subarray(0, -4)), true);
  return header;
}

/** The numbers after the first `skipped` bytes. */
function readHeader(header: Uint8Array, skipped = 0): number[] {
  const numbers = Array.from({ length: (header.length - skipped) / 4 }, (_, index) =>
    viewOf(header).getUint32(skipped + 4 * index, true),
  );
  if (numbers.pop() !== checksum(header.subarray(0, -4))) throw new RecordError('damaged');
  return numbers;
}

const magicOf = (type: RecordType): number[] => [...TYPES[type].magic].map((letter) => letter.charCodeAt(0));

export const fileHeader = (type: RecordType): Uint8Array => writeHeader(magicOf(type), [TYPES[type].version]);

/** What a file is, from its first `FILE_HEADER_BYTES` and its size. So one that is refused need not be read. */
export function identify(start: Uint8Array, size: number): RecordType {
  if (size === 0) throw new RecordError('empty');
  const type = (['save', 'replay'] as const).find((each) =>
    magicOf(each).every((byte, index) => index >= size || start[index] === byte),
  );
  if (!type) throw new RecordError('foreign');
  if (size < FILE_HEADER_BYTES) throw new RecordError('cutShort');
  const [version] = readHeader(start.subarray(0, FILE_HEADER_BYTES), MAGIC_BYTES);
  const { maxBytes } = TYPES[type];
  if (version > TYPES[type].version) throw new RecordError('newer');
  if (size > maxBytes) throw new RecordError('tooLarge', `A ${type} may be up to ${maxBytes / MEGABYTE} MB.`);
  return type;
}

/** Checks every block of a file. `isCut` says that it ends in the middle of one. */
export function splitFile(file: Uint8Array, type: RecordType): { blocks: PackedBlock[]; isCut: boolean } {
  if (identify(file, file.length) !== type) throw new RecordError('foreign');
  const blocks: PackedBlock[] = [];
  let [at, allInfoBytes] = [FILE_HEADER_BYTES, 0];
  while (at + BLOCK_HEADER_BYTES <= file.length) {
    const start = at + BLOCK_HEADER_BYTES;
    const [infoPacked, infoBytes, dataPacked, dataBytes, sum] = readHeader(file.subarray(at, start));
    allInfoBytes += infoBytes;
    if (infoBytes > MAX_INFO_BYTES || allInfoBytes > MAX_ALL_INFO_BYTES || dataBytes > MAX_DATA_BYTES)
      throw new RecordError('tooLarge', 'It unpacks to more than any match needs.');
    if (blocks.length === TYPES[type].maxBlocks)
      throw new RecordError('tooLarge', 'It has more parts than any match needs.');
    if (start + infoPacked + dataPacked > file.length) break;
    at = start + infoPacked + dataPacked;
    if (checksum(file.subarray(start, at)) !== sum || dataBytes % 4 !== 0) throw new RecordError('damaged');
    blocks.push({
      info: { bytes: file.subarray(start, start + infoPacked), unpackedBytes: infoBytes },
      data: { bytes: file.subarray(start + infoPacked, at), unpackedBytes: dataBytes },
    });
  }
  return { blocks, isCut: at < file.length };
}

export async function packBlock({ info, words }: Block): Promise<Uint8Array> {
  const json = new TextEncoder().encode(JSON.stringify(info));
  // Every word's lowest byte comes first, then every second byte, and so on. Like bytes together deflate well.
  const planes = new Uint8Array(4 * words.length);
  for (let plane = 0, at = 0; plane < 4; plane++)
    for (let index = 0; index < words.length; index++) planes[at++] = words[index] >>> (8 * plane);
  const [packedInfo, packedData] = await Promise.all([deflate(json), deflate(planes)]);
  const body = join([packedInfo, packedData]);
  const sizes = [packedInfo.length, json.length, packedData.length, planes.length];
  return join([writeHeader([], [...sizes, checksum(body)]), body]);
}

async function unpack({ bytes, unpackedBytes }: Packed): Promise<Uint8Array> {
  const inflated = await inflate(bytes, unpackedBytes);
  if (!inflated) throw new RecordError('damaged');
  return inflated;
}

export async function unpackInfo<Info>(
  { info }: PackedBlock,
  schema: v.GenericSchema<unknown, Info>,
): Promise<Info> {
  const text = new TextDecoder().decode(await unpack(info));
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  if (!result.success) throw new RecordError('damaged');
  return result.output;
}

/** Hands out a block's words in order. */
export class WordReader {
  private at = 0;

  constructor(private readonly words: Uint32Array) {}

  take(count: number): Uint32Array {
    if (this.at + count > this.words.length) throw new RecordError('damaged');
    return this.words.subarray(this.at, (this.at += count));
  }
}

export async function unpackWords({ data }: PackedBlock): Promise<WordReader> {
  const planes = await unpack(data);
  const words = new Uint32Array(planes.length / 4);
  for (let plane = 0, at = 0; plane < 4; plane++)
    for (let index = 0; index < words.length; index++) words[index] |= planes[at++] << (8 * plane);
  return new WordReader(words);
}

export function joinWords(parts: ArrayLike<number>[]): Uint32Array {
  const words = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (words.set(part, at), at + part.length), 0);
  return words;
}
