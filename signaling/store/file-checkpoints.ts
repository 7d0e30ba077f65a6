import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CHECKPOINT_SECONDS, memoryCheckpointStore, type CheckpointStore } from './checkpoint-store.ts';

/** Removes the files of matches that nobody came back to. */
async function removeExpired(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const { mtimeMs } = await stat(join(folder, name));
    if (Date.now() - mtimeMs > CHECKPOINT_SECONDS * 1000) await rm(join(folder, name), { force: true });
  }
}

/**
 * A file for each match, so that a lone server's matches outlive it. Memory has a copy, so a master that crashes is
 * restarted even where the folder cannot be written. That is said once.
 */
export function fileCheckpointStore(folder: string, warn: (line: string) => void): CheckpointStore {
  const memory = memoryCheckpointStore();
  const fileOf = (key: string): string => join(folder, `${key.replace(/[^\w-]/g, '.')}.glensave`);
  let hasWarned = false;
  // Only an earlier run can have left any. There is no folder until the first dedicated match.
  const tidied = removeExpired(folder).catch(() => undefined);
  return {
    async save(key, checkpoint) {
      await Promise.all([memory.save(key, checkpoint), tidied]);
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        // The file is replaced whole or not at all.
        await writeFile(`${fileOf(key)}.part`, checkpoint, { flush: true });
        await rename(`${fileOf(key)}.part`, fileOf(key));
      } catch (error) {
        if (!hasWarned) warn(`Dedicated matches will not survive a restart. ${String(error)}`);
        hasWarned = true;
      }
    },
    load: async (key) =>
      (await memory.load(key)) ??
      readFile(fileOf(key)).then(
        (bytes) => new Uint8Array(bytes),
        () => null,
      ),
    async delete(key) {
      await memory.delete(key);
      await rm(fileOf(key)).catch(() => undefined);
    },
  };
}
