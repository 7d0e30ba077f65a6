import { COMPETENT } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import type { SiegeWorld } from '../../shared/modes/siege/horde.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { MAP_NAMES, type MatchSettings } from '../../shared/rules/settings.ts';
import { drive } from '../balance/cases.ts';
import type { Target } from '../harness/table.ts';

interface Case {
  title: string;
  settings: Partial<MatchSettings>;
  /** With none, two players do nothing. */
  bots: number;
  /** The share of the seeds that it plays, since a large match takes a minute or more. */
  share: number;
  /** For the percentage won. */
  target?: Target;
}

const ABOUT_HALF = { atLeast: 30, atMost: 70 };
const NEVER = { atLeast: 0, atMost: 0 };
const SIZES = [1024, 4096, 10_240];
const bySize = (name: string, make: (units: number) => Case): Record<string, Case> =>
  Object.fromEntries(
    SIZES.map((units) => [`${name}${units}`, { ...make(units), title: `${make(units).title}, ${units}` }]),
  );

export const CASES: Record<string, Case> = {
  ...bySize('alone', (units) => ({
    title: 'One bot',
    settings: { units },
    bots: 1,
    share: units > 4096 ? 0.5 : 1,
    target: ABOUT_HALF,
  })),
  four: { title: 'Four bots, 4096', settings: {}, bots: 4, share: 1, target: ABOUT_HALF },
  easy: { title: 'One bot, Easy, 1024', settings: { units: 1024, difficulty: 'easy' }, bots: 1, share: 0.5 },
  hard: { title: 'One bot, Hard, 1024', settings: { units: 1024, difficulty: 'hard' }, bots: 1, share: 0.5 },
  ...bySize('idle', (units) => ({
    title: 'Nobody plays',
    settings: { units },
    bots: 0,
    share: 0.33,
    target: NEVER,
  })),
  ...bySize('untouched', (units) => ({
    title: 'The last night, untouched',
    settings: { units, start: 'last' },
    bots: 0,
    share: 0.33,
    target: NEVER,
  })),
  last: { title: 'The last night, one bot, 4096', settings: { start: 'last' }, bots: 1, share: 0.33 },
};

export interface SiegeResult {
  name: string;
  seed: number;
  won: boolean;
  stalled: boolean;
  minutes: number;
  night: number;
  /** Of a match that was lost. */
  secondsToDawn: number;
}

const MAX_TICKS = ticks(30 * 60);

/** One whole Siege, through the master. Seeds cycle through the three composed maps and a random one. */
export function play([name, seed]: [name: string, seed: number]): SiegeResult {
  const { settings, bots } = CASES[name];
  const map = MAP_NAMES[seed % MAP_NAMES.length];
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'siege', units: 4096, seed, map, ...settings });
  const { match } = world as SiegeWorld;
  const tick = drive(world, bots > 0 ? Array.from({ length: bots }, () => COMPETENT) : null);
  while (match.outcome === Outcome.open && match.tick < MAX_TICKS) tick();
  return {
    name,
    seed,
    won: match.outcome === Outcome.held,
    stalled: match.outcome === Outcome.open,
    minutes: match.tick / ticks(60),
    night: match.wave,
    secondsToDawn: (match.phaseEndTick - match.tick) / TICK_HZ,
  };
}
