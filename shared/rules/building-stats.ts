import { FIRST_FORK } from './choices/forks.ts';
import type { Ruleset } from './ruleset.ts';
import type { Throw } from './weapons.ts';

/** `level` is an index in `LEVEL_NAMES`. */
export const weaponOf = (rules: Ruleset, kind: number, level: number): Throw | null =>
  rules.derived.towerWeapons[kind][level];

/** The fork that a building has taken, if any. */
export function forkOf({ forks }: Ruleset, kind: number, level: number): Ruleset['forks'][number] | null {
  return level >= FIRST_FORK && forks[level - FIRST_FORK].tower === kind ? forks[level - FIRST_FORK] : null;
}

/** The forks that a kind of building can take, by `ForkKind`. */
export const forksOf = ({ forks }: Ruleset, kind: number): number[] =>
  [...forks.keys()].filter((fork) => forks[fork].tower === kind);

export const fullHealth = ({ buildings, economy }: Ruleset, kind: number, level: number): number =>
  Math.round(buildings[kind].health * (level ? economy.upgrade.health : 1));

export const upgradeCost = ({ buildings, economy }: Ruleset, kind: number): number =>
  Math.round(buildings[kind].cost * economy.upgrade.cost);

/** An unfinished building refunds its whole cost, and a finished one `saleShare` of it. Damage reduces both. */
export function salePrice(
  rules: Ruleset,
  kind: number,
  level: number,
  health: number,
  percentBuilt: number,
): number {
  const { saleShare, siteHealthShare } = rules.economy;
  const improvements = (level ? upgradeCost(rules, kind) : 0) + (forkOf(rules, kind, level)?.cost ?? 0);
  const worth = (rules.buildings[kind].cost + improvements) * (percentBuilt < 100 ? 1 : saleShare);
  const undamaged = Math.floor(
    fullHealth(rules, kind, level) * (siteHealthShare + ((1 - siteHealthShare) * percentBuilt) / 100),
  );
  return Math.round(worth * Math.min(1, health / undamaged));
}
