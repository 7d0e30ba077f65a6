import { REPLAY_LIMITS } from '../../shared/records/container.ts';
import { REPLAYS_KEPT, type Description, type Library } from './library.ts';
import type { ReplayBlock } from './worker-messages.ts';

/** Blocks that storage has refused are kept in memory up to this size. Past it the oldest go. */
const MAX_UNSTORED_BYTES = 32_000_000;
/** Room for the head, and for a last block. */
const MARGIN_BYTES = 8_000_000;

const sizeOf = (blocks: ReplayBlock[]): number => blocks.reduce((sum, { bytes }) => sum + bytes.length, 0);

interface Options {
  library: Library;
  head: Promise<Uint8Array | null>;
  describe(): Promise<Description>;
  onProblem(problem: 'storage' | 'tooLong'): void;
}

/** Adds a replay's blocks to the library as they come, and keeps none once it is stored. */
export class ReplayWriter {
  private readonly unstored: ReplayBlock[] = [];
  private writing: Promise<unknown> = Promise.resolve();
  private hasStored = false;
  private isFull = false;

  constructor(private readonly options: Options) {}

  add(block: ReplayBlock): void {
    if (this.isFull) return;
    this.writing = this.writing.then(() => this.store(block));
  }

  /** Resolves when every block so far is stored, or has been refused. */
  settled(): Promise<unknown> {
    return this.writing;
  }

  /** The parts of the file so far. Null if there are no blocks. */
  read(): Promise<Uint8Array[] | null> {
    const { library, head } = this.options;
    const reading = this.writing.then(async () => {
      const stored = await library.read((await this.options.describe()).id);
      const parts = [
        stored[0] ?? (await head),
        ...stored.slice(1),
        ...this.unstored.map(({ bytes }) => bytes),
      ];
      return parts[0] && parts.length > 1 ? parts : null;
    });
    return (this.writing = reading);
  }

  private async store(block: ReplayBlock): Promise<void> {
    const { unstored, options } = this;
    const { library } = options;
    unstored.push(block);
    while (sizeOf(unstored) > MAX_UNSTORED_BYTES) unstored.shift();
    try {
      const [description, head] = [await options.describe(), await options.head];
      while (head && unstored.length > 0) {
        const [{ bytes, firstTick }] = unstored;
        const existed = await library.append({ ...description, firstTick }, bytes, head);
        unstored.shift();
        if (this.hasStored && !existed) options.onProblem('storage');
        this.hasStored = true;
      }
      await library.deleteWhere(({ type }, newer) => type === 'replay' && newer >= REPLAYS_KEPT);
      const own = library.entries.peek().find(({ id }) => id === description.id);
      this.isFull =
        !!own &&
        (own.bytes > REPLAY_LIMITS.maxBytes - MARGIN_BYTES || own.parts > REPLAY_LIMITS.maxBlocks - 16);
      if (this.isFull) options.onProblem('tooLong');
    } catch {
      options.onProblem('storage');
    }
  }
}
