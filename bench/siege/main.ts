import { MAX_REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { readOptions } from '../harness/options.ts';
import { isJobProcess, runJob, serveJob } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { round, sum } from '../harness/statistics.ts';
import { against, judge, TARGET_HEADING, type Cell, type Target } from '../harness/table.ts';
import { measureServed, type Served } from './served.ts';
import { timeDetour, timeSteps, type TickTimes } from './ticks.ts';
import type { Job } from './workload.ts';

const WORK = { served: measureServed, far: measureServed, step: timeSteps, detour: timeDetour };

async function main(): Promise<void> {
  const { units, seconds } = readOptions().quick
    ? { units: 1024, seconds: 2 }
    : { units: MAX_REGISTER_SLOTS, seconds: 30 };
  function run<Result>(part: Job['part'], forSeconds = seconds): Promise<Result> {
    progress(`${units} units: ${part}`);
    return runJob(import.meta.url, { part, units, seconds: forSeconds } satisfies Job);
  }
  const served = await run<Served>('served');
  const far = (await run<Served>('far', Math.min(seconds, 15))).guests.slice(-1);
  const [steps, detour] = [
    await run<TickTimes>('step'),
    await run<TickTimes>('detour', Math.min(seconds, 10)),
  ];
  const worst = (key: 'kbits' | 'errorPixelsP99'): number =>
    Math.max(...served.guests.map((guest) => guest[key]));
  const json = {
    peakUnits: served.peakUnits,
    kbps: worst('kbits'),
    onScreenErrorPixelsP99: worst('errorPixelsP99'),
    tickMsP99: served.tickMs.p99,
    timeVsDetour: round(steps.meanMs / detour.meanMs, 2),
    hostUploadKbps: round(sum(served.guests.map(({ kbits }) => kbits))),
    served,
    far: far[0],
    steps,
    detour,
  };
  const row = (title: string, measured: number, must?: Target, aim?: Target): Cell[] => [
    title,
    ...against(measured, must),
    ...judge(measured, aim),
  ];
  await report('siege', {
    json,
    tables: [
      {
        caption: `The height of the last night at ${units.toLocaleString('en-GB')}, over ${seconds} s, with a host and three guests:`,
        rows: [
          ['Measure', ...TARGET_HEADING, 'Aim', 'Result'],
          row('Most alive at once', json.peakUnits, { atLeast: 9700 }),
          row('Fewest', served.leastUnits),
          row('Felled a second', served.killsPerSecond),
          row('Wall stones broken', served.breaches),
          row('kbit/s at a guest, the most of three', json.kbps, { atMost: 256 }, { atMost: 128 }),
          row('Drawn error on screen, p99, px', json.onScreenErrorPixelsP99, { atMost: 2 }, { atMost: 1 }),
          row("The host's upload, kbit/s", json.hostUploadKbps),
          row("The master's whole tick, p99, ms", json.tickMsP99, { atMost: 16 }, { atMost: 8 }),
          row('Its mean', served.tickMs.mean),
          row('The simulation alone, p99, ms', round(steps.p99Ms), { atMost: 16 }, { atMost: 8 }),
          row('Its mean', round(steps.meanMs)),
          row("DetourCrowd's mean", round(detour.meanMs)),
          row('The simulation over DetourCrowd', json.timeVsDetour),
          row('Units that the lobby reckons this machine holds', steps.capacity ?? 0),
        ],
      },
      {
        caption: 'By what a guest looks at:',
        rows: [
          ['View', 'On screen', 'kbit/s', 'Error, p99, px', 'Snapshots a second'],
          ...[...served.guests, ...far].map((guest) => Object.values(guest)),
        ],
      },
    ],
    headline: {
      caption: "A Siege's last night, with a host and three guests at a 100 ms round trip:",
      rows: [
        ['Alive at once', 'kbit/s at a guest', 'Error on screen, p99', "The master's tick, p99"],
        [json.peakUnits, json.kbps, `${json.onScreenErrorPixelsP99} px`, `${json.tickMsP99} ms`],
      ],
    },
  });
}

await (isJobProcess() ? serveJob((job: Job) => WORK[job.part](job)) : main());
