import * as v from 'valibot';
import { BuildingKind, type BuildingName } from '../../rules/buildings.ts';
import { ForkKind, type ForkName } from '../../rules/choices/forks.ts';
import type { Horde } from '../../rules/choices/waves.ts';
import type { RulesPatch } from '../../rules/patch.ts';
import { MAP_METRES } from '../../rules/scale.ts';
import { LAND_NAMES } from '../../rules/settings.ts';
import { hordeNamesIn, type UnitName } from '../../rules/units.ts';

// The schema of a mission's data file. CONTRIBUTING.md shows how to write one.

const between = (min: number, max: number): v.GenericSchema<number> => {
  const message = `Expected a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
};
const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(between(min, max), v.integer('Expected a whole number'));
const some = <Schema extends v.GenericSchema>(
  min: number,
  max: number,
  item: Schema,
): v.GenericSchema<v.InferInput<Schema>[], v.InferOutput<Schema>[]> => {
  const message = `Expected a list of ${min} to ${max}`;
  return v.pipe(v.array(item, message), v.minLength(min, message), v.maxLength(max, message));
};
const text = (max: number): v.GenericSchema<string> =>
  v.pipe(
    v.string(),
    v.nonEmpty('Expected some text'),
    v.maxLength(max, `Expected at most ${max} characters`),
  );

const coordinate = between(8, MAP_METRES - 8);
/** From its far end towards the middle: x, z and the half width of each bend. */
const WAY = some(1, 16, v.strictTuple([coordinate, coordinate, between(3, 24)]));
const HORDE = v.record(v.string(), between(0.1, 250)) as v.GenericSchema<Horde>;
const HOUR = v.picklist(['dawn', 'day', 'dusk', 'night']);

export const MEASURES = [
  'factoryHealth',
  'menLost',
  'seconds',
  'towers',
  'forks',
  'coins',
  'cartsLost',
] as const;
export type Measure = (typeof MEASURES)[number];

export type Unlock =
  BuildingName | ForkName | 'piper' | 'tosser' | 'upgrade' | 'chieftain' | 'boons' | 'warChest';
const UNLOCKS = [
  ...Object.keys(BuildingKind),
  ...Object.keys(ForkKind),
  'piper',
  'tosser',
  'upgrade',
  'chieftain',
  'boons',
  'warChest',
] as Unlock[];

const GOAL = v.variant('type', [
  /** Beat every wave. */
  v.strictObject({ type: v.picklist(['hold', 'keepBoth']) }),
  /** Make so many haggis, harvest so many coins of oats, or fell so many. */
  v.strictObject({ type: v.picklist(['quota', 'harvest', 'bounties']), count: whole(1, 100_000) }),
  /** Fell the land's boss, who comes with the last wave. */
  v.strictObject({ type: v.literal('boss') }),
  /** Bring carts to the end of the first track. `ambush` comes from there twice for each, and grows with each delivery. */
  v.strictObject({
    type: v.literal('escort'),
    count: whole(1, 9),
    firstSeconds: whole(1, 600),
    ambush: HORDE,
  }),
  /** Tear down a lair at the end of each track. Each has `guards`, and sends out its `brood` each `broodSeconds`. Nothing can hurt one before wave `openWave`. */
  v.strictObject({
    type: v.literal('lairs'),
    guards: HORDE,
    brood: HORDE,
    broodSeconds: whole(5, 600),
    openWave: whole(0, 20),
  }),
]);

const FEAT = v.strictTuple([v.picklist(MEASURES), whole(0, 100_000)]);

const MISSION = v.strictObject({
  /** Progress is stored under it, so it is never changed. */
  name: v.pipe(v.string(), v.regex(/^[a-z][a-zA-Z]{0,31}$/, 'Expected one word of letters, like firstLight')),
  title: text(32),
  land: v.picklist(LAND_NAMES),
  story: some(2, 3, text(120)),
  /** Where it is on the map of the world, in percent from the top left. */
  pin: v.strictTuple([between(3, 97), between(3, 97)]),
  /** The light at its first wave, and at its last. */
  hours: v.strictTuple([HOUR, HOUR]),
  /** Whose lessons it gives. */
  teaches: v.optional(v.picklist(['towers', 'factory', 'chieftain'])),
  goal: GOAL,
  /** The second and third stars. Winning is the first. */
  feats: v.strictTuple([FEAT, FEAT]),
  /** What a win makes available in later missions. */
  unlocks: some(0, 4, v.picklist(UNLOCKS)),
  map: v.strictObject({
    seed: whole(0, 0xffffffff),
    /** These three are as in a `Layout`. */
    clearingMetres: between(26, 80),
    riseMetres: between(0, 14),
    rimMetres: v.optional(between(0, 14), 0),
    roads: some(1, 8, WAY),
    tracks: v.optional(some(0, 4, WAY), []),
    /** x, z and yield. */
    fields: some(0, 8, v.strictTuple([coordinate, coordinate, whole(1, 9)])),
    /** x, z, and the half width and half depth. */
    lochs: some(0, 16, v.strictTuple([coordinate, coordinate, between(4, 128), between(4, 128)])),
  }),
  /** The x and z of each that stands at the start. */
  factories: some(0, 2, v.strictTuple([coordinate, coordinate])),
  coins: whole(0, 10_000),
  firstWaveSeconds: whole(5, 300),
  waveSeconds: whole(20, 300),
  /** Each has its title, its roads and its horde. The last repeats, ever stronger, until the goal is met. */
  waves: some(1, 20, v.strictTuple([text(32), some(1, 8, whole(0, 7)), HORDE])),
  /** What multiplies each horde on Normal, for one player and for four. */
  strength: v.strictTuple([between(0.1, 10), between(0.1, 10)]),
  /** What divides the damage that the horde takes from four players. The register has no room for four times as many. */
  toughness: between(1, 4),
  patch: v.optional(
    v.custom<RulesPatch>((value) => typeof value === 'object', 'Expected a patch to the rules'),
    {},
  ),
});

export type MissionData = v.InferInput<typeof MISSION>;
export type Mission = v.InferOutput<typeof MISSION>;
export type Goal = Mission['goal'];
export type Feat = Mission['feats'][number];

/** What is wrong between fields that are each valid. */
function conflictsIn({ land, goal, feats, map, factories, waves }: Mission): string[] {
  const names = hordeNamesIn(land);
  const strangers = (path: string, horde: Horde): string[] =>
    Object.keys(horde)
      .filter((name) => !names.includes(name as UnitName))
      .map((name) => `${path}: No ${name} lives in the ${land}. These do: ${names.join(', ')}`);
  const neededFactories = goal.type === 'keepBoth' ? 2 : goal.type === 'quota' ? factories.length : 1;
  return [
    ...waves.flatMap(([, roads, horde], wave) => [
      ...roads
        .filter((road) => road >= map.roads.length)
        .map((road) => `waves.${wave}: There is no road ${road}. They are numbered from 0`),
      ...strangers(`waves.${wave}`, horde),
    ]),
    ...(goal.type === 'escort' ? strangers('goal.ambush', goal.ambush) : []),
    ...(goal.type === 'lairs' ? strangers('goal', { ...goal.guards, ...goal.brood }) : []),
    (goal.type === 'escort' || goal.type === 'lairs') &&
      map.tracks.length === 0 &&
      `map.tracks: The goal ${goal.type} needs a track`,
    goal.type === 'harvest' && map.fields.length === 0 && 'map.fields: The goal harvest needs a field',
    factories.length !== neededFactories && `factories: The goal ${goal.type} needs ${neededFactories}`,
    goal.type !== 'escort' &&
      feats.some(([measure]) => measure === 'cartsLost') &&
      'feats: Only an escort has carts',
  ].filter((conflict) => conflict !== false);
}

/** Throws an error that names each field that is wrong. */
export function readMission(data: unknown): Mission {
  const { success, output, issues } = v.safeParse(MISSION, data);
  const problems = success
    ? conflictsIn(output)
    : issues.map((issue) => `${v.getDotPath(issue)}: ${issue.message}`);
  if (success && problems.length === 0) return output;
  throw new Error(
    `The mission ${(data as Partial<Mission> | null)?.name} is not valid.\n${problems.join('\n')}`,
  );
}
