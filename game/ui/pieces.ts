import { fullHealth, weaponOf } from '../../shared/rules/building-stats.ts';
import { DEFAULT_BUILDINGS, type BuildingName } from '../../shared/rules/buildings.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import { DEFAULT_UNITS, type UnitName } from '../../shared/rules/units.ts';
import type { Weapon } from '../../shared/rules/weapons.ts';
import type { IconName } from './icon.tsx';

// What the interface tells of a unit or a building.

export type PieceName = UnitName | BuildingName;

type Told = Record<'title' | 'purpose', string>;

export const PIECES = Object.fromEntries(
  [...DEFAULT_UNITS, ...DEFAULT_BUILDINGS].map((rule) => [rule.name, rule as Told]),
) as Record<PieceName, Told>;

export const isPiece = (name: string): name is PieceName => name in PIECES;

/** What each does well against. What it is weak against follows, so the two never disagree. */
const BEATS: Partial<Record<PieceName, PieceName[]>> = {
  scotsman: ['giant'],
  tosser: ['redcap'],
  slinger: ['kelpie', 'bogle', 'giant'],
  mortar: ['redcap', 'trow', 'nuckelavee'],
  launcher: ['bogle', 'giant'],
  chute: ['trow', 'redcap'],
  dyke: ['bogle'],
  redcap: ['slinger', 'launcher'],
  bogle: ['tosser', 'piper', 'chute'],
  trow: ['scotsman', 'slinger', 'launcher'],
  kelpie: ['scotsman', 'piper', 'mortar'],
  giant: ['dyke', 'gate', 'bothy', 'factory'],
  nuckelavee: ['scotsman', 'dyke', 'gate'],
};

export const goodAgainst = (name: PieceName): PieceName[] => BEATS[name] ?? [];

export const weakAgainst = (name: PieceName): PieceName[] =>
  (Object.keys(BEATS) as PieceName[]).filter((other) => goodAgainst(other).includes(name));

export type Figure = [icon: IconName, words: string];

const rounded = (value: number): number => Number(value.toFixed(1));

function weaponFigures(rules: Ruleset, weapon: Weapon | null): Figure[] {
  if (!weapon) return [];
  const { damage } = weapon.type === 'blow' ? weapon : rules.projectiles[weapon.projectile];
  const harm: Figure = ['attack', `${damage} every ${rounded(weapon.reloadTicks / TICK_HZ)} s`];
  if (weapon.type === 'blow') return [harm];
  const least = weapon.minRangeMetres ? `${weapon.minRangeMetres} to ` : '';
  return [harm, ['range', `Range ${least}${Math.round(weapon.rangeMetres)} m`]];
}

export function figuresOf(rules: Ruleset, name: PieceName, level = 0): Figure[] {
  const unit = rules.units.find((rule) => rule.name === name);
  if (unit) {
    const music: Figure[] = unit.musicMetres ? [['sound', `Heard for ${unit.musicMetres} m`]] : [];
    return [
      ['heart', `Health ${unit.health}`],
      ...weaponFigures(rules, unit.weapon),
      ...music,
      ['speed', `${unit.speed} m/s`],
    ];
  }
  const kind = rules.buildings.findIndex((rule) => rule.name === name);
  const work: Figure[] = level
    ? []
    : [['clock', `${rules.buildings[kind].workTicks / TICK_HZ} s for one man`]];
  return [
    ['heart', `Health ${fullHealth(rules, kind, level)}`],
    ...weaponFigures(rules, weaponOf(rules, kind, level)),
    ...work,
  ];
}
