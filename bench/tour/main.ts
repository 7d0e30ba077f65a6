import { isMainThread } from 'node:worker_threads';
import { MISSIONS } from '../../shared/modes/tour/missions/index.ts';
import { LANDS } from '../../shared/rules/lands/lands.ts';
import { LAND_NAMES } from '../../shared/rules/settings.ts';
import { exitWith, readOptions } from '../harness/options.ts';
import { report } from '../harness/report.ts';
import { mean, median, round, wilson } from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { playOnAllCores, serveMatches } from '../harness/threads.ts';
import { MAX_MINUTES, playMission, type MissionResult, type Party } from './play.ts';

type Job = [mission: number, party: Party, seed: number];

/** Idle players differ only by chance, so they need few seeds. */
const IDLE_SEEDS = 2;

const winRateOf = (matches: MissionResult[]): number => round(mean(matches.map(({ won }) => Number(won))), 3);
const percent = (share: number): number => round(share * 100, 0);

function summarise(
  number: number,
  all: MissionResult[],
): Record<'number' | 'soloWinRate' | 'fourWinRate' | 'idleWinRate' | 'medianMinutes', number> & {
  timesEarned: number[];
} {
  const of = (...parties: Party[]): MissionResult[] =>
    all.filter(({ mission, party }) => mission === number && parties.includes(party));
  return {
    number,
    soloWinRate: winRateOf(of('solo')),
    fourWinRate: winRateOf(of('four')),
    idleWinRate: winRateOf(of('idle', 'idleFour')),
    medianMinutes: round(median(of('solo', 'four').map(({ minutes }) => minutes))),
    timesEarned: [1, 2, 4].map((star) => of('solo', 'four').filter(({ stars }) => stars & star).length),
  };
}

async function main(): Promise<void> {
  const { quick, ...options } = readOptions();
  const numbers =
    options.cases?.split(',').map(Number) ?? (quick ? [1] : MISSIONS.map((_, index) => index + 1));
  const seeds = Number(options.seeds ?? (quick ? 1 : 10));
  if (!numbers.every((number) => MISSIONS[number - 1]) || !Number.isInteger(seeds) || seeds < 1)
    exitWith(`Usage: npm run bench -- tour [--seeds N] [--cases 1,${MISSIONS.length}] [--json]`);
  const jobsOf = (party: Party, length: number): Job[] =>
    numbers.flatMap((mission) => Array.from({ length }, (_, index): Job => [mission, party, index + 1]));
  const idleSeeds = Math.min(seeds, IDLE_SEEDS);
  const results = await playOnAllCores<MissionResult>(import.meta.url, [
    ...jobsOf('solo', seeds),
    ...jobsOf('four', seeds),
    ...jobsOf('idle', idleSeeds),
    ...jobsOf('idleFour', idleSeeds),
  ]);

  const missions = numbers.map((number) => summarise(number, results));
  const lands = LAND_NAMES.map((land) => ({
    land,
    matches: results.filter(
      ({ mission, party }) => MISSIONS[mission - 1].land === land && (party === 'solo' || party === 'four'),
    ),
  })).filter(({ matches }) => matches.length > 0);
  const rates = lands.map(({ matches }) => winRateOf(matches));
  const stalledMatches = results.filter(({ stalled }) => stalled).length;
  const none = (title: string, count: number): Cell[] => [
    title,
    ...against(count, { atLeast: 0, atMost: 0 }),
  ];
  const countOf = (isFaulty: (mission: (typeof missions)[number]) => boolean): number =>
    missions.filter(isFaulty).length;
  await report('tour', {
    json: {
      missions,
      landWinRates: Object.fromEntries(lands.map(({ land }, index) => [land, rates[index]])),
      stalledMatches,
    },
    tables: [
      {
        caption: `Each mission on Normal, ${seeds} times by one bot and ${seeds} times by four:`,
        rows: [
          [
            'Mission',
            'Goal',
            '% won alone',
            '% won as four',
            '% won idle',
            'Median minutes',
            'Times each star was earned',
          ],
          ...missions.map((each) => [
            `${each.number}. ${MISSIONS[each.number - 1].title}`,
            MISSIONS[each.number - 1].goal.type,
            ...[each.soloWinRate, each.fourWinRate, each.idleWinRate].map(percent),
            each.medianMinutes,
            each.timesEarned.join(', '),
          ]),
        ],
      },
      {
        caption: 'By land, with the 95% interval:',
        rows: [
          ['Land', 'Matches', '% won'],
          ...lands.map(({ land, matches }, index): Cell[] => {
            const [least, most] = wilson(matches.filter(({ won }) => won).length, matches.length).map(
              percent,
            );
            return [LANDS[land].title, matches.length, { least, median: percent(rates[index]), most }];
          }),
        ],
      },
      {
        caption: 'Against the targets:',
        rows: [
          ['Count of', ...TARGET_HEADING],
          none(
            'Missions never won alone, or never as four',
            countOf((each) => each.soloWinRate * each.fourWinRate === 0),
          ),
          none(
            'Missions won by idle players',
            countOf((each) => each.idleWinRate > 0),
          ),
          none(
            'Missions with a median outside 5 to 12 minutes',
            countOf((each) => each.medianMinutes < 5 || each.medianMinutes > 12),
          ),
          none(
            'Missions with a star that was never earned',
            countOf((each) => each.timesEarned.includes(0)),
          ),
          none(
            'Lands won as often as the one before',
            rates.filter((rate, index) => rate >= rates[index - 1]).length,
          ),
          none(`Matches with no result after ${MAX_MINUTES} minutes`, stalledMatches),
        ],
      },
    ],
  });
}

if (isMainThread) await main();
else serveMatches((job: Job) => playMission(...job));
