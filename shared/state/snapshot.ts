import { registerSlots, setupOf } from '../modes/registry.ts';
import { CAMP_COUNT, chieftainSlot } from '../modes/skirmish/rules.ts';
import { MAX_ROUNDS } from '../modes/versus/rules.ts';
import { choice, HEALTH, TARGET, upTo, type ColumnFormat } from '../netcode/replication/column-formats.ts';
import { ABILITIES } from '../rules/abilities.ts';
import { BUILDINGS } from '../rules/buildings.ts';
import { RECRUIT_SLOTS } from '../rules/economy.ts';
import { hasSeat, sideOf, TALLIES } from '../rules/match.ts';
import { MAX_SEATS, NO_SEAT, TEAM_COUNT } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { Activity, UNITS } from '../rules/units.ts';

/** How a list's columns travel. A column is added here, and filled in by `master/capture.ts`. */
export interface ListFormat<Fixed extends string, Changing extends string> {
  /** Sent once, when a slot gets a new occupant. */
  fixed: Record<Fixed, ColumnFormat>;
  /** Sent whenever they differ from the baseline. */
  changing: Record<Changing, ColumnFormat>;
}

const owner = { team: choice(TEAM_COUNT), seat: choice(NO_SEAT + 1), generation: upTo(0xff) };
const condition = { health: HEALTH, target: TARGET };
const metres = upTo(0xff);

/** There is no height here, and no facing: a replica works both out. Positions have their own codec. */
export const UNIT_FORMAT = {
  fixed: { ...owner, kind: choice(UNITS.length) },
  changing: { ...condition, activity: choice(Object.keys(Activity).length) },
};

export const BUILDING_FORMAT = {
  fixed: { ...owner, kind: choice(BUILDINGS.length), x: metres, z: metres },
  changing: {
    ...condition,
    percentBuilt: upTo(100),
    crew: TARGET,
    level: choice(2),
    recruits: upTo(RECRUIT_SLOTS),
    percentTrained: upTo(100),
    rallyX: metres,
    rallyZ: metres,
  },
};

/** What every player may know of the match as a whole. All but `haggis` are the World's own. */
export const MATCH_FIELDS = [
  'outcome',
  'winner',
  'money',
  'kills',
  'recruits',
  'paused',
  'pausedBy',
  'pausedTicks',
  'seatedMask',
  'awayMask',
  'wave',
  'wavesBeaten',
  'nextWaveTick',
  'haggis',
  'endless',
  'turn',
  'stage',
  'stageTick',
  'points',
  'awaitedMask',
  'forfeitTick',
] as const;

/** What every player may know of each seat's band in a Skirmish. They are the World's own. */
export const BAND_FIELDS = [
  'returnTick',
  'haggisTick',
  'chargeTick',
  'warCryTick',
  'cryUntilTick',
  'points',
  'felled',
  'fell',
  'cleared',
] as const;

/** A column for each name, all of them views of `cells`. */
export type List<Name extends string> = Record<Name | 'alive' | 'cells', Uint16Array>;
type ColumnOf<Format extends ListFormat<string, string>> = string &
  (keyof Format['fixed'] | keyof Format['changing']);

/** The match at one tick, exactly as the wire can say it. An empty slot is zero in every column. */
export interface Snapshot {
  tick: number;
  match: Record<(typeof MATCH_FIELDS)[number], number>;
  /** Ticks held in each turn of versus. */
  holds: number[];
  /** By `tallyIndex`. They are zero until there is a result or a scoreboard to show them on. */
  tallies: number[];
  /** Empty but in a Skirmish: each of `BAND_FIELDS` for every seat, and then when each camp returns. See `standingOf`. */
  skirmish: number[];
  /** The register. `x` and `z` are in steps of 3.9 mm. */
  units: List<ColumnOf<typeof UNIT_FORMAT> | 'x' | 'z'>;
  buildings: List<ColumnOf<typeof BUILDING_FORMAT>>;
}

const columnsOf = <Format extends ListFormat<string, string>>(format: Format): ColumnOf<Format>[] =>
  [...Object.keys(format.fixed), ...Object.keys(format.changing)] as ColumnOf<Format>[];

export const UNIT_COLUMNS = ['alive', ...columnsOf(UNIT_FORMAT), 'x', 'z'] as const;
export const BUILDING_COLUMNS = ['alive', ...columnsOf(BUILDING_FORMAT)] as const;

