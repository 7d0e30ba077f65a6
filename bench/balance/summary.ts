import type { Results } from '../harness/report.ts';
import { median, round, spread } from '../harness/statistics.ts';
import { against, judge, TARGET_HEADING, type Cell, type Table, type Target } from '../harness/table.ts';
import { TOWERS, type MatchResult } from './cases.ts';
import { summariseChoices } from './choices.ts';
import { SKIRMISH_HEADING, SKIRMISHES, summarise, type SkirmishResult } from './skirmish.ts';

/** Each Co-op case's title, and the target for its percentage of wins. */
const DEFAULT_COOP: Record<string, [title: string, target?: Target]> = {
  idle: ['Nobody plays, easy', { atLeast: 0, atMost: 0 }],
  easy: ['Easy', { atLeast: 90 }],
  normal: ['Normal', { atLeast: 40, atMost: 80 }],
  hard: ['Hard', { atMost: 50 }],
  boonless: ['Normal, with no boons'],
  alone: ['Normal, alone'],
  four: ['Normal, as four'],
};

const percent = (rate: number): number => round(rate * 100, 0);

/** `names` are the cases that were played. */
export function summariseAll(names: string[], results: (MatchResult | SkirmishResult)[]): Results {
  const matches = results.filter((each) => 'won' in each);
  const skirmishResults = results.filter((each) => 'winner' in each);
  const matchesOf = (name: string): MatchResult[] => matches.filter((each) => each.name === name);
  const played = (all: string[]): string[] => all.filter((name) => names.includes(name));
  const skipped = (key: string, all: string[]): string[] =>
    all.filter((name) => !names.includes(name)).map((name) => `${key}.${name}`);
  const winRate = (name: string): number =>
    matchesOf(name).filter(({ won }) => won).length / matchesOf(name).length;
  const winRates = (all: string[]): Record<string, number> =>
    Object.fromEntries(played(all).map((name) => [name, winRate(name)]));
  const choices = summariseChoices(matches, skirmishResults);
  const skirmishes = played(Object.keys(SKIRMISHES).filter((name) => name !== 'farming')).map((name) => ({
    name,
    ...summarise(skirmishResults.filter((each) => each.name === name)),
  }));
  const holds = matchesOf('versus').flatMap(({ holdSeconds }) => holdSeconds);
  const stalled = (name: string): number[] =>
    results
      .filter((each) => each.stalled && each.name === name)
      .map(({ seed }) => seed)
      .sort((a, b) => a - b);

  function coopRow(name: string, title: string, target?: Target): Cell[] {
    const medianOf = (value: (each: MatchResult) => number): number =>
      round(median(matchesOf(name).map(value)));
    return [
      title,
      matchesOf(name).length,
      percent(winRate(name)),
      ...judge(percent(winRate(name)), target),
      medianOf(({ seconds }) => seconds / 60),
      medianOf(({ wave }) => wave),
      medianOf(({ peakUnits }) => peakUnits),
      medianOf(({ peakProjectiles }) => peakProjectiles),
    ];
  }
  // One kind of tower should do no better than the mix.
  const towerTarget = names.includes('normal') ? { atMost: percent(winRate('normal')) } : undefined;
  const tables: Table[] = [
    ...choices.tables,
    {
      caption: 'Co-op. The last four columns are medians:',
      rows: [
        [
          'Case',
          'Matches',
          '% won',
          'Target',
          'Result',
          'Minutes',
          'Last wave',
          'Peak units',
          'Peak projectiles',
        ],
        ...played(Object.keys(DEFAULT_COOP)).map((name) => coopRow(name, ...DEFAULT_COOP[name])),
        ...played(TOWERS).map((name) => coopRow(name, `Normal, only ${name}s`, towerTarget)),
      ],
    },
    {
      caption: 'Versus, with the usual bots:',
      rows: [
        ['Measure', ...TARGET_HEADING],
        ...played(['versus']).map(() => [
          'Seconds that a defence lasts',
          ...against(spread(holds, 0), { atLeast: 180, atMost: 480 }),
        ]),
      ],
    },
    {
      caption:
        'Skirmish. The target is for the side that wins more. From the score on, the columns are medians:',
      rows: [SKIRMISH_HEADING, ...skirmishes.map(({ row }) => row)],
    },
    {
      caption: 'Stalled matches:',
      rows: [
        ['Case', 'Matches', 'Seeds'],
        ['All', results.filter((each) => each.stalled).length],
        ...names
          .filter((name) => stalled(name).length > 0)
          .map((name) => [name, stalled(name).length, stalled(name).join(', ')]),
      ],
    },
  ];
  return {
    json: {
      ...choices.json,
      coopWinRate: winRates(Object.keys(DEFAULT_COOP)),
      oneTowerWinRate: winRates(TOWERS),
      versusMedianHoldSeconds: holds.length > 0 ? round(median(holds)) : null,
      skirmish: Object.fromEntries(skirmishes.map(({ name, figures }) => [name, figures])),
      stalledMatches: results.filter((each) => each.stalled).length,
    },
    skippedKeys: [
      ...skipped('coopWinRate', Object.keys(DEFAULT_COOP)),
      ...skipped('oneTowerWinRate', TOWERS),
      ...skipped('skirmish', Object.keys(SKIRMISHES)),
    ],
    tables: tables.filter(({ rows }) => rows.length > 1),
  };
}
