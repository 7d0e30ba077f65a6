import { kindTable } from '../kinds.ts';
import type { RulesPatch } from '../patch.ts';
import { Team } from '../scale.ts';
import { choiceOption, DIFFICULTY, type MatchSettings, type ModeOption } from '../settings.ts';
import { DEFAULT_UNITS } from '../units.ts';

/** A handicap that the host may choose. */
interface MutatorRule {
  title: string;
  purpose: string;
  /** The share by which it raises the score. */
  bonus: number;
  patch: RulesPatch;
}

const forHorde = (change: object): RulesPatch => ({
  units: Object.fromEntries(
    DEFAULT_UNITS.filter(({ team }) => team === Team.horde).map(({ name }) => [name, change]),
  ),
});

/** Links hold these names, so none is ever changed. */
export const { rules: MUTATORS } = kindTable({
  noWalls: {
    title: 'No walls',
    purpose: 'There are no dykes or gates.',
    bonus: 0.15,
    patch: { effects: { allowsWalls: false } },
  },
  fog: {
    title: 'Fog',
    purpose: 'Towers reach a fifth less far.',
    bonus: 0.3,
    patch: {
      effects: { towerRangeShare: { times: 0.8 }, fogMetres: 170 },
      buildings: { launcher: { purpose: 'Pierces a line and knocks it back. Slow, and shields stop it.' } },
      forks: {
        marksman: { purpose: 'One slow shot from far off. It picks giants out, and hits them hardest.' },
      },
    },
  },
  swift: {
    title: 'Swift horde',
    purpose: 'The horde is a third quicker.',
    bonus: 0.15,
    patch: forHorde({ speed: { times: 1.33 } }),
  },
  tough: {
    title: 'Thick hides',
    purpose: 'The horde has a quarter more health.',
    bonus: 0.3,
    patch: forHorde({ health: { times: 1.25 } }),
  },
  lean: {
    title: 'Lean year',
    purpose: 'The oats take half as long again.',
    bonus: 0.25,
    patch: { economy: { harvestTicks: { times: 1.5 } } },
  },
  leaderless: {
    title: 'Leaderless',
    purpose: 'Nobody has a Chieftain.',
    bonus: 0.25,
    patch: {
      chieftain: { isPresent: false },
      boons: { claymore: { isOffered: false }, seconds: { isOffered: false }, rally: { isOffered: false } },
    },
  },
} satisfies Record<string, MutatorRule>);

export const MUTATOR_OPTIONS = MUTATORS.map(({ name }) => choiceOption(name, ['off', 'on'], 'off'));

/** Those that are on, of a mode's options. */
export const mutatorsOf = (options: readonly ModeOption[], settings: MatchSettings): typeof MUTATORS =>
  MUTATORS.filter(({ name }) => settings[name] === 'on' && options.some((option) => option.name === name));

const SCORE_BY_DIFFICULTY = { easy: 0.6, normal: 1, hard: 1.6 };

/** A match's points, after its difficulty and its mutators. */
export const scoreFor = (points: number, settings: MatchSettings): number =>
  Math.round(
    points *
      SCORE_BY_DIFFICULTY[DIFFICULTY.of(settings)] *
      mutatorsOf(MUTATOR_OPTIONS, settings).reduce((sum, { bonus }) => sum + bonus, 1),
  );
