import { COMPETENT, type Army, type BotStyle } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import type { VersusWorld } from '../../shared/modes/versus/simulation.ts';
import { BOON_NAMES } from '../../shared/rules/choices/boons.ts';
import { DEFAULT_BUILDINGS } from '../../shared/rules/buildings.ts';
import { DEFAULT_FORKS, type ForkName } from '../../shared/rules/choices/forks.ts';
import { Outcome, Stage } from '../../shared/rules/match.ts';
import { TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { MAP_NAMES, type MatchSettings } from '../../shared/rules/settings.ts';
import { DEFAULT_UNITS, isMustered } from '../../shared/rules/units.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import { boonsIn } from '../../shared/state/defence.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { sum } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import { driveDirectly } from '../../shared/testing/direct.ts';
import { caseOf, STRATEGIES } from './strategies.ts';

interface Case {
  settings: Partial<MatchSettings>;
  /** A bot for each seat, or null for two players who do nothing. */
  bots: BotStyle[] | null | ((seed: number) => BotStyle[]);
  /** Multiplies the number of seeds. */
  share?: number;
}

const pair = (style: BotStyle): BotStyle[] => [style, style];
export const TOWERS = DEFAULT_BUILDINGS.filter(({ weapon }) => weapon).map(({ name }) => name);

/** What the horde's bot sends in Versus. */
export const ARMIES: Record<string, Army> = {
  ...Object.fromEntries(DEFAULT_UNITS.filter(isMustered).map(({ name }) => [name, { [name]: 1 }])),
  'trow+bogle': { trow: 0.5, bogle: 1 },
  'giant+trow+bogle': { giant: 0.3, trow: 0.5, bogle: 1 },
};

/** One fork of each tower. Any sixteen seeds in a row have every such set, and have each on a different map than the last sixteen. */
export const forksByLot = (seed: number): ForkName[] =>
  TOWERS.map((_, tower) => DEFAULT_FORKS[2 * tower + (((seed + (seed >> 4)) >> tower) & 1)].name);

export const CASES: Record<string, Case> = {
  idle: { settings: { difficulty: 'easy' }, bots: null, share: 0.5 },
  easy: { settings: { difficulty: 'easy' }, bots: pair(COMPETENT), share: 0.5 },
  ...Object.fromEntries(
    Object.entries(STRATEGIES).flatMap(([name, { style }]) =>
      (['normal', 'hard'] as const).map((difficulty) => [
        caseOf(name, difficulty),
        { settings: { difficulty }, bots: pair(style) },
      ]),
    ),
  ),
  lots: { settings: {}, bots: (seed) => pair({ ...COMPETENT, forks: forksByLot(seed) }), share: 4 },
  unforked: { settings: {}, bots: pair({ ...COMPETENT, forks: [] }), share: 2 },
  boonless: { settings: {}, bots: pair({ ...COMPETENT, takesBoons: false }) },
  four: { settings: {}, bots: [...pair(COMPETENT), ...pair(COMPETENT)] },
  alone: { settings: {}, bots: [COMPETENT] },
  ...Object.fromEntries(
    TOWERS.map((name) => [name, { settings: {}, bots: pair({ ...COMPETENT, towers: [name] }), share: 0.5 }]),
  ),
  versus: { settings: { mode: 'versus' }, bots: pair(COMPETENT), share: 0.5 },
  ...Object.fromEntries(
    Object.entries(ARMIES).map(([name, army]) => [
      name,
      { settings: { mode: 'versus' }, bots: [COMPETENT, { ...COMPETENT, army }], share: 0.5 },
    ]),
  ),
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
  /** The share of its ticks in which nothing was in the air. */
  quietShare: number;
  firstShotSeconds: number;
  /** The boons of the first two picks of each bot. */
  boons: string[];
}

const MAX_TICKS = ticks(40 * 60);
const MAX_QUIET_TICKS = ticks(180);
/** One army's attack is given up after this long. */
export const MAX_HOLD_TICKS = ticks(600);
/** A later boon is picked only in a match that is going well, so it would seem to help. */
const LAST_BOON_WAVE = 8;

/** Through the master and the wire. */
export function drive(world: World, bots: BotStyle[] | null): () => void {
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

/** One whole match or, for an army, one defence. Seeds cycle through the three composed maps and a random one. */
export function play(name: string, seed: number): MatchResult {
  const { settings, bots } = CASES[name];
  const world = createWorld({
    ...DEFAULT_SETTINGS,
    seed,
    map: MAP_NAMES[seed % MAP_NAMES.length],
    ...settings,
  });
  const match: World['match'] & { turn?: number; wave?: number } = world.match;
  const styles = typeof bots === 'function' ? bots(seed) : (bots ?? [null, null]);
  // The cases of one seed pick different boons. Otherwise a boon's effect would be that of its seeds.
  const boonLot = Object.keys(CASES).indexOf(name);
  const tick = driveDirectly(
    world,
    styles.map((style) => style && { ...style, boonLot }),
  );
  const { holds } = world as Partial<VersusWorld>;
  const isDefenceOver = (): boolean =>
    name in ARMIES && (match.stage === Stage.interval || (holds?.ticks[0] ?? 0) >= MAX_HOLD_TICKS);
  let [quietTicks, firstShotTick, boons] = [0, 0, [] as string[]];
  let [peakUnits, peakProjectiles, kills, killedAt] = [0, 0, 0, 0];
  while (
    match.outcome === Outcome.open &&
    !isDefenceOver() &&
    match.tick < MAX_TICKS &&
    match.tick - killedAt < MAX_QUIET_TICKS
  ) {
    for (let left = TICK_HZ; left > 0; left--) {
      tick();
      if (world.projectiles.alive.includes(1)) firstShotTick ||= match.tick;
      else quietTicks++;
    }
    if ((match.wave ?? 0) <= LAST_BOON_WAVE) boons = BOON_NAMES.filter((_, boon) => boonsIn(world)[boon] > 0);
    peakUnits = Math.max(peakUnits, sum(world.units.alive));
    peakProjectiles = Math.max(peakProjectiles, sum(world.projectiles.alive));
    const progress = match.kills + (match.turn ?? 0);
    if (progress !== kills) [kills, killedAt] = [progress, match.tick];
  }
  assertWorkload(!!match.wave || settings.mode === 'versus', 'a wave to attack', { name, seed });
  assertWorkload(!bots || kills > 0 || name in ARMIES, 'the bots to kill something', { name, seed });
  return {
    name,
    seed,
    won: match.outcome === Outcome.held,
    stalled: match.outcome === Outcome.open && !isDefenceOver(),
    seconds: match.tick / TICK_HZ,
    wave: match.wave ?? 0,
    holdSeconds: [...(holds?.ticks ?? [])].filter(Boolean).map((held) => held / TICK_HZ),
    peakUnits,
    peakProjectiles,
    quietShare: quietTicks / match.tick,
    firstShotSeconds: firstShotTick / TICK_HZ,
    boons,
  };
}
