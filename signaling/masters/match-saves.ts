import { setTimeout as sleep } from 'node:timers/promises';
import { setupOf } from '../../shared/modes/registry.ts';
import { encode } from '../../shared/netcode/codec/codec.ts';
import { checkpointCodec } from '../../shared/netcode/migration/checkpoint.ts';
import type { Block } from '../../shared/records/container.ts';
import { readSave, writeSave } from '../../shared/records/save.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { CheckpointStore } from '../store/checkpoint-store.ts';
import type { MatchSpec } from './masters.ts';

/** The checkpoint of a match that has yet to begin. */
export const TICK_ZERO = new Uint8Array(0);

/** A store that fails for a moment must not end a match that it holds. */
const [READ_ATTEMPTS, READ_AGAIN_MS] = [5, 1000];

type Key = Pick<MatchSpec, 'id' | 'began'>;

const keyOf = ({ id, began }: Key): string => `${id}:${began}`;

/**
 * Keeps each dedicated match in the store as a save, which a later release can read too. One match's calls are carried
 * out in order. If the store is down, the match goes on; it only cannot be resumed.
 */
export class MatchSaves {
  private readonly pending = new Map<string, Promise<unknown>>();

  constructor(
    private readonly store: CheckpointStore,
    private readonly warn: (line: string) => void,
  ) {}

  /** Null for tick 0. */
  save(match: Key, captured: Block | null): void {
    void this.inTurn(match, async (key) =>
      this.store.save(key, captured ? await writeSave(captured) : TICK_ZERO),
    );
  }

  /** Null if there is none that can be read. The settings hold the saved map, if that has been redrawn since. */
  load(match: MatchSpec): Promise<{ settings: MatchSettings; checkpoint: Uint8Array } | null> {
    return this.inTurn(match, async (key) => {
      const file = await this.read(key, READ_ATTEMPTS);
      if (!file?.length) return file && { settings: match.settings, checkpoint: TICK_ZERO };
      const { settings, state } = await readSave(file);
      return { settings, checkpoint: encode(checkpointCodec(setupOf(settings).declaration), state) };
    });
  }

  delete(match: Key): void {
    void this.inTurn(match, (key) => this.store.delete(key));
  }

  async flush(): Promise<void> {
    await Promise.all(this.pending.values());
  }

  private read(key: string, attempts: number): Promise<Uint8Array | null> {
    const file = this.store.load(key);
    return attempts > 1
      ? file.catch(() => sleep(READ_AGAIN_MS).then(() => this.read(key, attempts - 1)))
      : file;
  }

  private inTurn<Result>(match: Key, work: (key: string) => Promise<Result>): Promise<Result | null> {
    const key = keyOf(match);
    const done = Promise.resolve(this.pending.get(key))
      .then(() => work(key))
      .catch((error: unknown) => (this.warn(`The checkpoint store failed. ${String(error)}`), null))
      .finally(() => this.pending.get(key) === done && this.pending.delete(key));
    this.pending.set(key, done);
    return done;
  }
}
