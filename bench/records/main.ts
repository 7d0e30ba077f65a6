import { launchChromium } from '../../e2e/support/chromium.ts';
import { GameServer } from '../../e2e/support/server.ts';
import { MAX_REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { readOptions } from '../harness/options.ts';
import { buildGame } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { median, round } from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { measureCost, measureSeeks } from './in-browser.ts';
import { play, type Played } from './sizes.ts';

const { quick } = readOptions();
const units = quick ? 1024 : MAX_REGISTER_SLOTS;
const played = {
  coop: await play({ mode: 'coop' }, quick ? 120 : 900),
  siege: await play({ mode: 'siege', start: 'last', units }, quick ? 80 : 360),
};

buildGame();
const [server, browser] = [await new GameServer().start(), await launchChromium()];

async function measure({
  seconds,
  peakUnits,
  replays,
  wireBytes,
  save,
  copyMs,
  megabytes,
}: Played): Promise<Record<string, number>> {
  progress(`In the browser, at ${peakUnits} units`);
  const cost = await measureCost(browser, server.url, save, quick ? 3000 : 50_000);
  const { openMs, seekMs } = await measureSeeks(browser, server.url, replays[0]);
  return {
    seconds: round(seconds, 0),
    peakUnits,
    replayMegabytes: round(replays[0].length / 1e6, 2),
    guestReplayMegabytes: round(replays[1].length / 1e6, 2),
    wireMegabytes: round(wireBytes / 1e6, 2),
    saveKilobytes: round(save.length / 1000, 0),
    copyMs: round(copyMs),
    scriptMs: round(cost.scriptMs),
    recordingPercent: round(cost.recordingPercent),
    longestMs: round(cost.longestMs),
    heapGrowth: round(megabytes[megabytes.length - 1] - megabytes[1]),
    openMs: round(openMs, 0),
    medianSeekMs: round(median(seekMs), 0),
    slowestSeekMs: round(Math.max(...seekMs), 0),
  };
}

try {
  const [coop, siege] = [await measure(played.coop), await measure(played.siege)];
  const row = (title: string, key: string): Cell[] => [title, coop[key], siege[key]];
  const worse = (key: string): number => Math.max(coop[key], siege[key]);
  const largest = (each: Record<string, number>): number =>
    Math.max(each.replayMegabytes, each.guestReplayMegabytes);
  await report('records', {
    usesBrowser: true,
    json: { coop, siege },
    tables: [
      {
        caption: 'Bot matches:',
        rows: [
          ['Measure', 'Co-op', `The last night at ${units.toLocaleString('en-GB')}`],
          row('Length, s', 'seconds'),
          row('Most units alive, of each 30 s', 'peakUnits'),
          row("The host's replay, MB", 'replayMegabytes'),
          row("A guest's replay, MB", 'guestReplayMegabytes'),
          row('The datagrams that the guest was sent, MB', 'wireMegabytes'),
          row('The largest save, kB', 'saveKilobytes'),
          row("An autosave's longest hold on the master, ms", 'copyMs'),
          row("The page's longest call for the records, ms", 'longestMs'),
          row("A frame's script time, ms", 'scriptMs'),
          row('The share of that for the records, %', 'recordingPercent'),
          row('Growth of the heap after half time, MB', 'heapGrowth'),
          row('Opening the replay and building its scene, ms', 'openMs'),
          row('A seek, median of 10, ms', 'medianSeekMs'),
        ],
      },
      {
        caption: 'Against the targets:',
        rows: [
          ['Measure', ...TARGET_HEADING],
          ['Replay of the Co-op, MB', ...against(largest(coop), { atMost: 1 })],
          ['Replay of the last night, MB', ...against(largest(siege), { atMost: 15 })],
          [
            "Recording's share of a frame's script time, %",
            ...against(worse('recordingPercent'), { atMost: 5 }),
          ],
          ['The slowest seek, ms', ...against(worse('slowestSeekMs'), { under: 1000 })],
        ],
      },
    ],
  });
} finally {
  await browser.close();
  await server.kill();
}
