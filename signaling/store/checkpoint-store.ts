/** The last checkpoint of each dedicated match. A store that outlives the server lets its matches do so too. */
export interface Checkpoints {
  save(key: string, checkpoint: Uint8Array): Promise<void>;
  load(key: string): Promise<Uint8Array | null>;
  forget(key: string): Promise<void>;
}

export function checkpointsInMemory(): Checkpoints {
  const kept = new Map<string, Uint8Array>();
  return {
    save: (key, checkpoint) => Promise.resolve(void kept.set(key, checkpoint)),
    load: (key) => Promise.resolve(kept.get(key) ?? null),
    forget: (key) => Promise.resolve(void kept.delete(key)),
  };
}
