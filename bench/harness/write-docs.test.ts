import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from 'prettier';
import { expect, onTestFinished, test } from 'vitest';
import { parseOptions } from './options.ts';
import { RELEASED_KEYS } from './released-keys.ts';
import { spread } from './statistics.ts';
import { against, judge, toMarkdown } from './table.ts';
import { replaceBlock, writeBlock } from './write-docs.ts';

const block = (name, content) => `<!-- bench:${name} -->\n\n${content}\n\n<!-- /bench:${name} -->\n`;

test('writes one block, leaves the rest, and passes prettier', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'glenhold-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'page.md');
  const page = (sim) => `# Title\n\n${block('sim', sim)}\nProse.\n\n${block('wire', 'Kept.')}`;
  writeFileSync(file, page('Old.'));
  const rows = [
    ['What', 'ms', 'Target', 'Result'],
    ['a|b', ...against(spread([3, 1, 2000]), { atMost: 2 })],
    ['$&'],
  ];
  await writeBlock(file, 'sim', toMarkdown({ caption: 'Times:', rows }));

  const written = readFileSync(file, 'utf8');
  expect(written).toBe(
    page(
      [
        'Times:\n',
        '| What | ms             | Target    | Result     |',
        '| ---- | -------------- | --------- | ---------- |',
        '| a\\|b | 3 (1 to 2,000) | At most 2 | **missed** |',
        '| $&   |                |           |            |',
      ].join('\n'),
    ),
  );
  expect(await check(written, { filepath: file })).toBe(true);
});

test('refuses a document that lacks either marker', () => {
  expect(() => replaceBlock('<!-- bench:sim -->', 'sim', '')).toThrow('no block');
  expect(() => replaceBlock('<!-- /bench:sim -->', 'sim', '')).toThrow('no block');
});

test('the docs have a block for every benchmark', () => {
  for (const name of Object.keys(RELEASED_KEYS))
    expect(() => replaceBlock(readFileSync('docs/performance.md', 'utf8'), name, '')).not.toThrow();
  expect(() => replaceBlock(readFileSync('README.md', 'utf8'), 'wire', '')).not.toThrow();
});

test.each([
  [40, { atMost: 40 }, 'At most 40', 'met'],
  [1, { under: 1 }, 'Under 1', '**missed**'],
  [19, { atLeast: 20 }, 'At least 20', '**missed**'],
  [50, { atLeast: 40, atMost: 80 }, '40 to 80', 'met'],
  [NaN, { atMost: 1 }, 'At most 1', '**missed**'],
])('judges %d against %o', (measured, target, ...expected) => {
  expect(judge(measured, target)).toEqual(expected);
});

test('only a full run may write', () => {
  expect(parseOptions(['--write', '--json']).write).toBe(true);
  expect(() => parseOptions(['--write', '--quick'])).toThrow('full run');
  expect(() => parseOptions(['--write', '--cases', 'easy'])).toThrow('full run');
});
