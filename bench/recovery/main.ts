import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lab, labObstacle } from '../../e2e/support/lab.ts';
import { median, progress, report, round } from '../report.ts';
import { TRIALS, type Pair } from './trials.ts';

const ROUNDS = 3;

const MEASURES: Record<string, [title: string, mostSeconds: number | string]> = {
  udpDies: ['UDP dies: longest wait for a snapshot', 1],
  udpReturns: ['UDP returns after 33 s: back on WebRTC', 20],
  guestMoves: ["Guest's address changes: longest wait", 1],
  hostMoves: ["Host's address changes: longest wait", 1],
  directAfterMove: ['Address changes: back on WebRTC', 20],
  reload: ['Guest reloads: playing again', 5],
  lossyReload: ['The same under 20% loss each way', 5],
  hostCloses: ["Host's tab closes: guest is master", 5],
  hostReloads: ['Host reloads: guest is master', 5],
  hostVanishes: ['Host vanishes: guest is master', 10],
  serverReturns: ['Server returns: a relayed match resumes', ''],
};

const obstacle = labObstacle();
if (obstacle) {
  console.error(obstacle);
  process.exit(1);
}
execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });

async function withPair<Result>(trial: (pair: Pair) => Promise<Result>): Promise<Result> {
  const lab = new Lab();
  try {
    const server = await lab.serve();
    const homes = [await lab.addHome('cone'), await lab.addHome('cone')];
    const { host, guest } = await lab.play(homes, '?host=battle&seed=1');
    await guest.until((state) => state.route === 'direct' && state.tick > 300);
    return await trial({ server, homes, host, guest });
  } finally {
    await lab.close();
  }
}

const samples: Record<string, number[]> = {};
for (let count = 0; count < ROUNDS * TRIALS.length; count++) {
  progress(`Trial ${count + 1} of ${ROUNDS * TRIALS.length}`);
  for (const [name, seconds] of Object.entries(await withPair(TRIALS[count % TRIALS.length]))) {
    (samples[name] ??= []).push(round(seconds, 2));
  }
}

/** A check on the wire benchmark's arithmetic: the same battle in real browsers, counted by the kernel. */
const kernelKbits = await withPair(async ({ homes }) => {
  const SECONDS = 45;
  const before = homes[1].received().bytes;
  await sleep(SECONDS * 1000);
  return round(((homes[1].received().bytes - before) * 8) / SECONDS / 1000);
});

report(
  { seconds: samples, kernelKbits },
  [
    [`Seconds, of ${ROUNDS} trials each`, 'median', 'worst', 'target'],
    ...Object.entries(MEASURES).map(([name, [title, most]]) => [
      title,
      median(samples[name]),
      Math.max(...samples[name]),
      most,
    ]),
  ],
  [
    ['Undisturbed, on the direct route', 'kbit/s'],
    ['IP bytes at the guest, by the kernel', kernelKbits],
  ],
);
