import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fileCheckpointStore } from './file-checkpoints.ts';

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'glenhold-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a later server loads what an earlier one saved, and removes what is a day old', async () => {
  const [folder, warn] = [join(newFolder(), 'matches'), vi.fn()];
  const first = fileCheckpointStore(folder, warn);
  for (const key of ['kept:1', 'old:1', '../ended:1']) await first.save(key, Uint8Array.of(1, 2));
  await first.delete('../ended:1');
  utimesSync(join(folder, 'old.1.glensave'), 0, Date.now() / 1000 - 25 * 3600);

  const second = fileCheckpointStore(folder, warn);
  await second.save('new:1', new Uint8Array(0));
  expect(await second.load('kept:1')).toEqual(Uint8Array.of(1, 2));
  expect(await second.load('../ended:1')).toBeNull();
  expect(readdirSync(folder).sort()).toEqual(['kept.1.glensave', 'new.1.glensave']);
  expect(warn).not.toHaveBeenCalled();
});

test('where nothing can be written, it says so once and keeps checkpoints in memory', async () => {
  const [file, warn] = [join(newFolder(), 'file'), vi.fn()];
  writeFileSync(file, '');
  const store = fileCheckpointStore(join(file, 'matches'), warn);
  for (const byte of [1, 2]) await store.save('key', Uint8Array.of(byte));
  expect(await store.load('key')).toEqual(Uint8Array.of(2));
  expect(warn.mock.calls).toEqual([[expect.stringContaining('will not survive a restart')]]);
});
