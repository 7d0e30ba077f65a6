import { randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { endProcess, freePorts, startProcess } from '../../e2e/support/server.ts';
import { findProgram } from '../../scripts/support/programs.js';
import { exitWith, readOptions } from '../harness/options.ts';
import { buildGame } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { judge } from '../harness/table.ts';
import { assertWorkload } from '../harness/workload.ts';

const COUNTS = readOptions().quick ? [10_000] : [10_000, 100_000, 500_000, 1_000_000];
const AT_ONCE = 100;
/** From one address, few enough that every request is answered. */
const PORTS_PER_ADDRESS = 5;
const BINDING = Buffer.from('000100002112a442', 'hex');

if (process.platform !== 'linux')
  exitWith('This benchmark reads /proc, and sends from all over 127.0.0.0/8. It needs Linux.');

/** Sends one Binding request from a new port. Resolves to whether it was answered. */
async function request(index: number, port: number): Promise<boolean> {
  const source = 0x10000 + Math.floor(index / PORTS_PER_ADDRESS);
  const socket = createSocket('udp4').bind(0, `127.${source >> 16}.${(source >> 8) & 255}.${source & 255}`);
  socket.send(Buffer.concat([BINDING, randomBytes(12)]), port, '127.0.0.1');
  const isAnswered = await once(socket, 'message', { signal: AbortSignal.timeout(1000) }).then(
    () => true,
    () => false,
  );
  socket.close();
  return isAnswered;
}

/** Megabytes of growth after each of `counts` requests. */
async function measure(
  counts: number[],
  command: (port: number) => string[],
  ready: RegExp,
): Promise<number[]> {
  const [port] = await freePorts(1);
  const { child } = await startProcess(command(port), ready);
  const megabytes = (): number =>
    (Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
  try {
    await sleep(2000);
    const [before, growth] = [megabytes(), [] as number[]];
    let [sent, answered] = [0, 0];
    for (const count of counts) {
      progress(`Up to ${count} requests`);
      while (sent < count) {
        const batch = await Promise.all(Array.from({ length: AT_ONCE }, () => request(sent++, port)));
        answered += batch.filter(Boolean).length;
      }
      growth.push(round(megabytes() - before));
    }
    assertWorkload(answered > 0.99 * sent, 'the requests to be answered', { sent, answered });
    return growth;
  } finally {
    await endProcess(child);
  }
}

buildGame();
const glenhold = await measure(
  COUNTS,
  (port) => [
    ...[process.execPath, 'dist/server/glenhold.js', '--host=127.0.0.1', '--port=0'],
    ...[`--turn-port=${port}`, '--secret=only for a benchmark'],
  ],
  /Local:/,
);
const folder = mkdtempSync(join(tmpdir(), 'glenhold-coturn-'));
const coturn = findProgram('turnserver')
  ? await measure(
      // It keeps 20 kB for each port, so more would fill the machine's memory.
      COUNTS.slice(0, 1),
      (port) => [
        ...['stdbuf', '-oL', 'turnserver', '-n', '--listening-ip=127.0.0.1', `--listening-port=${port}`],
        ...['--no-tcp', '--no-tls', '--no-dtls', '--no-cli', '--use-auth-secret', '--static-auth-secret=x'],
        ...['--log-file=stdout', `--pidfile=${folder}/pid`, `--db=${folder}/db`],
      ],
      /Total auth threads|SQLite DB connection success/,
    )
  : null;
rmSync(folder, { recursive: true });

await report('turn', {
  json: { requests: COUNTS, megabytes: { glenhold, coturn } },
  tables: [
    {
      caption:
        'MB of growth in resident memory, after STUN Binding requests from different ports with no login:',
      rows: [
        ['Requests', 'Glenhold', 'Target', 'Result', 'coturn'],
        ...COUNTS.map((count, index) => [
          count,
          glenhold[index],
          ...judge(glenhold[index], index === 0 ? { atMost: 30 } : undefined),
          coturn ? (coturn[index] ?? '') : 'not installed',
        ]),
      ],
    },
  ],
});
