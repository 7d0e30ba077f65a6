/** As long as a ticket lasts, since only that can bring its room back. */
export const CHECKPOINT_SECONDS = 24 * 3600;

/** The latest checkpoint of each dedicated match. If the store survives a server restart, so do the matches. */
export interface CheckpointStore {
  save(key: string, checkpoint: Uint8Array): Promise<void>;
  load(key: string): Promise<Uint8Array | null>;
  delete(key: string): Promise<void>;
}

export function memoryCheckpointStore(): CheckpointStore {
  const byKey = new Map<string, Uint8Array>();
  return {
    save: (key, checkpoint) => Promise.resolve(void byKey.set(key, checkpoint)),
    load: (key) => Promise.resolve(byKey.get(key) ?? null),
    delete: (key) => Promise.resolve(void byKey.delete(key)),
  };
}
