import { signal } from '@preact/signals';
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import * as v from 'valibot';
import { LINEUP } from '../../shared/protocol/lineup.ts';

const [DATABASE, VERSION] = ['glenhold.records', 1];
/** A browser may neither open the database nor refuse. */
const OPEN_MS = 5000;
/** An autosave keeps its newest file, and the one before as a fallback. */
const AUTOSAVES_KEPT = 2;
export const REPLAYS_KEPT = 20;

/** One match's autosave, or its replay. Its files are `parts`, numbered from 0. */
const ENTRY = v.object({
  id: v.string(),
  type: v.picklist(['save', 'replay']),
  matchId: v.string(),
  seat: v.number(),
  mode: v.string(),
  /** Shown in place of the mode's title. */
  title: v.optional(v.string()),
  ...LINEUP.entries,
  playTick: v.number(),
  /** The tick of play at which a replay begins. */
  firstTick: v.number(),
  /** A name in `Outcome`, and the seat or side that won. */
  outcome: v.string(),
  winner: v.number(),
  /** What brings an autosave's room back, unless its player has left it. A file never holds this. */
  room: v.nullable(v.object({ code: v.string(), ticket: v.nullable(v.string()) })),
  updatedAt: v.number(),
  parts: v.number(),
  bytes: v.number(),
});
export type Entry = v.InferOutput<typeof ENTRY>;
export type Description = Omit<Entry, 'updatedAt' | 'parts' | 'bytes'>;

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  parts: { key: [id: string, number: number]; value: Uint8Array };
}

const partsOf = (id: string, from = 0, below = Infinity): IDBKeyRange =>
  IDBKeyRange.bound([id, from], [id, below], false, true);

/** The autosaves and replays that this browser keeps. Only `append` throws; to the rest, broken storage is empty. */
export class Library {
  /** Newest first, as of the last `refresh`. */
  readonly entries = signal<Entry[]>([]);
  private database: Promise<IDBPDatabase<Schema>> | null = null;

  async refresh(): Promise<Entry[]> {
    const stored = await this.attempt((database) => database.getAll('entries'));
    const entries = (stored ?? []).filter((entry) => v.is(ENTRY, entry));
    return (this.entries.value = entries.sort((a, b) => b.updatedAt - a.updatedAt));
  }

  /** Oldest first. */
  async read(id: string): Promise<Uint8Array[]> {
    return (await this.attempt((database) => database.getAll('parts', partsOf(id)))) ?? [];
  }

  /**
   * Adds a part. An entry that is new gets `head` as its first. If storage is full, replays make room, oldest first, and
   * a replay's own last of all and only for a save. Returns whether the entry was there before.
   */
  async append(description: Description, part: Uint8Array, head?: Uint8Array): Promise<boolean> {
    for (;;) {
      try {
        return await this.write(description, part, head);
      } catch (error) {
        if (!(error instanceof DOMException) || error.name !== 'QuotaExceededError') throw error;
        const oldest = (await this.refresh()).findLast(
          ({ type, id }) => type === 'replay' && id !== description.id,
        );
        if (!oldest || !(await this.delete(oldest.id))) throw error;
      }
    }
  }

  async forgetRoom(id: string): Promise<void> {
    await this.attempt(async (database) => {
      const { store } = database.transaction('entries', 'readwrite');
      const entry = await store.get(id);
      if (entry) await store.put({ ...entry, room: null });
    });
  }

  /** False if it could not be deleted. */
  async delete(id: string): Promise<boolean> {
    const deleted = await this.attempt((database) => {
      const transaction = database.transaction(['entries', 'parts'], 'readwrite');
      const [entries, parts] = [transaction.objectStore('entries'), transaction.objectStore('parts')];
      return Promise.all([transaction.done, entries.delete(id), parts.delete(partsOf(id))]);
    });
    await this.refresh();
    return deleted !== null;
  }

  async deleteWhere(test: (entry: Entry, newerOfItsType: number) => boolean): Promise<void> {
    const entries = await this.refresh();
    for (const [index, entry] of entries.entries())
      if (test(entry, entries.slice(0, index).filter(({ type }) => type === entry.type).length))
        await this.delete(entry.id);
  }

  /** In one transaction, so that an entry and its parts always agree. */
  private async write(description: Description, part: Uint8Array, head?: Uint8Array): Promise<boolean> {
    const { id, type } = description;
    const transaction = (await this.open()).transaction(['entries', 'parts'], 'readwrite');
    const [entries, parts] = [transaction.objectStore('entries'), transaction.objectStore('parts')];
    const add = async (): Promise<boolean> => {
      const before = await entries.get(id);
      let [count, bytes] = [before?.parts ?? 0, type === 'replay' ? (before?.bytes ?? 0) : 0];
      for (const each of head && !before ? [head, part] : [part]) {
        await parts.put(each, [id, count++]);
        bytes += each.length;
      }
      if (type === 'save' && count > AUTOSAVES_KEPT)
        await parts.delete(partsOf(id, 0, count - AUTOSAVES_KEPT));
      const firstTick = Math.min(description.firstTick, before?.firstTick ?? Infinity);
      await entries.put({ ...description, firstTick, updatedAt: Date.now(), parts: count, bytes });
      return before !== undefined;
    };
    const [added, done] = await Promise.allSettled([add(), transaction.done]);
    // When a transaction fails, its requests say only that they were aborted.
    if (done.status === 'rejected') throw done.reason;
    if (added.status === 'rejected') throw added.reason;
    return added.value;
  }

  private attempt<Result>(work: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result | null> {
    return this.open()
      .then(work)
      .catch(() => null);
  }

  /** A connection that fails or is closed, as when the browser evicts the site's data, is opened again when next needed. */
  private open(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => void (this.database = null);
    const opening = async (): Promise<IDBPDatabase<Schema>> =>
      openDB<Schema>(DATABASE, VERSION, {
        upgrade(database) {
          database.createObjectStore('entries', { keyPath: 'id' });
          database.createObjectStore('parts');
        },
        blocking: (_current, _blocked, { target }) => ((target as IDBDatabase).close(), forget()),
        terminated: forget,
      });
    if (!this.database) {
      const timeout = new Promise<never>((_, reject) => setTimeout(reject, OPEN_MS, new Error('No answer.')));
      this.database = Promise.race([opening(), timeout]);
      this.database.catch(forget);
    }
    return this.database;
  }
}
