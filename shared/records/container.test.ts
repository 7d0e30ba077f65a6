import { expect, test } from 'vitest';
import { FNV_OFFSET, fnvMix } from '../netcode/fnv.ts';
import { join } from '../netcode/transport/split.ts';
import { deflate } from './compression.ts';
import { fileHeader, identify, packBlock, splitFile, unpackWords } from './container.ts';
import { unpackFile } from './forge.testing.ts';

const BLOCK = { info: { said: 'Slàinte 🏴' }, words: Uint32Array.of(0, 1, 0x1234, 0xffffffff) };
const sum = (bytes) => bytes.reduce(fnvMix, FNV_OFFSET) >>> 0;
const bytesOf = (...numbers) => new Uint8Array(Uint32Array.from(numbers).buffer);
const sealed = (bytes) => join([bytes, bytesOf(sum(bytes))]);

/** A block whose header says what it likes of the unpacked sizes. */
const claiming = (infoBytes, dataBytes, data = new Uint8Array(0)) =>
  join([sealed(bytesOf(0, infoBytes, data.length, dataBytes, sum(data))), data]);

test('a file gives back its blocks', async () => {
  const file = join([fileHeader('replay'), await packBlock(BLOCK), await packBlock(BLOCK)]);
  expect(await unpackFile(file, 'replay')).toEqual([BLOCK, BLOCK]);
});

test.each([
  ['empty', new Uint8Array(0), /is empty/],
  ['text', new TextEncoder().encode('{"mode":"coop"}'), /not a Glenhold/],
  ['a PNG', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10), /not a Glenhold/],
  ['cut in its header', fileHeader('save').subarray(0, 11), /cut short/],
  ['of version 2', sealed(join([fileHeader('save').subarray(0, 8), bytesOf(2)])), /newer Glenhold/],
])('a file that is %s is refused by its first bytes', (_, file, sentence) => {
  expect(() => identify(file, file.length)).toThrow(sentence);
});

test('a file past its size limit is refused without being read', () => {
  expect(identify(fileHeader('save'), 16e6)).toBe('save');
  expect(() => identify(fileHeader('save'), 16e6 + 1)).toThrow('up to 16 MB');
  expect(() => identify(fileHeader('replay'), 256e6 + 1)).toThrow('up to 256 MB');
});

test('any changed byte after the magic is called damage, and never a cut or a newer version', async () => {
  const file = join([fileHeader('replay'), await packBlock(BLOCK), await packBlock(BLOCK)]);
  for (let at = 8; at < file.length; at++)
    expect(() => splitFile(file.with(at, file[at] ^ 0x40), 'replay')).toThrow('is damaged');
});

test('a file that is cut anywhere keeps the blocks before the cut', async () => {
  const block = await packBlock(BLOCK);
  const file = join([fileHeader('replay'), block, block]);
  for (let end = 16; end <= file.length; end++) {
    const { blocks, isCut } = splitFile(file.subarray(0, end), 'replay');
    expect([blocks.length, isCut]).toEqual([
      Math.floor((end - 16) / block.length),
      (end - 16) % block.length > 0,
    ]);
  }
});

test.each([
  ['data', [claiming(0, 32e6 + 4)]],
  ['info', [claiming(1e6 + 1, 0)]],
  ['info in all', Array(65).fill(claiming(1e6, 0))],
  ['blocks', Array(8193).fill(claiming(0, 0))],
])('a file with too much %s is refused before anything is unpacked', (_, blocks) => {
  expect(() => splitFile(join([fileHeader('replay'), ...blocks]), 'replay')).toThrow('too large');
});

test.each([4e7, 396])('a block that claims 400 bytes and unpacks to %i is damaged', async (size) => {
  const file = join([fileHeader('save'), claiming(0, 400, await deflate(new Uint8Array(size)))]);
  await expect(unpackWords(splitFile(file, 'save').blocks[0])).rejects.toThrow('is damaged');
});
