import { inLab } from '../harness/lab.ts';
import { median, progress, report, round } from '../harness/report.ts';
import { TRIALS } from './trials.ts';

const ROUNDS = 3;

const MEASURES: Record<string, [title: string, maxSeconds: number | string]> = {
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

const samples: Record<string, number[]> = {};
for (let count = 0; count < ROUNDS * TRIALS.length; count++) {
  progress(`Trial ${count + 1} of ${ROUNDS * TRIALS.length}`);
  for (const [name, seconds] of Object.entries(await inLab(256, TRIALS[count % TRIALS.length]))) {
    (samples[name] ??= []).push(round(seconds, 2));
  }
}

report({ seconds: samples }, [
  [`Seconds, of ${ROUNDS} trials each`, 'median', 'worst', 'target'],
  ...Object.entries(MEASURES).map(([name, [title, most]]) => [
    title,
    median(samples[name]),
    Math.max(...samples[name]),
    most,
  ]),
]);
