import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { resolve } from 'node:path';

/** Where servers keep their dedicated matches, in place of the user's own folder. */
export const STATE_FOLDER = resolve('test-results/state');

/** Finds free ports, for programs that cannot choose their own, such as Redis and nginx. */
export async function freePorts(count: number): Promise<number[]> {
  const holders = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(holders.map((holder) => once(holder, 'listening')));
  const ports = holders.map((holder) => (holder.address() as AddressInfo).port);
  await Promise.all(holders.map((holder) => once(holder.close(), 'close')));
  return ports;
}

/** Ends a process that was started here, and waits until it has gone. */
export async function endProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

/** Starts a program, and resolves with all that it has printed once that matches `ready`. */
export async function startProcess(
  command: string[],
  ready: RegExp,
  env = process.env,
): Promise<{ child: ChildProcess; output: string }> {
  const child = spawn(command[0], command.slice(1), { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  await new Promise<void>((done, reject) => {
    const read = (chunk: Buffer): void => {
      output += chunk.toString();
      if (ready.test(output)) done();
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', reject);
    child.on('exit', () => reject(new Error(`${command.join(' ')} ended early:\n${output}`)));
  });
  return { child, output };
}

/** The built `glenhold` command, as an operator runs it. */
export class GameServer {
  url = '';
  private child: ChildProcess | null = null;
  private ports = ['--port', '0', '--turn-port', '0', '--webrtc-port', '0'];

  /** `prefix` can put it in a network namespace. */
  constructor(
    private readonly flags = ['--host', '127.0.0.1'],
    private readonly prefix: string[] = [],
  ) {}

  /** After the first time, on the same ports. */
  async start(): Promise<this> {
    const glenhold = [process.execPath, 'dist/server/glenhold.js', '--secret', 'only for tests'];
    const { child, output } = await startProcess(
      [...this.prefix, ...glenhold, ...this.ports, ...this.flags],
      /Local:.*\n/,
      { ...process.env, XDG_STATE_HOME: STATE_FOLDER },
    );
    this.child = child;
    this.url = /Local: +(\S+)/.exec(output)?.[1] ?? '';
    this.ports = [
      '--port',
      new URL(this.url).port,
      '--turn-port',
      /TURN on UDP port (\d+)/.exec(output)?.[1] ?? '0',
      '--webrtc-port',
      '0',
    ];
    return this;
  }

  /** Sends SIGTERM, as an operator would, and returns the exit code. */
  async terminate(): Promise<number | null> {
    if (this.child) await endProcess(this.child, 'SIGTERM');
    return this.child?.exitCode ?? null;
  }

  /** It stops answering, and closes no connection. */
  hang(): void {
    this.child?.kill('SIGSTOP');
  }

  /** Kills it without a graceful shutdown, as in a crash. */
  async kill(): Promise<void> {
    if (this.child) await endProcess(this.child);
  }
}
