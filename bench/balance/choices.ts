import { DEFAULT_BOONS } from '../../shared/rules/choices/boons.ts';
import { DEFAULT_FORKS } from '../../shared/rules/choices/forks.ts';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import {
  marginOf,
  mean,
  median,
  quantile,
  round,
  spread,
  wilson,
  type Spread,
} from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Cell, type Table } from '../harness/table.ts';
import { ARMIES, forksByLot, MAX_HOLD_TICKS, type MatchResult } from './cases.ts';
import type { SkirmishResult } from './skirmish.ts';
import { caseOf, STRATEGIES } from './strategies.ts';

// Whether there is more than one good way to play.

const percent = (share: number): number => round(share * 100, 0);
const rateOf = (outcomes: boolean[]): number => mean(outcomes.map(Number));
const winsOf = (matches: MatchResult[]): boolean[] => matches.map(({ won }) => won);

function withInterval(outcomes: boolean[]): Cell {
  if (outcomes.length === 0) return '';
  const [least, most] = wilson(outcomes.filter(Boolean).length, outcomes.length).map(percent);
  return { least, median: percent(rateOf(outcomes)), most };
}

const signed = (share: number, margin: number): string =>
  `${share < 0 ? '−' : '+'}${Math.abs(percent(share))} ± ${percent(margin)}`;

/** Each boon is picked by lot, so its effect is how much more its matches are won than their case and their seed would predict. */
function boonEffects(
  matches: MatchResult[],
): { name: string; title: string; picks: number; effect: number; margin: number }[] {
  const rateLike = (match: MatchResult, key: 'name' | 'seed'): number =>
    rateOf(winsOf(matches.filter((each) => each[key] === match[key])));
  const residualOf = (match: MatchResult): number =>
    Number(match.won) - rateLike(match, 'name') - rateLike(match, 'seed') + rateOf(winsOf(matches));
  return DEFAULT_BOONS.map(({ name, title }) => {
    const gains = matches.filter(({ boons }) => boons.includes(name)).map(residualOf);
    return { name, title, picks: gains.length, effect: mean(gains), margin: marginOf(gains) };
  }).filter(({ picks }) => picks > 0);
}

