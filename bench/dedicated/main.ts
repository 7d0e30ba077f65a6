import { setTimeout as sleep } from 'node:timers/promises';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import { DEFAULT_SKIRMISH } from '../../shared/modes/skirmish/rules.ts';
import { MATCHES_PER_CORE } from '../../signaling/config/options.ts';
import { progress, report } from '../harness/report.ts';
import { mean, quantile, round } from '../harness/statistics.ts';
import { readOptions } from '../harness/options.ts';
import { against, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { assertFighting, assertWorkload, meanActivity } from '../harness/workload.ts';
import { BuiltServer } from './built-server.ts';
import { CLICKS_PER_SECOND, LoadGenerator, type Observations } from './load-generator.ts';
import { MELEE_UNITS, meleeCheckpoint, SETTINGS } from './workload.ts';
import { trafficTo, type Traffic } from './packets.ts';

const LIMITS = { receivedKbits: 80, sentKbits: 24, matchesPerCore: 20, latePercent: 1 };
const { quick, positionals } = readOptions();
const MATCHES = Number(positionals.find((word) => /^[1-9]\d*$/.test(word)) ?? (quick ? 2 : MATCHES_PER_CORE));
const ROUND_TRIP_MS = 100;
const COUNT_MS = quick ? 3000 : 15_000;
/** For the JIT, and for the backlog from starting many matches at once. */
const WARM_UP_MS = quick ? { wire: 1000, load: 1000 } : { wire: 4000, load: 25_000 };

/** The rates are checked loosely, since an overloaded server is a result. The tables give them exactly. */
function assertMelee({ activities, clicks, snapshots }: Observations, ms: number): void {
  assertFighting(MELEE_UNITS, meanActivity(activities));
  const perSecond = {
    clicks: (clicks * 1000) / ms / snapshots.length,
    snapshots: (Math.min(...snapshots) * 1000) / ms,
  };
  const holds = perSecond.clicks >= 0.75 * CLICKS_PER_SECOND && perSecond.snapshots >= SETTINGS.rate / 3;
  assertWorkload(holds, 'every player to click and to receive snapshots', perSecond);
}

/** One match, far enough away that its predictions are as old as a real player's. */
async function measureWire({ url }: BuiltServer): Promise<Record<string, number | null>> {
  const generator = new LoadGenerator(url, ROUND_TRIP_MS);
  await generator.addMatch();
  await sleep(WARM_UP_MS.wire);
  const [before, from] = [trafficTo(new URL(url).port), performance.now(), generator.take()];
  await sleep(COUNT_MS);
  const [after, ms, seen] = [trafficTo(new URL(url).port), performance.now() - from, generator.take()];
  await generator.leave();
  assertMelee(seen, ms);
  const most = (way: keyof Traffic): number | null => {
    const bytes = [...(after ?? [])].map(([socket, now]) => now[way] - (before?.get(socket) ?? now)[way]);
    return after && round((Math.max(...bytes) * 8) / ms);
  };
  return {
    units: round(meanActivity(seen.activities).alive),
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
  assertMelee(seen, ms);
  // Divided by the ticks that were run, so that a server that falls behind does not look cheaper.
  const cpuMsPerMatchSecond = ((after.cpuMs - before.cpuMs) / ticks) * TICK_HZ;
  const startCpuMs =
    (before.cpuMs - idle.cpuMs - ((before.ticks - idle.ticks) / TICK_HZ) * cpuMsPerMatchSecond) / MATCHES;
  const wholeMatchMs = cpuMsPerMatchSecond + Math.max(0, startCpuMs) / (DEFAULT_SKIRMISH.endTick / TICK_HZ);
  return {
    matches: MATCHES,
    loadClicksPerSecond: round((seen.clicks * 1000) / ms / seen.snapshots.length),
    startCpuMs: round(Math.max(0, startCpuMs), 0),
    loadUnits: round(meanActivity(seen.activities).alive),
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
  const kbits = (name: 'receivedKbits' | 'sentKbits'): Cell[] =>
    wire[name] === null ? ['needs `ss`'] : against(wire[name], { atMost: LIMITS[name] });
  await report('dedicated', {
    json: { ...wire, ...load, isPinned: server.isPinned, limits: LIMITS },
    tables: [
      {
        caption: `One match, for the player with the most traffic, at a ${ROUND_TRIP_MS} ms round trip:`,
        rows: [
          ['Measure', ...TARGET_HEADING],
          ['Units', wire.units ?? ''],
          ['Snapshots a second', wire.snapshotsPerSecond ?? ''],
          ["kbit/s received, in whole packets by the kernel's count", ...kbits('receivedKbits')],
          ['kbit/s sent', ...kbits('sentKbits')],
        ],
      },
      {
        caption: `${MATCHES} matches at once${server.isPinned ? ', on one core' : ''}, in one run:`,
        rows: [
          ['Measure', ...TARGET_HEADING],
          ['Units a match', load.loadUnits],
          ['Snapshots a second, a player', load.loadSnapshotsPerSecond],
          ['Clicks a second, a player', load.loadClicksPerSecond],
          ["ms of the server's CPU, for a match and a second", load.cpuMsPerMatchSecond],
          ['ms more, once, to start a match and compile', load.startCpuMs],
          [
            'Matches a core, at those costs',
            ...against(load.matchesPerCore, { atLeast: LIMITS.matchesPerCore }),
          ],
          [
            '% of ticks not done when the next was due',
            ...against(load.latePercent, { under: LIMITS.latePercent }),
          ],
          ['ms late at the player, p99 snapshot', load.p99SnapshotLateMs],
          ['MB a match, with its share of a thread', load.megabytesPerMatch],
        ],
      },
    ],
  });
} finally {
  await server.close();
}
