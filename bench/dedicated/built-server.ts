import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { endProcess, STATE_FOLDER } from '../../e2e/support/server.ts';
import type { MasterStats } from '../../signaling/masters/masters.ts';
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { buildGame } from '../harness/processes.ts';

export interface Reading extends MasterStats {
  atMs: number;
  /** Of the whole process: the threads, the sockets, and the kernel's work for them. */
  cpuMs: number;
  residentBytes: number;
}

/** The `glenhold` command, pinned to a core of its own if `taskset` allows. */
export class BuiltServer {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
    readonly isPinned: boolean,
  ) {}

  static async start(masters: number, checkpoint: Uint8Array, flags: string[] = []): Promise<BuiltServer> {
    buildGame();
    // The clients, which run in this process, stay off the server's core.
    const others = `1-${availableParallelism() - 1}`;
    const isPinned =
      spawnSync('taskset', ['-c', '0', 'true']).status === 0 &&
      spawnSync('taskset', ['-acp', others, String(process.pid)]).status === 0;
    const [command, ...args] = [
      ...(isPinned ? ['taskset', '-c', '0'] : []),
      ...[process.execPath, '--import', './bench/dedicated/probe.js', 'dist/server/glenhold.js'],
      ...['--host', '127.0.0.1', '--port', '0', '--no-turn', '--secret', 'only for a benchmark'],
      ...['--max-masters', String(masters), '--log-level', 'warn', ...flags],
    ];
    const child = spawn(command, args, {
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      env: {
        ...process.env,
        XDG_STATE_HOME: STATE_FOLDER,
        BENCH_CHECKPOINT: Buffer.from(checkpoint).toString('base64'),
      },
    });
    for await (const output of child.stdout ?? []) {
      const url = /Local: +(\S+)/.exec(String(output))?.[1];
      if (url) return new BuiltServer(child, url, isPinned);
    }
    throw new Error('The server did not start.');
  }

  async read(): Promise<Reading> {
    this.child.send('read');
    const [cost] = (await once(this.child, 'message')) as [Pick<Reading, 'cpuMs' | 'residentBytes'>];
    const atMs = performance.now();
    const { masters } = (await (await fetch(`${this.url}healthz`)).json()) as { masters: MasterStats };
    return { ...masters, ...cost, atMs };
  }

  close(): Promise<void> {
    return endProcess(this.child);
  }
}
