import { COMPETENT } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import type { SkirmishWorld } from '../../shared/modes/skirmish/world.ts';
import { DEFAULT_ABILITIES } from '../../shared/rules/abilities.ts';
import { Outcome, sideOf } from '../../shared/rules/match.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { median, round, sum } from '../harness/statistics.ts';
import { judge, type Cell } from '../harness/table.ts';
import { assertWorkload } from '../harness/workload.ts';
import { driveDirectly } from '../../shared/testing/direct.ts';

/** Players a side, and a multiplier for the seeds, since a side's advantage is small beside the variance. */
export const SKIRMISHES: Record<string, { size: number; seedMultiplier: number }> = {
  '1v1': { size: 1, seedMultiplier: 5 },
  '2v2': { size: 2, seedMultiplier: 5 },
  '3v3': { size: 3, seedMultiplier: 6 },
  /** One bot never fights. It is west for an even seed. */
  farming: { size: 1, seedMultiplier: 3 },
};

export interface SkirmishResult {
  name: string;
  seed: number;
  /** A side, or null for a draw. */
  winner: number | null;
  /** By side. */
  scores: number[];
  /** The winner had fewer points at half time. */
  cameBack: boolean;
  /** For two minutes no Chieftain fell, no camp was cleared and no point was scored. */
  stalled: boolean;
  peakUnits: number;
  fellings: number;
  campsCleared: number;
  /** By `AbilityKind`. */
  uses: number[];
}

const MAX_QUIET_TICKS = ticks(120);
const HALF_TIME = ticks(4 * 60);

/** One whole Skirmish between bots. */
export function playSkirmish(name: string, seed: number): SkirmishResult {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'skirmish', size: SKIRMISHES[name].size, seed });
  const { match, bands } = world as SkirmishWorld;
  const tick = driveDirectly(
    world,
    Array.from({ length: world.seats }, (_, seat) => ({
      ...COMPETENT,
      avoidsFights: name === 'farming' && seat === seed % 2,
    })),
  );
  const scores = (): number[] =>
    [0, 1].map((side) => sum(bands.points.filter((_, seat) => sideOf(seat) === side)));
  // Each use of an ability moves the tick at which it is next ready.
  const readyTicks = DEFAULT_ABILITIES.map(() => new Set<string>());
  let [peakUnits, events, eventAt, stalled, atHalfTime] = [0, 0, 0, false, [0, 0]];
  while (match.outcome === Outcome.open) {
    for (let left = ticks(1); left > 0; left--) tick();
    peakUnits = Math.max(peakUnits, sum(world.units.alive));
    DEFAULT_ABILITIES.forEach(({ name }, kind) =>
      bands[`${name}Tick`].forEach((at, seat) => at > 0 && readyTicks[kind].add(`${seat} ${at}`)),
    );
    if (match.tick <= HALF_TIME) atHalfTime = scores();
    const happened = sum(bands.fell) + sum(bands.cleared) + sum(bands.points);
    if (happened !== events) [events, eventAt] = [happened, match.tick];
    stalled ||= match.tick - eventAt > MAX_QUIET_TICKS;
  }
  assertWorkload(events > 0, 'a Chieftain to fall or a camp to be cleared', { name, seed });
  const winner = match.outcome === Outcome.decided ? match.winner : null;
  return {
    name,
    seed,
    winner,
    scores: scores(),
    cameBack: winner !== null && atHalfTime[winner] < atHalfTime[1 - winner],
    stalled,
    peakUnits,
    fellings: sum(bands.fell),
    campsCleared: sum(bands.cleared),
    uses: readyTicks.map(({ size }) => size),
  };
}

/** Rates are from 0 to 1, and all else is the median match's. */
export function summarise(played: SkirmishResult[]): { figures: object; row: Cell[] } {
  const rate = (predicate: (each: SkirmishResult) => boolean): number =>
    round(played.filter(predicate).length / played.length, 3);
  const medianOf = (figure: (each: SkirmishResult) => number): number => median(played.map(figure));
  const figures = {
    matches: played.length,
    sideWinRate: [0, 1].map((side) => rate(({ winner }) => winner === side)),
    drawRate: rate(({ winner }) => winner === null),
    comebackRate: rate(({ cameBack }) => cameBack),
    score: [Math.max, Math.min].map((pick) => medianOf(({ scores }) => pick(...scores))),
    fellings: medianOf(({ fellings }) => fellings),
    campsCleared: medianOf(({ campsCleared }) => campsCleared),
    abilitiesUsed: Object.fromEntries(
      DEFAULT_ABILITIES.map(({ name }, kind) => [name, medianOf(({ uses }) => uses[kind])]),
    ),
    peakUnits: medianOf(({ peakUnits }) => peakUnits),
  };
  const percent = (share: number): number => round(share * 100, 0);
  return {
    figures,
    row: [
      played[0].name,
      figures.matches,
      [...figures.sideWinRate, figures.drawRate].map(percent).join(', '),
      ...judge(100 * Math.max(...figures.sideWinRate), { atMost: 60 }),
      percent(figures.comebackRate),
      figures.score.join(' to '),
      figures.fellings,
      figures.campsCleared,
      Object.values(figures.abilitiesUsed).join(', '),
      figures.peakUnits,
    ],
  };
}

export const SKIRMISH_HEADING: Cell[] = [
  'Case',
  'Matches',
  '% west, east, draw',
  'Target',
  'Result',
  '% won from behind at half time',
  'Score',
  'Fellings',
  'Camps',
  DEFAULT_ABILITIES.map(({ title }) => title).join(', '),
  'Peak units',
];
