import { AbilityKind } from './abilities.ts';
import { DEFAULT_BOONS } from './choices/boons.ts';
import { derive, type Derived } from './derived.ts';
import { applyPatch, checkNumber, DEFAULT_TABLES, type RulesPatch } from './patch.ts';
import { ProjectileKind } from './projectiles.ts';

const DEFAULTS = { ...DEFAULT_TABLES, boons: DEFAULT_BOONS };

/** The numbers that one match is played by. `mode` holds its mode's own, which only that mode reads. */
export type Ruleset = Readonly<typeof DEFAULTS & { mode: object; derived: Derived }>;

/** Rules that depend on each other. */
function checkRuleset({ buildings, projectiles, abilities, economy }: Omit<Ruleset, 'derived'>): void {
  for (const { name, health, weapon } of buildings) {
    if (weapon)
      checkNumber('health', Math.round(health * economy.upgrade.health), `An upgraded ${name}'s health`);
  }
  if (projectiles[ProjectileKind.haggis].splashMetres !== abilities[AbilityKind.haggis].radiusMetres)
    throw new RangeError(
      'rules.abilities.haggis.radiusMetres must equal rules.projectiles.haggis.splashMetres.',
    );
}

/** The default tables and a mode's own rules, with each patch applied in turn. Throws if a patch is invalid. */
export function createRuleset(mode: object = {}, patches: readonly RulesPatch[] = []): Ruleset {
  const rules = patches.reduce<unknown>((base, patch) => applyPatch(base, patch, 'rules'), {
    ...DEFAULTS,
    mode,
  }) as Omit<Ruleset, 'derived'>;
  checkRuleset(rules);
  return {
    ...rules,
    derived: derive(rules),
  };
}

/** Returns a function from the column `takenBy` to the rules with those boons, which repeats its last answer if it can. */
export function rulesByBoons(
  mode: object | undefined,
  patches: readonly RulesPatch[],
): (takenBy: ArrayLike<number>) => Ruleset {
  const base = createRuleset(mode, patches);
  let last = { key: '', rules: base };
  return (takenBy) => {
    const taken = base.boons.filter((_, boon) => takenBy[boon] > 0);
    if (taken.length === 0) return base;
    const key = taken.map(({ name }) => name).join();
    if (key !== last.key)
      last = { key, rules: createRuleset(mode, [...patches, ...taken.map(({ patch }) => patch)]) };
    return last.rules;
  };
}
