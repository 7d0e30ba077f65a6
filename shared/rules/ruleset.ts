import { AbilityKind, DEFAULT_ABILITIES } from './abilities.ts';
import { DEFAULT_BUILDINGS } from './buildings.ts';
import { derive, type Derived } from './derived.ts';
import { DEFAULT_ECONOMY } from './economy.ts';
import { DEFAULT_FORKS } from './forks.ts';
import { DEFAULT_PROJECTILES, ProjectileKind } from './projectiles.ts';
import { DEFAULT_UNITS, MAX_HEALTH } from './units.ts';
import { DEFAULT_WAVES } from './waves.ts';
import { DEFAULT_COMBAT } from './weapons.ts';

const DEFAULTS = {
  units: DEFAULT_UNITS,
  buildings: DEFAULT_BUILDINGS,
  forks: DEFAULT_FORKS,
  projectiles: DEFAULT_PROJECTILES,
  abilities: DEFAULT_ABILITIES,
  economy: DEFAULT_ECONOMY,
  combat: DEFAULT_COMBAT,
  waves: DEFAULT_WAVES,
};

/** The numbers that one match is played by. `mode` holds its mode's own, which only that mode reads. */
export type Ruleset = Readonly<typeof DEFAULTS & { mode: object; derived: Derived }>;

/** A deep partial. A table's rows are picked by name; any other array is replaced whole. */
type Patch<Of> = Of extends readonly (infer Row)[]
  ? Row extends { name: infer Name extends string }
    ? { [Each in Name]?: Patch<Row> }
    : Of
  : Of extends object
    ? { [Key in keyof Of]?: Patch<Of[Key]> }
    : Of;

/** A change to the rules, as plain data: `{ units: { redcap: { speed: 6 } } }`. */
export type RulesPatch<ModeRules = object> = Patch<typeof DEFAULTS & { mode: ModeRules }>;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The most that the World's columns and the wire can hold, by the name of the rule. */
const LIMITS: Record<string, number | undefined> = {
  health: MAX_HEALTH,
  heightMetres: 6.8,
  speed: 30,
  groundSpeed: 100,
  slowTicks: 0xff,
  burnTicks: 0xff,
  stuckTicks: 0xff,
  chillTicks: 0xff,
  lifeTicks: 0xffff,
  reloadTicks: 0xffff,
  trainTicks: 0xffff,
  workTicks: 0xffff,
};

function checkNumber(name: string, value: unknown, path: string): void {
  const max = LIMITS[name] ?? 1 << 29;
  const isWhole = name === 'health' || name.endsWith('Ticks');
  if (typeof value === 'number' && value >= 0 && value <= max && (!isWhole || Number.isInteger(value)))
    return;
  throw new RangeError(`${path} must be a ${isWhole ? 'whole ' : ''}number from 0 to ${max}.`);
}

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

/** Does not modify `base`. `path` names it in the error for a rule that does not exist. */
function applyPatch(base: unknown, patch: unknown, path: string): unknown {
  if (!isObject(base) || !isObject(patch) || Array.isArray(patch)) return patch;
  const patched = (Array.isArray(base) ? [...base] : { ...base }) as Record<string | number, unknown>;
  for (const [name, change] of Object.entries(patch)) {
    const key = Array.isArray(base) ? base.findIndex((row: { name?: string }) => row.name === name) : name;
    if (!Object.hasOwn(base, key)) throw new Error(`There is no rule ${path}.${name}.`);
    if (typeof patched[key] === 'number') checkNumber(name, change, `${path}.${name}`);
    patched[key] = applyPatch(patched[key], change, `${path}.${name}`);
  }
  return patched;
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
