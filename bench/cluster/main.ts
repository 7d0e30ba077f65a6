import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../e2e/support/chromium.ts';
import { Nodes } from '../../e2e/support/nodes.ts';
import { newProfile, openTab } from '../../e2e/support/player.ts';
import { readOptions } from '../harness/options.ts';
import { longestGapDuring, secondsFor } from '../harness/page.ts';
import { buildGame } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { round, spread } from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Target } from '../harness/table.ts';
import { assertWorkload } from '../harness/workload.ts';

const TRIALS = readOptions().quick ? 1 : 3;

interface Fault {
  title: string;
  isDedicated?: boolean;
  target?: Target;
  inject: (nodes: Nodes) => Promise<unknown>;
}

interface Outage {
  /** From the end of `inject` until the guest has three new snapshots. */
  resumeSeconds: number;
  /** The guest's longest wait for a snapshot, from before `inject`. */
  gapSeconds: number;
}

async function restartRedis({ redis }: Nodes): Promise<void> {
  await redis.kill();
  await sleep(3000);
  await redis.start();
}

async function hangRedis({ redis }: Nodes): Promise<void> {
  redis.hang();
  await sleep(30_000);
  redis.wake();
}

const FAULTS: Record<string, Fault> = {
  nodeKilled: {
    title: "The room's node is killed",
    target: { atMost: 10 },
    inject: ({ servers }) => servers[0].kill(),
  },
  dedicatedNodeKilled: {
    title: 'The same, with a dedicated master',
    isDedicated: true,
    target: { atMost: 10 },
    inject: ({ servers }) => servers[0].kill(),
  },
  nodeStopped: {
    title: "The room's node exits after SIGTERM",
    inject: ({ servers }) => servers[0].terminate(),
  },
  redisRestarted: {
    title: 'Redis is back, empty, after 3 s away',
    target: { atMost: 10 },
    inject: restartRedis,
  },
  dedicatedRedisRestarted: {
    title: 'The same, with a dedicated master',
    isDedicated: true,
    target: { atMost: 10 },
    inject: restartRedis,
  },
  redisHung: { title: 'Redis wakes, after hanging for 30 s', target: { atMost: 10 }, inject: hangRedis },
  dedicatedRedisHung: {
    title: 'The same, with a dedicated master',
    isDedicated: true,
    target: { atMost: 10 },
    inject: hangRedis,
  },
};

buildGame();
const browser = await launchChromium();

async function runTrial({ title, isDedicated = false, inject }: Fault): Promise<Outage> {
  progress(title);
  const nodes = await new Nodes().start();
  try {
    const query = isDedicated ? 'host=coop&master=server' : 'host=coop';
    const { host, guest } = await nodes.play(async (url) => openTab(await newProfile(browser), url), query);
    const before = await guest.waitForSnapshots(20);
    const { master } = await host.inspect();
    assertWorkload(before.route === 'relay', 'the guest on the relay', before.route);
    assertWorkload(master !== isDedicated, isDedicated ? 'a dedicated master' : 'the host as master', {
      master,
    });

    let resumeSeconds = NaN;
    const gapSeconds = await longestGapDuring(guest, async () => {
      await inject(nodes);
      // Three is more than can have been in flight.
      resumeSeconds = await secondsFor(() => guest.waitForSnapshots(3));
    });
    const after = await guest.until(({ tick }) => tick > before.tick);
    const isSameMatch = after.room === before.room && after.phase === 'playing' && after.units.length > 0;
    assertWorkload(isSameMatch && !after.master, 'the guest to go on in the same match', {
      ...after,
      units: undefined,
    });
    return { resumeSeconds: round(resumeSeconds), gapSeconds: round(gapSeconds) };
  } finally {
    for (const profile of browser.contexts()) await profile.close();
    await nodes.close();
  }
}

const resumes: Record<string, number[]> = {};
const gaps: Record<string, number[]> = {};
try {
  for (const [name, fault] of Object.entries(FAULTS)) {
    for (let trial = 0; trial < TRIALS; trial++) {
      const { resumeSeconds, gapSeconds } = await runTrial(fault);
      (resumes[name] ??= []).push(resumeSeconds);
      (gaps[name] ??= []).push(gapSeconds);
    }
  }
} finally {
  await browser.close();
}
await report('cluster', {
  usesBrowser: true,
  json: { ...resumes, longestGapSeconds: gaps },
  tables: [
    {
      caption: `Seconds until the guest has three new snapshots, over ${TRIALS} trials:`,
      rows: [
        ['After', ...TARGET_HEADING, 'Longest wait for a snapshot'],
        ...Object.entries(FAULTS).map(([name, { title, target }]) => [
          title,
          ...against(spread(resumes[name]), target),
          spread(gaps[name]),
        ]),
      ],
    },
  ],
});
