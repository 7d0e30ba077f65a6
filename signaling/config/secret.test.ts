import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadOrCreateSecret } from './secret.ts';

const WHOLE = `glenhold-secret-1 ${'s'.repeat(43)}`;

function stateFolder() {
  const env = { XDG_STATE_HOME: mkdtempSync(join(tmpdir(), 'glenhold-')) };
  onTestFinished(() => rmSync(env.XDG_STATE_HOME, { recursive: true }));
  const warnings = [];
  const read = () => loadOrCreateSecret(env, (line) => warnings.push(line));
  return { read, warnings, first: read(), file: join(env.XDG_STATE_HOME, 'glenhold', 'secret') };
}

test('the secret is created once, is unreadable by other users, and survives a Windows editor', () => {
  const { read, first, warnings, file } = stateFolder();
  expect([read(), readdirSync(dirname(file))]).toEqual([first, ['secret']]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
  writeFileSync(file, `\ufeff${WHOLE}\r\n`);
  expect([read(), warnings]).toEqual(['s'.repeat(43), []]);
});

test.each([
  ['', 'is empty'],
  ['\0'.repeat(62), 'is empty'],
  [WHOLE.slice(0, 9), 'is cut off'],
  [WHOLE.slice(0, 30), 'is cut off'],
])('a file of %j is set aside once, and the next start keeps its seats', (text, problem) => {
  const { read, warnings, file } = stateFolder();
  writeFileSync(file, text);
  expect(read()).toBe(read());
  expect(warnings).toEqual([expect.stringContaining(`${file} ${problem}.`)]);
  expect(readFileSync(`${file}.damaged`, 'utf8')).toBe(text);
});

test.each([
  ['of a later format', Buffer.from(WHOLE.replace('-1', '-2')), 'a newer Glenhold wrote it'],
  ['in UTF-16', Buffer.from(`\ufeff${WHOLE}`, 'utf16le'), 'not UTF-8 text'],
  ['of other text', Buffer.from('hunter2'), 'starts with glenhold-secret-1'],
])('a file %s is reported and left as it is', (_, bytes, problem) => {
  const { read, warnings, file } = stateFolder();
  writeFileSync(file, bytes);
  expect(read()).toHaveLength(43);
  expect([warnings, readFileSync(file)]).toEqual([[expect.stringContaining(problem)], bytes]);
});
