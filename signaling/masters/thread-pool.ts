import { MessageChannel, Worker } from 'node:worker_threads';
import { MasterHandle, type MasterListener } from './master-handle.ts';
import { reasonOf, type StartMessage } from './thread-messages.ts';

/** A thread that exceeds these limits is terminated, rather than the whole server. */
const MEMORY = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };
/** An empty thread is kept for this many sweeps, since a rematch is likely. */
const IDLE_SWEEPS = 30;

interface Thread {
  worker: Worker;
  masters: Set<MasterHandle>;
  /** It runs one isolated master, and takes no other. */
  isReserved: boolean;
  idleSweeps: number;
}

/**
 * The worker threads that run masters. Each master gets its own until there are `maxThreads`, and then they share,
 * because every thread compiles the master's code again, which takes about 30 MB and over a second of CPU.
 */
export class ThreadPool {
  private readonly threads = new Set<Thread>();

  constructor(
    private readonly script: URL,
    private readonly maxThreads: number,
  ) {}

  get running(): number {
    return [...this.threads].reduce((sum, { masters }) => sum + masters.size, 0);
  }

  /** An isolated master gets its own thread, even beyond `maxThreads`. */
  start(message: Omit<StartMessage, 'port'>, listener: MasterListener, isIsolated: boolean): MasterHandle {
    const thread = this.choose(isIsolated);
    const { port1, port2 } = new MessageChannel();
    const handle = new MasterHandle(port1, listener, () => {
      thread.masters.delete(handle);
      thread.isReserved = false;
    });
    Object.assign(thread, { isReserved: isIsolated, idleSweeps: 0 });
    thread.masters.add(handle);
    thread.worker.postMessage({ ...message, port: port2 } satisfies StartMessage, [port2]);
    return handle;
  }

  sweep(): void {
    for (const thread of [...this.threads]) {
      if (thread.masters.size === 0 && ++thread.idleSweeps > IDLE_SWEEPS) void this.end(thread, '');
      if ([...thread.masters].some((handle) => !handle.sweep()))
        void this.end(thread, 'The master stopped responding.');
    }
  }

  async close(): Promise<void> {
    for (const { masters } of this.threads) for (const handle of masters) handle.stop();
    await Promise.all([...this.threads].map((thread) => this.end(thread, '')));
  }

  private choose(isIsolated: boolean): Thread {
    const available = [...this.threads].filter(({ isReserved }) => !isReserved);
    const emptiest = available.sort((a, b) => a.masters.size - b.masters.size).at(0);
    if (emptiest && (emptiest.masters.size === 0 || (!isIsolated && available.length >= this.maxThreads)))
      return emptiest;
    const worker = new Worker(this.script, { resourceLimits: MEMORY, execArgv: [] });
    const thread: Thread = { worker, masters: new Set(), isReserved: false, idleSweeps: 0 };
    worker.on('error', (error: unknown) => void this.end(thread, reasonOf(error)));
    worker.on('exit', () => void this.end(thread, 'Its thread exited.'));
    this.threads.add(thread);
    return thread;
  }

  private async end(thread: Thread, reason: string): Promise<void> {
    if (!this.threads.delete(thread)) return;
    for (const handle of [...thread.masters]) handle.fail(reason);
    await thread.worker.terminate();
  }
}