export function listOver<Name extends string>(names: readonly Name[], cells: Uint16Array): List<Name> {
  const slots = cells.length / names.length;
  const { buffer, byteOffset } = cells;
  const list: Record<string, Uint16Array> = { cells };
  for (let index = 0; index < names.length; index++)
    list[names[index]] = new Uint16Array(buffer, byteOffset + 2 * index * slots, slots);
  return list as List<Name>;
}

const FIRST_CAMP = BAND_FIELDS.length * MAX_SEATS;

export const NO_MATCH = Object.fromEntries(MATCH_FIELDS.map((name) => [name, 0])) as Snapshot['match'];

export function emptySnapshot(settings: MatchSettings, tick: number): Snapshot {
  return {
    tick,
    match: { ...NO_MATCH },
    holds: Array<number>(2 * MAX_ROUNDS).fill(0),
    tallies: Array<number>(MAX_SEATS * TALLIES.length).fill(0),
    skirmish: Array<number>(settings.mode === 'skirmish' ? FIRST_CAMP + CAMP_COUNT : 0).fill(0),
    units: listOver(UNIT_COLUMNS, new Uint16Array(UNIT_COLUMNS.length * registerSlots(settings))),
    buildings: listOver(
      BUILDING_COLUMNS,
      new Uint16Array(BUILDING_COLUMNS.length * setupOf(settings).slots.buildings),
    ),
  };
}

/** Ticks of play: the clock of waves and projectiles, which stands still during a pause. */
export const playTick = ({ tick, match }: { tick: number; match: { pausedTicks: number } }): number =>
  tick - match.pausedTicks;

/** The slots of a list that are in use. */
export function living({ alive }: { alive: Uint16Array }): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < alive.length; slot++) if (alive[slot]) slots.push(slot);
  return slots;
}

/** How a seat fares in a Skirmish. Its ticks are ticks of play. */
export interface Standing {
  /** His slot, or -1 while he is fallen, until `returnTick`. */
  chieftain: number;
  returnTick: number;
  /** By `AbilityKind`: when each can next be used. */
  readyTicks: number[];
  cryUntilTick: number;
  /** Chieftains that this band has felled, times that its own has fallen, and camps that it has cleared. */
  felled: number;
  fell: number;
  cleared: number;
  /** No person is in the seat just now. */
  isBot: boolean;
}

const bandField = ({ skirmish }: Snapshot, seat: number, name: (typeof BAND_FIELDS)[number]): number =>
  skirmish[BAND_FIELDS.indexOf(name) * MAX_SEATS + seat] ?? 0;

/** The slot of a seat's Chieftain, or -1 while he is down and in the modes that have none. */
export const chieftainOf = ({ skirmish, units }: Snapshot, seat: number): number =>
  skirmish.length > 0 && seat < MAX_SEATS && units.alive[chieftainSlot(seat)] ? chieftainSlot(seat) : -1;

export function standingOf(snapshot: Snapshot, seat: number): Standing {
  const { match } = snapshot;
  const field = bandField.bind(null, snapshot, seat);
  return {
    chieftain: chieftainOf(snapshot, seat),
    returnTick: field('returnTick'),
    readyTicks: ABILITIES.map(({ name }) => field(`${name}Tick`)),
    cryUntilTick: field('cryUntilTick'),
    felled: field('felled'),
    fell: field('fell'),
    cleared: field('cleared'),
    isBot: !hasSeat(match.seatedMask & ~match.awayMask, seat),
  };
}

export function scoreOf(snapshot: Snapshot, side: number): number {
  let score = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++)
    if (sideOf(seat) === side) score += bandField(snapshot, seat, 'points');
  return score;
}

/** Of one of `terrain.camps`: whether it has monsters and, if not, the tick of play at which it will. */
export function campOf({ skirmish }: Snapshot, camp: number): { isOccupied: boolean; returnTick: number } {
  const returnTick = skirmish[FIRST_CAMP + camp] ?? 0;
  return { isOccupied: returnTick === 0, returnTick };
}

const mix = (hash: number, word: number): number => Math.imul(hash ^ word, 0x01000193);

/** Sixteen bits of FNV-1a over everything in a snapshot. */
export function checksum({ tick, match, holds, tallies, skirmish, units, buildings }: Snapshot): number {
  let hash = mix(0x811c9dc5 | 0, tick);
  for (const numbers of [Object.values(match), holds, tallies, skirmish])
    for (const each of numbers) hash = mix(hash, each);
  for (const { cells } of [units, buildings]) {
    // Two cells at a time: a list always has an even number.
    for (let index = 0; index < cells.length; index += 2)
      hash = mix(hash, cells[index] | (cells[index + 1] << 16));
  }
  return (hash ^ (hash >>> 16)) & 0xffff;
}
