import { DEFAULT_ABILITIES, DEFAULT_CHIEFTAIN } from './abilities.ts';
import { DEFAULT_BUILDINGS } from './buildings.ts';
import { DEFAULT_ECONOMY } from './economy.ts';
import { DEFAULT_EFFECTS } from './choices/effects.ts';
import { DEFAULT_FORKS } from './choices/forks.ts';
import { DEFAULT_GROUND } from './lands/ground.ts';
import { DEFAULT_PROJECTILES } from './projectiles.ts';
import { DEFAULT_UNITS, MAX_HEALTH } from './units.ts';
import { DEFAULT_WAVES } from './choices/waves.ts';
import { DEFAULT_COMBAT } from './weapons.ts';

/** Every rule but the boons, which are themselves patches to these. */
export const DEFAULT_TABLES = {
  units: DEFAULT_UNITS,
  buildings: DEFAULT_BUILDINGS,
  forks: DEFAULT_FORKS,
  projectiles: DEFAULT_PROJECTILES,
  abilities: DEFAULT_ABILITIES,
  chieftain: DEFAULT_CHIEFTAIN,
  economy: DEFAULT_ECONOMY,
  combat: DEFAULT_COMBAT,
  effects: DEFAULT_EFFECTS,
  waves: DEFAULT_WAVES,
  ground: DEFAULT_GROUND,
};

/** A deep partial. A table's rows are picked by name; any other array is replaced whole. A number may be multiplied. */
type Patch<Of> = Of extends readonly (infer Row)[]
  ? Row extends { name: infer Name extends string }
    ? { [Each in Name]?: Patch<Row> }
    : Of
  : Of extends object
    ? { [Key in keyof Of]?: Patch<Of[Key]> }
    : Of extends number
      ? number | { times: number }
      : Of;

/** A change to the rules, as plain data: `{ units: { redcap: { speed: 6, health: { times: 2 } } } }`. */
export type RulesPatch<ModeRules = object> = Patch<typeof DEFAULT_TABLES & { mode: ModeRules }> & {
  boons?: Record<string, { isOffered?: boolean; purpose?: string; patch?: RulesPatch }>;
};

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
  exposedTicks: 0xff,
  stunTicks: 0xff,
  lifeTicks: 0xffff,
  reloadTicks: 0xffff,
  trainTicks: 0xffff,
  workTicks: 0xffff,
};

const isWhole = (name: string): boolean => /^(health|damage|ticks)$|Ticks$/.test(name);

export function checkNumber(name: string, value: unknown, path: string): void {
  const max = LIMITS[name] ?? 1 << 29;
  if (typeof value === 'number' && value >= 0 && value <= max && (!isWhole(name) || Number.isInteger(value)))
    return;
  throw new RangeError(`${path} must be a ${isWhole(name) ? 'whole ' : ''}number from 0 to ${max}.`);
}

function numberAfter(name: string, before: number, change: unknown): unknown {
  if (!isObject(change) || typeof change.times !== 'number') return change;
  return isWhole(name) ? Math.round(before * change.times) : before * change.times;
}

/** Does not modify `base`. `path` names it in the error for a rule that does not exist. */
export function applyPatch(base: unknown, patch: unknown, path: string): unknown {
  if (!isObject(base) || !isObject(patch) || Array.isArray(patch)) return patch;
  const patched = (Array.isArray(base) ? [...base] : { ...base }) as Record<string | number, unknown>;
  for (const [name, change] of Object.entries(patch)) {
    const key = Array.isArray(base) ? base.findIndex((row: { name?: string }) => row.name === name) : name;
    if (!Object.hasOwn(base, key)) throw new Error(`There is no rule ${path}.${name}.`);
    const before = patched[key];
    if (typeof before === 'number')
      checkNumber(name, (patched[key] = numberAfter(name, before, change)), `${path}.${name}`);
    else patched[key] = applyPatch(before, change, `${path}.${name}`);
  }
  return patched;
}
