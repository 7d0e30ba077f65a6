import type { ChildProcess } from 'node:child_process';
import { findProgram } from '../../scripts/programs.js';
import { endProcess, freePorts, startProcess } from './server.ts';

const program = findProgram('redis-server', 'valkey-server');

/** In CI a missing Redis is a failure, and elsewhere a reason to skip. */
export const lacksRedis = !program && !process.env.CI;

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

  async kill(): Promise<void> {
    if (this.child) await endProcess(this.child);
  }
}
