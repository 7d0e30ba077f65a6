import { launchChromium } from '../../e2e/support/chromium.ts';
import { GameServer } from '../../e2e/support/server.ts';
import { readOptions } from '../harness/options.ts';
import { buildGame } from '../harness/processes.ts';
import { report } from '../harness/report.ts';
import { ratioSpread, round, spread } from '../harness/statistics.ts';
import { against, judge, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { assertWorkload } from '../harness/workload.ts';
import { measureDownload } from './download.ts';
import type { Frames } from './frames.ts';
import { watchGame, watchPeer, type Case, type Setup } from './scenes.ts';

const { runs, ...durations } = readOptions().quick
  ? { runs: 1, warmUpMs: 500, watchMs: 2000 }
  : { runs: 3, warmUpMs: 7000, watchMs: 8000 };
const PEER_OMITS =
  'Decode snapshots, animate, cast shadows, play sound, or draw scenery, projectiles, effects or an interface';

type Measure = Exclude<keyof Frames, 'slowestPickMs'>;

/** One entry for each run. A game's run has two zooms. */
interface Samples {
  game: Frames[][];
  instanced: Frames[];
  /** Run once. */
  meshPerUnit: Frames;
}

/** Every page has a new browser context, and so a renderer process of its own. */
async function sample(setup: Setup, each: Case, count: number): Promise<Samples> {
  const samples: Samples = {
    game: [],
    instanced: [],
    meshPerUnit: await watchPeer(setup, 'meshPerUnit', each),
  };
  for (let run = 0; run < count; run++) {
    samples.game.push(await watchGame(setup, each));
    samples.instanced.push(await watchPeer(setup, 'instanced', each));
  }
  return samples;
}

/** For each run, the higher of the two zooms' values. */
const highest = ({ game }: Samples, key: Measure): number[] =>
  game.map((zooms) => Math.max(...zooms.map((frames) => frames[key])));

const instanced = (samples: Samples, key: Measure): number[] =>
  samples.instanced.map((frames) => frames[key]);

function row(title: string, samples: Samples, key: Measure): Cell[] {
  const digits = key === 'scriptMs' ? 2 : 0;
  const cell = (values: number[]): Cell =>
    values.length > 1 && key === 'scriptMs' ? spread(values) : spread(values, digits).median;
  return [
    title,
    ...[0, 1].map((zoom) => cell(samples.game.map((zooms) => zooms[zoom][key]))),
    cell(instanced(samples, key)),
    round(samples.meshPerUnit[key], digits),
  ];
}

buildGame();
const server = await new GameServer().start();
const browser = await launchChromium();
try {
  const brotli = await measureDownload(browser, server.url, true);
  const gzip = await measureDownload(browser, server.url, false);
  assertWorkload(brotli.firstKilobytes < gzip.firstKilobytes, 'only the first download to use Brotli', {
    brotli,
    gzip,
  });

  const setup = { browser, serverUrl: server.url, ...durations };
  const small = await sample(setup, { units: 256, quality: 'high' }, runs);
  const large = await sample(setup, { units: 2048, quality: 'high' }, runs);
  const largest = await sample(setup, { units: readOptions().quick ? 2560 : 10_240, quality: 'high' }, runs);
  const low = await sample(setup, { units: 256, quality: 'low' }, 1);
  const [scriptMsAt256, scriptMsAt2048] = [small, large].map((each) => spread(highest(each, 'scriptMs')));
  const [scriptVsInstancedAt256, scriptVsInstancedAt2048] = [small, large].map((each) =>
    ratioSpread(highest(each, 'scriptMs'), instanced(each, 'scriptMs')),
  );
  const scriptVsInstancedAt10240 = ratioSpread(highest(largest, 'scriptMs'), instanced(largest, 'scriptMs'));
  const pickMsAt10240 = spread(
    largest.game.map(([, afar]) => afar.slowestPickMs ?? NaN),
    1,
  );
  const drawCallsAt2048 = Math.max(...highest(large, 'mostDrawCalls'));
  const softwareFpsAtLow = round(Math.min(...low.game[0].map(({ fps }) => fps)));

  await report('view', {
    usesBrowser: true,
    json: {
      kilobytes: { brotli, gzip },
      drawCallsAt2048,
      scriptMsAt256: scriptMsAt256.median,
      scriptMsAt2048: scriptMsAt2048.median,
      softwareFpsAtLow,
      scriptVsInstancedAt10240: scriptVsInstancedAt10240.median,
      pickMsAt10240: pickMsAt10240.median,
      plainThree: {
        scriptMsAt256: small.meshPerUnit.scriptMs,
        scriptMsAt2048: large.meshPerUnit.scriptMs,
        softwareFps: low.meshPerUnit.fps,
      },
      instancedThree: {
        scriptMsAt256: spread(instanced(small, 'scriptMs')).median,
        scriptMsAt2048: spread(instanced(large, 'scriptMs')).median,
        softwareFps: low.instanced[0].fps,
      },
      spreads: { scriptMsAt256, scriptMsAt2048, scriptVsInstancedAt256, scriptVsInstancedAt2048 },
    },
    tables: [
      {
        caption: `A frame. Script times are over ${runs} runs, except those of a mesh for each unit:`,
        rows: [
          ['Measure', 'Usual zoom', 'From afar', 'InstancedMesh', 'A mesh for each unit'],
          row('Script ms, 256 units, `high`', small, 'scriptMs'),
          row('Frames a second there', small, 'fps'),
          row('Script ms, 2048 units, `high`', large, 'scriptMs'),
          row('Frames a second there', large, 'fps'),
          row('Draw calls there', large, 'mostDrawCalls'),
          row('Script ms, 10240 units, `high`', largest, 'scriptMs'),
          row('Frames a second there', largest, 'fps'),
          row('Draw calls there', largest, 'mostDrawCalls'),
          row('Frames a second in software, 256 units, `low`', low, 'fps'),
        ],
      },
      {
        caption: 'Against the targets, at the worse of the two zooms:',
        rows: [
          ['Measure', ...TARGET_HEADING, 'The peer does not'],
          ['Script ms, 256 units', ...against(scriptMsAt256, { atMost: 4 })],
          ["The same over InstancedMesh's", ...against(scriptVsInstancedAt256), PEER_OMITS],
          ['Script ms, 2048 units', ...against(scriptMsAt2048, { atMost: 10 })],
          ["The same over InstancedMesh's", ...against(scriptVsInstancedAt2048), 'The same'],
          [
            "Script ms over InstancedMesh's, 10240 units",
            ...against(scriptVsInstancedAt10240, { atMost: 2 }),
            'The same',
          ],
          ['The slowest click, box or order, 10240 units, ms', ...against(pickMsAt10240)],
          ['Draw calls, 2048 units', ...against(drawCallsAt2048, { atMost: 120 })],
          ['Frames a second in software', ...against(softwareFpsAtLow, { atLeast: 15 })],
        ],
      },
      {
        caption: 'kB from the server, from the title to playing:',
        rows: [
          ['Encoding', 'First visit', 'Target', 'Result', 'Second visit', 'Other hosts'],
          ...Object.entries({ Brotli: brotli, gzip }).map(([name, each]) => [
            name,
            round(each.firstKilobytes, 0),
            ...judge(each.firstKilobytes, { atMost: name === 'Brotli' ? 450 : 700 }),
            round(each.againKilobytes),
            each.otherHosts.join() || 'none',
          ]),
        ],
      },
    ],
  });
} finally {
  await browser.close();
  await server.kill();
}
