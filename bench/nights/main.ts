import { isMainThread } from 'node:worker_threads';
import { exitWith, readOptions } from '../harness/options.ts';
import { report } from '../harness/report.ts';
import { round, spread } from '../harness/statistics.ts';
import { against, type Cell } from '../harness/table.ts';
import { playOnAllCores, serveMatches } from '../harness/threads.ts';
import { CASES, play, type SiegeResult } from './cases.ts';

async function main(): Promise<void> {
  const { quick, ...options } = readOptions();
  const names = options.cases?.split(',') ?? (quick ? ['idle1024'] : Object.keys(CASES));
  const seeds = Number(options.seeds ?? (quick ? 1 : 12));
  if (!names.every((name) => name in CASES) || !Number.isInteger(seeds) || seeds < 1)
    exitWith(`Usage: npm run bench -- nights [--seeds N] [--cases ${Object.keys(CASES).join(',')}] [--json]`);
  const jobs = names.flatMap((name) =>
    Array.from({ length: Math.ceil(seeds * CASES[name].share) }, (_, index) => [name, index + 1]),
  );
  const results = await playOnAllCores<SiegeResult>(import.meta.url, jobs);
  const matchesOf = (name: string): SiegeResult[] => results.filter((each) => each.name === name);
  const winRate = (name: string): number =>
    matchesOf(name).filter(({ won }) => won).length / matchesOf(name).length;
  function row(name: string): Cell[] {
    const [all, lost] = [matchesOf(name), matchesOf(name).filter(({ won }) => !won)];
    const ofLost = (value: (each: SiegeResult) => number): Cell =>
      lost.length > 0 ? spread(lost.map(value)) : '';
    return [
      CASES[name].title,
      all.length,
      ...against(round(100 * winRate(name), 0), CASES[name].target),
      round(spread(all.map(({ minutes }) => minutes)).median),
      ofLost(({ night }) => night),
      ofLost(({ secondsToDawn }) => Math.round(secondsToDawn)),
      all.filter(({ stalled }) => stalled).length,
    ];
  }
  await report('nights', {
    json: {
      winRate: Object.fromEntries(names.map((name) => [name, winRate(name)])),
      stalledMatches: results.filter(({ stalled }) => stalled).length,
      matches: results,
    },
    tables: [
      {
        caption: 'Sieges between bots and the horde, on Normal unless it says otherwise:',
        rows: [
          [
            'Case',
            'Matches',
            '% won',
            'Target',
            'Result',
            'Minutes',
            'Lost on night',
            's short of dawn',
            'Stalled',
          ],
          ...names.map(row),
        ],
      },
    ],
  });
}

if (isMainThread) await main();
else serveMatches(play);
