import type { ChildProcess } from 'node:child_process';
import { findRedis } from '../../scripts/support/programs.js';
import { isSkipped } from '../../scripts/support/requirements.js';
import { endProcess, freePorts, startProcess } from './server.ts';

const program = findRedis();

export const lacksRedis = isSkipped('redis');

/** A real Redis on loopback, which keeps nothing from one start to the next. */
export class RedisServer {
  url = '';
  private child: ChildProcess | null = null;

  /** After the first time, on the same port. */
  async start(): Promise<this> {
    this.url ||= `redis://127.0.0.1:${(await freePorts(1))[0]}`;
    const flags = ['--port', new URL(this.url).port, '--bind', '127.0.0.1', '--save', ''];
    this.child = (await startProcess([program ?? 'redis-server', ...flags], /Ready to accept/)).child;
    return this;
  }

  /** It stops answering, and closes no connection. */
  hang(): void {
    this.child?.kill('SIGSTOP');
  }

  wake(): void {
    this.child?.kill('SIGCONT');
  }

  async kill(): Promise<void> {
    if (this.child) await endProcess(this.child);
  }
}
