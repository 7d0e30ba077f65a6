import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { endProcess } from '../../e2e/support/server.ts';
import type { Implementation, Pair } from './implementations.ts';

/** Rooms that are being opened or closed at any moment. */
const CONCURRENCY = 16;

export async function repeat(times: number, act: () => Promise<unknown>): Promise<void> {
  let left = times;
  const worker = async (): Promise<void> => {
    while (left-- > 0) await act();
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

/** An implementation in a process of its own, and the rooms that are open on it. */
export class ServerProcess {
  readonly rooms: Pair[] = [];
  private opened = 0;

  private constructor(
    readonly implementation: Implementation,
    private readonly child: ChildProcess,
    readonly port: number,
  ) {}

  static async start(implementation: Implementation): Promise<ServerProcess> {
    const [script, ...args] = implementation.args;
    const execArgv = ['--expose-gc', '--import', './bench/relay/probe.js'];
    // An empty environment, so that no GLENHOLD_ variable changes a limit.
    const child = fork(script, args, { execArgv, env: {}, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    // It logs as usual, since that is part of its cost. The end is kept for an error message.
    let log = '';
    child.stderr?.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-2000)));
    child.on('exit', () => {
      if (!child.killed) throw new Error(`${implementation.title} ended early:\n${log}`);
    });
    const port = await new Promise<number>((resolve) => {
      child.stdout?.on('data', (chunk: Buffer) => {
        const address = /Local: +(\S+)/.exec(chunk.toString());
        if (address) resolve(Number(new URL(address[1]).port));
      });
    });
    return new ServerProcess(implementation, child, port);
  }

  openRoom(): Promise<Pair> {
    return this.implementation.openRoom(this.port, this.opened++);
  }

  /** The first `count` rooms, opening more if needed. */
  async ensureRooms(count: number): Promise<Pair[]> {
    await repeat(count - this.rooms.length, async () => this.rooms.push(await this.openRoom()));
    return this.rooms.slice(0, count);
  }

  /** User and system time, of all its threads. */
  async cpuMicros(): Promise<number> {
    const { user, system } = await this.ask<NodeJS.CpuUsage>('cpu');
    return user + system;
  }

  /** After a garbage collection. */
  memory(): Promise<NodeJS.MemoryUsage> {
    return this.ask('memory');
  }

  async stop(): Promise<void> {
    await endProcess(this.child);
    for (const client of this.rooms.flat()) client.close();
  }

  private async ask<Answer>(question: 'cpu' | 'memory'): Promise<Answer> {
    this.child.send(question);
    return ((await once(this.child, 'message')) as [Answer])[0];
  }
}
