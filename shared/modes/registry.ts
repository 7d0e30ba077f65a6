import { mutatorsOf } from '../rules/choices/mutators.ts';
import { LANDS } from '../rules/lands/lands.ts';
import type { RulesPatch } from '../rules/patch.ts';
import { rulesByBoons } from '../rules/ruleset.ts';
import { BUILDING_SLOTS, REGISTER_SLOTS } from '../rules/scale.ts';
import { LAND, type LandName, type MatchSettings, type ModeOption } from '../rules/settings.ts';
import { schemaOf } from '../state/snapshot.ts';
import { declareWorld } from '../state/world-state.ts';
import { generateTerrain } from '../terrain/maps/generator.ts';
import type { Layout } from '../terrain/maps/layouts.ts';
import type { Terrain } from '../terrain/mesh.ts';
import { battle } from './battle/mode.ts';
import { daily } from './coop/daily.ts';
import { coop } from './coop/mode.ts';
import type { MatchSetup, Mode } from './mode.ts';
import { siege } from './siege/mode.ts';
import { skirmish } from './skirmish/mode.ts';
import { tour } from './tour/mode.ts';
import { versus } from './versus/mode.ts';

/** Every mode, in the order of the title screen. Links hold these names, so none is ever changed. */
export const MODES = { siege, coop, tour, daily, versus, skirmish, battle } satisfies Record<string, Mode>;

export type ModeName = keyof typeof MODES;
export const MODE_NAMES = Object.keys(MODES) as ModeName[];

export const modeOf = ({ mode }: Pick<MatchSettings, 'mode'>): Mode => MODES[mode as ModeName];

/** One for each name. Where modes share a name, it is the last mode's, which has the widest range. */
export const OPTIONS: readonly ModeOption[] = [
  ...new Map(
    Object.values(MODES).flatMap((mode) => mode.options.map((option) => [option.name, option])),
  ).values(),
];

/** Every option, as one mode has it. */
export const optionsOf = (mode: string): ModeOption[] =>
  OPTIONS.map((option) => modeOf({ mode }).options.find(({ name }) => name === option.name) ?? option);

export const DEFAULT_SETTINGS: MatchSettings = {
  mode: 'coop',
  seed: 1,
  rate: 10,
  map: 'random',
  ...Object.fromEntries(OPTIONS.map(({ name, defaultValue }) => [name, defaultValue])),
};

export const defaultRate = (mode: string): MatchSettings['rate'] => modeOf({ mode }).defaultRate;

export const seatCount = (settings: MatchSettings): number => modeOf(settings).seats(settings);

export const registerSlots = (settings: MatchSettings): number =>
  modeOf(settings).registerSlots?.(settings) ?? REGISTER_SLOTS;

/** The settings as a match is played by them, with those that its mode decides. */
export const withFixed = (settings: MatchSettings): MatchSettings => ({
  ...settings,
  ...modeOf(settings).fixedSettings?.(settings),
});

/** The options that count in a match. The settings also hold those of every other mode. */
function optionsInForce(settings: MatchSettings): ModeOption[] {
  const mode = modeOf(settings);
  const fixed = mode.fixedSettings?.(settings) ?? {};
  return [...mode.options, ...OPTIONS.filter(({ name }) => name in fixed)];
}

export const landOf = (settings: MatchSettings): LandName =>
  optionsInForce(settings).includes(LAND) ? LAND.of(withFixed(settings)) : LAND.defaultValue;

/** The mode's map for these settings, unless they hold a saved one, as JSON. */
export const layoutOf = (settings: MatchSettings): Layout =>
  typeof settings.layout === 'string'
    ? (JSON.parse(settings.layout) as Layout)
    : modeOf(settings).layout(withFixed(settings));

export const terrainOf = (settings: MatchSettings): Terrain => generateTerrain(layoutOf(settings));

/** `patches` are applied after the mode's own. The master and every replica must be given the same patches. */
export function setupOf(chosen: MatchSettings, patches: readonly RulesPatch[] = []): MatchSetup {
  const settings = withFixed(chosen);
  const mode = modeOf(settings);
  const slots = {
    units: registerSlots(settings),
    buildings: mode.hasBuildings ? (mode.buildingSlots ?? BUILDING_SLOTS) : 0,
  };
  const declaration = declareWorld({ ...slots, hasSwarm: mode.hasSwarm }, mode.state);
  const rulesWith = rulesByBoons(mode.rules, [
    ...[mode.patch?.(settings) ?? []].flat(),
    LANDS[landOf(settings)].patch,
    ...mutatorsOf(optionsInForce(settings), settings).map(({ patch }) => patch),
    ...patches,
  ]);
  return {
    settings,
    mode,
    rules: rulesWith([]),
    rulesWith,
    seats: seatCount(settings),
    declaration,
    schema: schemaOf(declaration, mode.state),
  };
}

/** Every number that any mode replicates in `match`. */
export const MATCH_FIELDS: readonly string[] = [
  ...new Set(
    Object.values(MODES).flatMap(
      ({ state }) => schemaOf(declareWorld({ units: 0, buildings: 0 }, state), state).match.names,
    ),
  ),
];

/** Whether it has more than the usual 256 slots. Only then does precision depend on where a player looks. */
export const hasLargeRegister = (settings: MatchSettings): boolean =>
  registerSlots(settings) > REGISTER_SLOTS;

/** The match that is run for a moment, to see how fast a machine is. */
export const SPEED_TEST: MatchSettings = { ...DEFAULT_SETTINGS, mode: 'battle', units: 2048 };
