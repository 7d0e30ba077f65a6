import { MessageChannel, Worker } from 'node:worker_threads';
import { Tenancy, type MasterListener } from './master-handle.ts';
import { reasonOf, type Commission } from './thread-messages.ts';

/** A thread that runs away with memory ends, and the server does not. */
const MEMORY = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };
/** An empty thread is kept for this many sweeps, since a rematch is likely. */
const IDLE_SWEEPS = 30;

interface Thread {
  worker: Worker;
  tenants: Set<Tenancy>;
  /** Its one master is to have no other beside it. */
  isReserved: boolean;
  idleSweeps: number;
}

/**
 * The threads in which masters run. Each has one to itself until there are `most`, and then they share: every thread
 * compiles the master afresh, which takes some 30 MB and over a second of CPU.
 */
export class Threads {
  private readonly threads = new Set<Thread>();

  constructor(
    private readonly script: URL,
    private readonly most: number,
  ) {}

  get running(): number {
    return [...this.threads].reduce((sum, { tenants }) => sum + tenants.size, 0);
  }

  /** With `isApart`, it shares with nobody, however many threads there are. */
  start(commission: Omit<Commission, 'port'>, listener: MasterListener, isApart: boolean): Tenancy {
    const thread = this.choose(isApart);
    const { port1, port2 } = new MessageChannel();
    const tenancy = new Tenancy(port1, listener, () => {
      thread.tenants.delete(tenancy);
      thread.isReserved = false;
    });
    Object.assign(thread, { isReserved: isApart, idleSweeps: 0 });
    thread.tenants.add(tenancy);
    thread.worker.postMessage({ ...commission, port: port2 } satisfies Commission, [port2]);
    return tenancy;
  }

  sweep(): void {
    for (const thread of [...this.threads]) {
      if (thread.tenants.size === 0 && ++thread.idleSweeps > IDLE_SWEEPS) void this.end(thread, '');
      if ([...thread.tenants].some((tenancy) => !tenancy.sweep())) void this.end(thread, 'It has hung.');
    }
  }

  async close(): Promise<void> {
    for (const { tenants } of this.threads) for (const tenancy of tenants) tenancy.stop();
    await Promise.all([...this.threads].map((thread) => this.end(thread, '')));
  }

  private choose(isApart: boolean): Thread {
    const open = [...this.threads].filter(({ isReserved }) => !isReserved);
    const emptiest = open.sort((a, b) => a.tenants.size - b.tenants.size).at(0);
    if (emptiest && (emptiest.tenants.size === 0 || (!isApart && open.length >= this.most))) return emptiest;
    const worker = new Worker(this.script, { resourceLimits: MEMORY, execArgv: [] });
    const thread: Thread = { worker, tenants: new Set(), isReserved: false, idleSweeps: 0 };
    worker.on('error', (error: unknown) => void this.end(thread, reasonOf(error)));
    worker.on('exit', () => void this.end(thread, 'Its thread ended.'));
    this.threads.add(thread);
    return thread;
  }

  private async end(thread: Thread, reason: string): Promise<void> {
    if (!this.threads.delete(thread)) return;
    for (const tenancy of [...thread.tenants]) tenancy.fail(reason);
    await thread.worker.terminate();
  }
}
