import { COMPETENT, type BotStyle } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import type { VersusWorld } from '../../shared/modes/versus/simulation.ts';
import { DEFAULT_BUILDINGS } from '../../shared/rules/buildings.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { DIFFICULTIES, MAP_NAMES, type MatchSettings } from '../../shared/rules/settings.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { sum } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';

interface Case {
  settings: Partial<MatchSettings>;
  /** A bot for each seat, or null for two players who do nothing. */
  bots: BotStyle[] | null;
}

const pair = (style: BotStyle): BotStyle[] => [style, style];
export const TOWERS = DEFAULT_BUILDINGS.filter(({ weapon }) => weapon).map(({ name }) => name);

export const CASES: Record<string, Case> = {
  idle: { settings: { difficulty: 'easy' }, bots: null },
  ...Object.fromEntries(
    DIFFICULTIES.map((difficulty) => [difficulty, { settings: { difficulty }, bots: pair(COMPETENT) }]),
  ),
  four: { settings: {}, bots: [...pair(COMPETENT), ...pair(COMPETENT)] },
  alone: { settings: {}, bots: [COMPETENT] },
  ...Object.fromEntries(
    TOWERS.map((name) => [name, { settings: {}, bots: pair({ ...COMPETENT, towers: [name] }) }]),
  ),
  versus: { settings: { mode: 'versus' }, bots: pair(COMPETENT) },
};

export interface MatchResult {
  name: string;
  seed: number;
  won: boolean;
  /** It had no result after far longer than any match should take, or nobody was killed for three minutes. */
  stalled: boolean;
  seconds: number;
  wave: number;
  holdSeconds: number[];
  peakUnits: number;
  peakProjectiles: number;
}

const MAX_TICKS = ticks(40 * 60);
const MAX_QUIET_TICKS = ticks(180);

export function drive(world: World, bots: Case['bots']): () => void {
  if (!bots) {
    step(
      world,
      [0, 1].map((seat) => ({ seat, seenTick: 0, command: { type: 'arrive' } })),
    );
    return () => step(world);
  }
  const match = new HeadlessMatch(world);
  bots.forEach((style, seat) => match.master.attachBot(seat, style));
  return () => match.tick();
}

/** One whole match, through the master and the wire. Seeds cycle through the three composed maps and a random one. */
export function play(name: string, seed: number): MatchResult {
  const { settings, bots } = CASES[name];
  const world = createWorld({
    ...DEFAULT_SETTINGS,
    seed,
    map: MAP_NAMES[seed % MAP_NAMES.length],
    ...settings,
  });
  const match: World['match'] & { turn?: number; wave?: number } = world.match;
  const tick = drive(world, bots);
  let [peakUnits, peakProjectiles, kills, killedAt] = [0, 0, 0, 0];
  while (
    match.outcome === Outcome.open &&
    match.tick < MAX_TICKS &&
    match.tick - killedAt < MAX_QUIET_TICKS
  ) {
    for (let left = TICK_HZ; left > 0; left--) tick();
    peakUnits = Math.max(peakUnits, sum(world.units.alive));
    peakProjectiles = Math.max(peakProjectiles, sum(world.projectiles.alive));
    const progress = match.kills + (match.turn ?? 0);
    if (progress !== kills) [kills, killedAt] = [progress, match.tick];
  }
  assertWorkload(!!match.wave || settings.mode === 'versus', 'a wave to attack', { name, seed });
  assertWorkload(!bots || kills > 0, 'the bots to kill something', { name, seed });
  return {
    name,
    seed,
    won: match.outcome === Outcome.held,
    stalled: match.outcome === Outcome.open,
    seconds: match.tick / TICK_HZ,
    wave: match.wave ?? 0,
    holdSeconds: [...((world as Partial<VersusWorld>).holds?.ticks ?? [])]
      .filter(Boolean)
      .map((held) => held / TICK_HZ),
    peakUnits,
    peakProjectiles,
  };
}