export function summariseChoices(
  matches: MatchResult[],
  skirmishes: SkirmishResult[],
): { json: object; tables: Table[] } {
  const of = (...names: string[]): MatchResult[] => matches.filter(({ name }) => names.includes(name));
  const strategies = Object.entries(STRATEGIES)
    .map(([name, { title }]) => ({
      name,
      title,
      normal: of(caseOf(name, 'normal')),
      hard: of(caseOf(name, 'hard')),
    }))
    .filter(({ normal, hard }) => normal.length + hard.length > 0);
  const onNormal = strategies.flatMap(({ normal }) => normal);
  const forks = DEFAULT_FORKS.map(({ name, title }) => ({
    name,
    title,
    wins: winsOf(of('lots').filter(({ seed }) => forksByLot(seed).includes(name))),
  })).filter(({ wins }) => wins.length > 0);
  const boons = boonEffects(
    [...onNormal, ...of('unforked', 'alone', 'four')].filter((each) => each.boons.length > 0),
  );
  const armies = Object.keys(ARMIES)
    .map((name) => ({ name, holds: of(name).flatMap(({ holdSeconds }) => holdSeconds) }))
    .filter(({ holds }) => holds.length > 0);
  const [single, mix] = [false, true].map((isMix) =>
    Math.min(...armies.filter(({ name }) => name.includes('+') === isMix).map(({ holds }) => median(holds))),
  );
  const decided = skirmishes.filter(({ winner }) => winner !== null);
  const west = decided.filter(({ name }) => name !== 'farming').map(({ winner }) => winner === 0);
  const farming = decided
    .filter(({ name }) => name === 'farming')
    .map(({ winner, seed }) => winner === seed % 2);
  const json = {
    strategies: Object.fromEntries(
      strategies.map(({ name, normal, hard }) => [
        name,
        { normal: rateOf(winsOf(normal)), hard: rateOf(winsOf(hard)) },
      ]),
    ),
    quietShare: round(mean(onNormal.map(({ quietShare }) => quietShare)), 3),
    firstShotSeconds: round(median(onNormal.map(({ firstShotSeconds }) => firstShotSeconds)) ?? NaN),
    westWinRate: round(rateOf(west), 3),
    farmingWinRate: round(rateOf(farming), 3),
    forkWinRate: Object.fromEntries(forks.map(({ name, wins }) => [name, round(rateOf(wins), 3)])),
    boonEffect: Object.fromEntries(boons.map(({ name, effect }) => [name, round(effect, 3)])),
    armyHoldSeconds: Object.fromEntries(armies.map(({ name, holds }) => [name, round(median(holds))])),
  };
  const rates = Object.values(json.strategies);
  const isWhole = strategies.length === Object.keys(STRATEGIES).length;
  const measures: [isMeasured: boolean, row: () => Cell[]][] = [
    [
      isWhole && strategies.every(({ normal }) => normal.length > 0),
      () => [
        'Strategies that win at least 35% on Normal',
        ...against(rates.filter(({ normal }) => normal >= 0.35).length, { atLeast: 4 }),
      ],
    ],
    [
      isWhole && strategies.every(({ hard }) => hard.length > 0),
      () => [
        '% won by the best strategy on Hard',
        ...against(percent(Math.max(...rates.map(({ hard }) => hard))), { atLeast: 1, atMost: 50 }),
      ],
    ],
    [
      onNormal.length > 0,
      () => [
        '% of a Normal match with nothing in the air',
        ...against(
          spread(
            onNormal.map(({ quietShare }) => quietShare * 100),
            0,
          ),
          { atMost: 30 },
        ),
      ],
    ],
    [
      onNormal.length > 0,
      () => [
        'Seconds to the first shot, in the slowest match',
        ...against(
          round(
            quantile(
              onNormal.map(({ firstShotSeconds }) => firstShotSeconds),
              1,
            ),
          ),
          { atMost: 45 },
        ),
      ],
    ],
    [
      single + mix < Infinity,
      () => [
        'Versus: time for the best single kind, over the best mix’s',
        ...against(round(single / mix, 2), { atLeast: 1 }),
      ],
    ],
    [
      west.length > 0,
      () => [
        `% of ${west.length} Skirmishes won by the west`,
        ...against(withInterval(west) as Spread, { atLeast: 45, atMost: 55 }),
      ],
    ],
    [
      farming.length > 0,
      () => [
        `% of ${farming.length} won by never fighting, 1v1`,
        ...against(withInterval(farming) as Spread, { under: 50 }),
      ],
    ],
  ];
  const tables: Table[] = [
    {
      caption: 'Choices. A share of matches has its 95% interval:',
      rows: [
        ['Measure', ...TARGET_HEADING],
        ...measures.flatMap(([isMeasured, row]) => (isMeasured ? [row()] : [])),
      ],
    },
    {
      caption: 'Co-op strategies, each as two bots:',
      rows: [
        ['Strategy', 'Matches of each', '% won on Normal', '% won on Hard'],
        ...strategies.map(({ title, normal, hard }) => [
          title,
          Math.max(normal.length, hard.length),
          withInterval(winsOf(normal)),
          withInterval(winsOf(hard)),
        ]),
      ],
    },
    {
      caption: 'Forks, on Normal. In each match the bots may take only one fork of each tower, drawn by lot:',
      rows: [
        ['Fork', 'Matches', '% won'],
        ...forks.map(({ title, wins }) => [title, wins.length, withInterval(wins)]),
        ...(of('unforked').length > 0
          ? [['No forks at all', of('unforked').length, withInterval(winsOf(of('unforked')))]]
          : []),
      ],
    },
    {
      caption:
        'Boons that bots picked by lot after waves 3 and 6, on Normal. The effect is on the % won, beside the others that the seed offered:',
      rows: [
        ['Boon', 'Matches', 'Effect'],
        ...boons
          .sort((a, b) => b.effect - a.effect)
          .map(({ title, picks, effect, margin }) => [title, picks, signed(effect, margin)]),
      ],
    },
    {
      caption: `Versus: seconds that a bot's defence lasts against one army, up to ${MAX_HOLD_TICKS / TICK_HZ}:`,
      rows: [
        ['Army', 'Defences', 'Seconds'],
        ...armies.map(({ name, holds }) => [name, holds.length, spread(holds, 0)]),
      ],
    },
  ];
  return { json, tables };
}
