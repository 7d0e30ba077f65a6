import { fullHealth, weaponOf } from '../../shared/rules/building-stats.ts';
import { DEFAULT_BUILDINGS } from '../../shared/rules/buildings.ts';
import type { EntityName } from '../../shared/rules/choices/counters.ts';
import { DEFAULT_FORKS, FIRST_FORK } from '../../shared/rules/choices/forks.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import type { LandName } from '../../shared/rules/settings.ts';
import { DEFAULT_UNITS } from '../../shared/rules/units.ts';
import type { Weapon } from '../../shared/rules/weapons.ts';
import type { IconName } from './icon.tsx';

// The descriptions and stats that the interface shows for units and buildings.

export type { EntityName };

type Description = Record<'title', string>;

export const ENTITY_INFO = Object.fromEntries(
  [...DEFAULT_UNITS, ...DEFAULT_BUILDINGS, ...DEFAULT_FORKS].map((rule) => [rule.name, rule as Description]),
) as Record<EntityName, Description>;

/** A mode may change what something is for. */
export const purposeOf = ({ units, buildings, forks }: Ruleset, name: EntityName): string =>
  [...units, ...buildings, ...forks].find((rule) => rule.name === name)?.purpose ?? '';

/** The land that has its model. */
export function homeOf(name: EntityName): LandName {
  const origin = DEFAULT_UNITS.find((rule) => rule.name === name)?.origin;
  return !origin || origin === 'mission' ? 'highlands' : origin;
}

export const isEntityName = (name: string): name is EntityName => name in ENTITY_INFO;

export type Stat = [icon: IconName, text: string];

const rounded = (value: number): number => Number(value.toFixed(1));

function weaponStats(rules: Ruleset, weapon: Weapon | null): Stat[] {
  if (!weapon) return [];
  const { damage } = weapon.type === 'blow' ? weapon : rules.projectiles[weapon.projectile];
  const volley = weapon.type === 'throw' && weapon.volley > 1 ? `${weapon.volley} × ` : '';
  const damageStat: Stat = ['attack', `${volley}${damage} every ${rounded(weapon.reloadTicks / TICK_HZ)} s`];
  if (weapon.type === 'blow') return [damageStat];
  const least = weapon.minRangeMetres ? `${weapon.minRangeMetres} to ` : '';
  return [damageStat, ['range', `Range ${least}${Math.round(weapon.rangeMetres)} m`]];
}

export function statsOf(rules: Ruleset, name: EntityName, level = 0): Stat[] {
  const unit = rules.units.find((rule) => rule.name === name);
  if (unit) {
    const music: Stat[] = unit.musicMetres ? [['sound', `Heard for ${unit.musicMetres} m`]] : [];
    return [
      ['heart', `Health ${unit.health}`],
      ...weaponStats(rules, unit.weapon),
      ...music,
      ['speed', `${unit.speed} m/s`],
    ];
  }
  const fork = rules.forks.findIndex((rule) => rule.name === name);
  if (fork >= 0) return statsOf(rules, rules.buildings[rules.forks[fork].tower].name, FIRST_FORK + fork);
  const kind = rules.buildings.findIndex((rule) => rule.name === name);
  const work: Stat[] = level ? [] : [['clock', `${rules.buildings[kind].workTicks / TICK_HZ} s for one man`]];
  return [
    ['heart', `Health ${fullHealth(rules, kind, level)}`],
    ...weaponStats(rules, weaponOf(rules, kind, level)),
    ...work,
  ];
}

/** A tower's stats at one level, each with what it was at another if that differs. */
export function changedStats(rules: Ruleset, name: EntityName, from: number, to: number): Stat[] {
  const before = statsOf(rules, name, from);
  return statsOf(rules, name, to).map(([icon, text], index) => [
    icon,
    text === before[index][1] ? text : `${text}, from ${before[index][1].replace(/^\D+/, '')}`,
  ]);
}
