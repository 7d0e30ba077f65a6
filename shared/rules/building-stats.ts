import type { Ruleset } from './ruleset.ts';
import type { Throw } from './weapons.ts';

/** `level` is 0, or 1 once upgraded. */
export const weaponOf = (rules: Ruleset, kind: number, level: number): Throw | null =>
  level ? rules.derived.upgradedWeapons[kind] : rules.buildings[kind].weapon;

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
  const worth =
    (rules.buildings[kind].cost + level * upgradeCost(rules, kind)) * (percentBuilt < 100 ? 1 : saleShare);
  const undamaged = Math.floor(
    fullHealth(rules, kind, level) * (siteHealthShare + ((1 - siteHealthShare) * percentBuilt) / 100),
  );
  return Math.round(worth * Math.min(1, health / undamaged));
}
