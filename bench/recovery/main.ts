import { inLab, prepareLab } from '../harness/lab.ts';
import { readOptions } from '../harness/options.ts';
import { progress, report } from '../harness/report.ts';
import { round, spread } from '../harness/statistics.ts';
import { against, TARGET_HEADING } from '../harness/table.ts';
import { TRIALS, DEFAULT_UNITS } from './trials.ts';

const { rounds, ...waits } = readOptions().quick
  ? { rounds: 1, watchMs: 3000, blockedMs: 0, playMs: 0 }
  : { rounds: 3, watchMs: 8000, blockedMs: 25_000, playMs: 110_000 };

const MEASURES: Record<string, [title: string, targetSeconds?: number]> = {
  udpDies: ['UDP is blocked: longest wait for a snapshot', 1],
  udpReturns: [`UDP returns after ${(waits.watchMs + waits.blockedMs) / 1000} s: back on WebRTC`, 20],
  guestMoves: ["The guest's address changes: longest wait", 1],
  hostMoves: ["The host's address changes: longest wait", 1],
  directAfterMove: ['An address changes: back on WebRTC', 20],
  reload: ['The guest reloads: playing again', 5],
  lossyReload: ['The same under 20% loss each way', 5],
  hostCloses: ["The host's tab closes, two minutes in: the guest is master", 5],
  hostReloads: ['The host reloads: the guest is master', 5],
  hostFreezes: ["The host's page is frozen, as on a locked phone: the guest's longest wait", 1.5],
  hostVanishes: ["The host's network is cut: the guest is master", 4],
  serverReturns: ['The server returns: a relayed match resumes'],
};

prepareLab();
const samples: Record<string, number[]> = {};
for (let count = 0; count < rounds * TRIALS.length; count++) {
  progress(`Match ${count + 1} of ${rounds * TRIALS.length}`);
  const results = await inLab(DEFAULT_UNITS, (match) => TRIALS[count % TRIALS.length](match, waits));
  for (const [name, seconds] of Object.entries(results)) (samples[name] ??= []).push(round(seconds, 2));
}

await report('recovery', {
  usesBrowser: true,
  json: { seconds: samples },
  tables: [
    {
      caption: `Seconds, over ${rounds} trials:`,
      rows: [
        ['Fault', ...TARGET_HEADING],
        ...Object.entries(MEASURES).map(([name, [title, atMost]]) => [
          title,
          ...against(spread(samples[name]), atMost === undefined ? undefined : { atMost }),
        ]),
      ],
    },
  ],
});
