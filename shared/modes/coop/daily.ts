import { randomAt } from '../../netcode/random.ts';
import { MUTATOR_OPTIONS, MUTATORS, mutatorsOf } from '../../rules/choices/mutators.ts';
import {
  LAND_NAMES,
  rangeOption,
  type MatchSettings,
  type ModeOption,
  type SettingsChange,
} from '../../rules/settings.ts';
import type { Mode } from '../mode.ts';
import { coop } from './mode.ts';
import { coopPatch } from './rules.ts';

/** From 1970 to the end of 2099. */
export const DAY = { ...rangeOption('day', 0, 47_481, 0), isDay: true } as ModeOption<number>;

/** What multiplies each wave, before the mutators' bonuses divide it. */
const STRENGTH = 1.45;

/** All that a day decides. People share links to days, so what this gives for one never changes. */
function challengeOf(settings: MatchSettings): SettingsChange {
  const day = DAY.of(settings);
  const drawn = (index: number, below: number): number =>
    Math.floor(randomAt(0xda11, day * 4 + index) * below);
  const names = ['noWalls', 'fog', 'swift', 'tough', 'lean', 'leaderless'];
  const first = drawn(1, names.length);
  const pair = [names[first], names[(first + 1 + drawn(2, names.length - 1)) % names.length]];
  return {
    seed: drawn(0, 100_000),
    map: 'random',
    land: LAND_NAMES[day % 4],
    difficulty: 'normal',
    ...Object.fromEntries(MUTATORS.map(({ name }) => [name, pair.includes(name) ? 'on' : 'off'])),
  };
}

/** A Co-op whose seed, land and two mutators follow from the day. */
export const daily: Mode = {
  ...coop,
  title: 'Daily challenge',
  summary: 'One seed, one land and two mutators, the same for everyone until midnight UTC.',
  options: [DAY],
  fixedSettings: challengeOf,
  patch(settings) {
    const handicap = mutatorsOf(MUTATOR_OPTIONS, settings).reduce((sum, { bonus }) => sum + bonus, 1);
    return [coopPatch(settings), { waves: { strength: STRENGTH / handicap } }];
  },
};
