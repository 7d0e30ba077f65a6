import { BUILDINGS } from '../rules/buildings.ts';
import { BUILDING_SLOTS, REGISTER_SLOTS, SEAT_BITS } from '../rules/scale.ts';
import { TARGET_BITS } from '../rules/targets.ts';
import { UNITS } from '../rules/units.ts';
import { below, uint, type Codec } from './codec.ts';

/** How a list's columns travel. A column is added here, and in the World under the same name. */
export interface ListFormat<Fixed extends string, Changing extends string> {
  /** Sent once, when a slot gets a new occupant. */
  fixed: Record<Fixed, Codec<number>>;
  /** Sent whenever they differ from the baseline. */
  changing: Record<Changing, Codec<number>>;
}

const owner = { generation: uint(8), seat: uint(SEAT_BITS), team: uint(1) };
const condition = { health: uint(12), target: uint(TARGET_BITS) };

/** There is no height here, and no facing: a replica works both out. Positions have their own codec. */
export const UNIT_FORMAT = {
  fixed: { ...owner, kind: below(UNITS.length) },
  changing: { ...condition, activity: uint(2) },
};

export const BUILDING_FORMAT = {
  fixed: { ...owner, kind: below(BUILDINGS.length), x: uint(8), z: uint(8) },
  changing: { ...condition, percentBuilt: below(101), crew: uint(TARGET_BITS) },
};

/** What every player may know of the match as a whole. */
export const MATCH_FIELDS = [
  'outcome',
  'money',
  'kills',
  'wave',
  'nextWaveTick',
  'paused',
  'pausedBy',
  'pausedTicks',
  'seatedMask',
  'awayMask',
] as const;

export type List<Name extends string> = Record<Name | 'alive', Uint16Array>;
type ColumnOf<Format extends ListFormat<string, string>> = string &
  (keyof Format['fixed'] | keyof Format['changing']);

/** The match at one tick, exactly as the wire can say it. An empty slot is zero in every column. */
export interface Snapshot {
  tick: number;
  match: Record<(typeof MATCH_FIELDS)[number], number>;
  /** The register. `x` and `z` are in steps of 3.9 mm. */
  units: List<ColumnOf<typeof UNIT_FORMAT> | 'x' | 'z'>;
  buildings: List<ColumnOf<typeof BUILDING_FORMAT>>;
}

const columnsOf = <Format extends ListFormat<string, string>>(format: Format): ColumnOf<Format>[] =>
  [...Object.keys(format.fixed), ...Object.keys(format.changing)] as ColumnOf<Format>[];

export const UNIT_COLUMNS = ['alive', ...columnsOf(UNIT_FORMAT), 'x', 'z'] as const;
export const BUILDING_COLUMNS = ['alive', ...columnsOf(BUILDING_FORMAT)] as const;

function emptyList<Name extends string>(names: readonly Name[], slots: number): Record<Name, Uint16Array> {
  const cells = new Uint16Array(names.length * slots);
  const columns = names.map((name, index) => [name, cells.subarray(index * slots, (index + 1) * slots)]);
  return Object.fromEntries(columns) as Record<Name, Uint16Array>;
}

export function emptySnapshot(tick: number): Snapshot {
  return {
    tick,
    match: Object.fromEntries(MATCH_FIELDS.map((name) => [name, 0])) as Snapshot['match'],
    units: emptyList(UNIT_COLUMNS, REGISTER_SLOTS),
    buildings: emptyList(BUILDING_COLUMNS, BUILDING_SLOTS),
  };
}

/** Ticks of play: the clock of waves and projectiles, which stands still during a pause. */
export const playTick = ({ tick, match }: { tick: number; match: { pausedTicks: number } }): number =>
  tick - match.pausedTicks;

/** Sixteen bits of FNV-1a over everything in a snapshot. */
export function checksum(snapshot: Snapshot): number {
  let hash = 0x811c9dc5;
  const mix = (values: ArrayLike<number>): void => {
    let running = hash;
    for (let index = 0; index < values.length; index++)
      running = Math.imul(running ^ values[index], 0x01000193);
    hash = running;
  };
  mix([snapshot.tick, ...MATCH_FIELDS.map((name) => snapshot.match[name])]);
  for (const name of UNIT_COLUMNS) mix(snapshot.units[name]);
  for (const name of BUILDING_COLUMNS) mix(snapshot.buildings[name]);
  return (hash ^ (hash >>> 16)) & 0xffff;
}
