import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { Master } from '../../shared/master/master.ts';
import { remote } from '../../shared/master/receiver-profile.ts';
import { seededRandom } from '../../shared/netcode/random.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';
import { NetworkSimulator, PERFECT_NETWORK } from '../../shared/netcode/transport/network-simulator.ts';
import { TICK_MS, ticks } from '../../shared/rules/scale.ts';
import { createBattle } from '../harness/battle.ts';
import { readOptions } from '../harness/options.ts';
import { progress, report } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { activityBetween, assertFighting } from '../harness/workload.ts';
import { megabytes } from './heap.ts';
import { SALT, serveReplica, type Answer, type Turn } from './replica-thread.ts';

type Samples = Record<'master' | 'replica', number[]>;

async function measure(units: number, minutes: number[]): Promise<Samples> {
  const thread = new Worker(new URL(import.meta.url), { workerData: units });
  const before = await megabytes();
  const world = createBattle(units);
  const outbox: Uint8Array[] = [];
  const inner: Link = { receive: null, send: (datagram) => outbox.push(datagram) };
  let nowMs = 0;
  const now = (): number => nowMs;
  const link = new NetworkSimulator(
    inner,
    { ...PERFECT_NETWORK, delayMs: 30, loss: 0.02 },
    now,
    seededRandom(1),
  );
  const master = new Master(world, now);
  master.attach({ seat: 1, link, salt: SALT, profile: remote(world.settings) });

  async function runUntil(tick: number): Promise<Required<Answer>['reading']> {
    for (;;) {
      nowMs += TICK_MS;
      link.pump();
      thread.postMessage({
        nowMs,
        datagrams: outbox.splice(0),
        reads: world.match.tick >= tick,
      } satisfies Turn);
      const answered = once(thread, 'message') as Promise<[Answer]>;
      master.advance();
      const [{ datagrams, reading }] = await answered;
      for (const datagram of datagrams) inner.receive?.(datagram);
      if (reading) return reading;
    }
  }
  const samples: Samples = { master: [], replica: [] };
  for (const minute of minutes) {
    const earlier = await runUntil(ticks(minute * 60 - 1));
    const later = await runUntil(ticks(minute * 60));
    // The last second as the replica drew it, which shows that snapshots still arrive.
    assertFighting(units, activityBetween(earlier.units, later.units));
    progress(`${units} units: minute ${minute}`);
    earlier.units = later.units = [];
    samples.replica.push(round(later.megabytes));
    samples.master.push(round((await megabytes()) - before));
  }
  await thread.terminate();
  return samples;
}

async function main(): Promise<void> {
  const { quick } = readOptions();
  const minutes = quick ? [0.2, 0.3] : [10, 20, 30, 40, 50, 60];
  const results: Record<string, Samples> = {};
  for (const units of quick ? [256, 2560] : [256, 2560, 10_240])
    results[units] = await measure(units, minutes);
  const sizes = Object.entries(results);
  const together = ({ master, replica }: Samples): number[] =>
    master.map((each, index) => round(each + replica[index]));
  await report('memory', {
    json: {
      minutes,
      megabytes: Object.fromEntries(sizes.map(([units, each]) => [units, together(each)])),
      apart: results,
    },
    tables: [
      {
        caption: 'MB:',
        rows: [
          ['After minute', ...minutes],
          ...sizes.flatMap(([units, each]) =>
            Object.entries(each).map(([side, samples]) => [`${units} units, ${side}`, ...samples]),
          ),
        ],
      },
    ],
  });
}

await (parentPort ? serveReplica(parentPort, workerData as number) : main());
