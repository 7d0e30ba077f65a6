import { setTimeout as sleep } from 'node:timers/promises';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import { SKIRMISH } from '../../shared/modes/skirmish/rules.ts';
import { progress, quantile, report, round } from '../harness/report.ts';
import { BuiltServer } from './built-server.ts';
import { CLICKS_PER_SECOND, LoadGenerator } from './load-generator.ts';
import { meleeCheckpoint } from './workload.ts';
import { trafficTo, type Traffic } from './packets.ts';

const LIMITS = { receivedKbits: 80, sentKbits: 24, matchesPerCore: 20, latePercent: 1 };
const MATCHES = Number(
  process.argv.slice(3).find((word) => /^[1-9]\d*$/.test(word)) ?? LIMITS.matchesPerCore,
);
const ROUND_TRIP_MS = 100;
const COUNT_MS = 15_000;
/** For the compiler, and for the backlog of starting so many at once. */
const WARM_UP_MS = { wire: 4000, load: 25_000 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** One match, far enough away that its predictions are as old as a real player's. */
async function measureWire({ url }: BuiltServer): Promise<Record<string, number | null>> {
  const generator = new LoadGenerator(url, ROUND_TRIP_MS);
  await generator.addMatch();
  await sleep(WARM_UP_MS.wire);
  const [before, from] = [trafficTo(new URL(url).port), performance.now(), generator.take()];
  await sleep(COUNT_MS);
  const [after, ms, seen] = [trafficTo(new URL(url).port), performance.now() - from, generator.take()];
  await generator.leave();
  const most = (way: keyof Traffic): number | null => {
    const bytes = [...(after ?? [])].map(([socket, now]) => now[way] - (before?.get(socket) ?? now)[way]);
    return after && round((Math.max(...bytes) * 8) / ms);
  };
  return {
    units: round(mean(seen.units)),
    snapshotsPerSecond: round((Math.min(...seen.snapshots) * 1000) / ms),
    receivedKbits: most('received'),
    sentKbits: most('sent'),
  };
}

async function measureLoad(server: BuiltServer): Promise<Record<string, number>> {
  const idle = await server.read();
  const generator = new LoadGenerator(server.url, 0);
  for (let count = 1; count <= MATCHES; count++) await generator.addMatch();
  await sleep(WARM_UP_MS.load);
  const before = await server.read();
  generator.take();
  await sleep(COUNT_MS);
  const after = await server.read();
  const seen = generator.take();
  await generator.leave();
  if (after.running !== MATCHES || after.restarts > 0) throw new Error('A master failed.');
  const [ticks, ms] = [after.ticks - before.ticks, after.atMs - before.atMs];
  // By the ticks that were run, so that a server that falls behind gains nothing by it.
  const cpuMsPerMatchSecond = ((after.cpuMs - before.cpuMs) / ticks) * TICK_HZ;
  const startCpuMs =
    (before.cpuMs - idle.cpuMs - ((before.ticks - idle.ticks) / TICK_HZ) * cpuMsPerMatchSecond) / MATCHES;
  const wholeMatchMs = cpuMsPerMatchSecond + Math.max(0, startCpuMs) / (SKIRMISH.endTick / TICK_HZ);
  return {
    matches: MATCHES,
    loadClicksPerSecond: round((seen.clicks * 1000) / ms / seen.snapshots.length),
    startCpuMs: round(Math.max(0, startCpuMs), 0),
    loadUnits: round(mean(seen.units)),
    loadSnapshotsPerSecond: round((mean(seen.snapshots) * 1000) / ms),
    cpuMsPerMatchSecond: round(cpuMsPerMatchSecond),
    matchesPerCore: round(1000 / wholeMatchMs),
    latePercent: round((100 * (after.lateTicks - before.lateTicks)) / ticks, 2),
    p99SnapshotLateMs: round(quantile(seen.lateMs, 0.99)),
    megabytesPerMatch: round((after.residentBytes - idle.residentBytes) / MATCHES / 1e6),
  };
}

const server = await BuiltServer.start(MATCHES, meleeCheckpoint());
try {
  progress('One match, for the wire');
  const wire = await measureWire(server);
  progress(`${MATCHES} matches at once`);
  const load = await measureLoad(server);
  const kbits = (name: string): number | string => wire[name] ?? 'needs ss';
  report(
    { ...wire, ...load, isPinned: server.isPinned, limits: LIMITS },
    [
      [
        `A 3v3 melee, ${CLICKS_PER_SECOND} clicks a second, ${ROUND_TRIP_MS} ms away`,
        'Worst player',
        'Limit',
      ],
      ['Units', wire.units ?? '', ''],
      ['Snapshots a second', wire.snapshotsPerSecond ?? '', ''],
      ['kbit/s received, in whole packets', kbits('receivedKbits'), LIMITS.receivedKbits],
      ['kbit/s sent', kbits('sentKbits'), LIMITS.sentKbits],
    ],
    [
      [`${MATCHES} of them at once${server.isPinned ? ', on one core' : ''}`, 'Measured', 'Target'],
      ['Units a match', load.loadUnits, ''],
      ['Snapshots a second', load.loadSnapshotsPerSecond, ''],
      ['Clicks a second', load.loadClicksPerSecond, ''],
      ["ms of the server's CPU, a match and a second", load.cpuMsPerMatchSecond, ''],
      ['ms more, once, to start it and compile', load.startCpuMs, ''],
      ['Matches a core, at those costs', load.matchesPerCore, `${LIMITS.matchesPerCore} or more`],
      ['% of ticks not done when the next was due', load.latePercent, `under ${LIMITS.latePercent}`],
      ['ms late at the player, p99 snapshot', load.p99SnapshotLateMs, ''],
      ['MB a match', load.megabytesPerMatch, ''],
    ],
  );
} finally {
  await server.close();
}
