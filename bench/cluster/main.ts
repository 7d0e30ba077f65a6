import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../e2e/support/chromium.ts';
import { Nodes } from '../../e2e/support/nodes.ts';
import { newProfile, openTab } from '../../e2e/support/player.ts';
import { median, progress, report, round } from '../harness/report.ts';

const TRIALS = 3;

interface Fault {
  title: string;
  query: string;
  /** The clock starts when this is done. */
  inject: (nodes: Nodes) => Promise<unknown>;
}

const FAULTS: Record<string, Fault> = {
  nodeKilled: {
    title: "The room's node is killed",
    query: 'host=coop',
    inject: ({ servers }) => servers[0].kill(),
  },
  dedicatedNodeKilled: {
    title: 'The same, with a dedicated master',
    query: 'host=coop&master=server',
    inject: ({ servers }) => servers[0].kill(),
  },
  nodeStopped: {
    title: "The room's node gets SIGTERM",
    query: 'host=coop',
    inject: ({ servers }) => servers[0].terminate(),
  },
  redisRestarted: {
    title: 'Redis is back, empty, after 3 s',
    query: 'host=coop',
    inject: ({ redis }) =>
      redis
        .kill()
        .then(() => sleep(3000))
        .then(() => redis.start()),
  },
};

execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
const browser = await launchChromium();

async function secondsToResume({ title, query, inject }: Fault): Promise<number> {
  progress(title);
  const nodes = await new Nodes().start();
  try {
    const { guest } = await nodes.play(async (url) => openTab(await newProfile(browser), url), query);
    await guest.hears(20);
    await inject(nodes);
    const began = performance.now();
    // More than can have been on their way.
    await guest.hears(3);
    return (performance.now() - began) / 1000;
  } finally {
    for (const profile of browser.contexts()) await profile.close();
    await nodes.close();
  }
}

const seconds: Record<string, number[]> = {};
for (const [name, fault] of Object.entries(FAULTS)) {
  seconds[name] = [];
  while (seconds[name].length < TRIALS) seconds[name].push(round(await secondsToResume(fault)));
}
await browser.close();
report(seconds, [
  ['Seconds until a relayed guest on another node has three new snapshots', 'Median', 'Worst'],
  ...Object.entries(FAULTS).map(([name, { title }]) => [
    title,
    median(seconds[name]),
    Math.max(...seconds[name]),
  ]),
]);
