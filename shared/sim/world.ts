import { BUILDINGS } from '../rules/buildings.ts';
import { Outcome, type MatchSettings } from '../rules/modes.ts';
import { PROJECTILES } from '../rules/projectiles.ts';
import { randomAt } from '../rules/random.ts';
import { BUILDING_SLOTS, MAP_METRES, MAX_SEATS, NO_SEAT, REGISTER_SLOTS } from '../rules/scale.ts';
import { UNITS } from '../rules/units.ts';
import { WAVES } from '../rules/waves.ts';
import { PROJECTILE_SLOTS } from '../terrain/flight.ts';
import { createTable, f32, u16, u32, u8, type Table } from './columns.ts';

export const Order = {
  idle: 0,
  move: 1,
  attack: 2,
  /** Build or mend. */
  work: 3,
  man: 4,
  /** March on a building, and fight whatever is met. */
  raid: 5,
  /** Keep station with a company of the Great Battle. */
  manoeuvre: 6,
} as const;

const place = f32(0, MAP_METRES);
/** A target with its occupant's generation; see references.ts. */
const reference = u32(0xffffff);

const occupant = {
  alive: u8(1),
  /** Counts the slot's occupants, so that an old reference never reaches a new one. */
  generation: u8(0xff),
  bornTick: u32(),
  seat: u8(NO_SEAT),
  team: u8(1),
  health: u16(0xfff),
  target: reference,
  reloadTicks: u16(),
};

const UNIT_COLUMNS = {
  ...occupant,
  kind: u8(UNITS.length - 1),
  activity: u8(2),
  x: place,
  z: place,
  vx: f32(-50, 50),
  vz: f32(-50, 50),
  order: u8(Object.keys(Order).length - 1),
  orderTarget: reference,
  goalX: place,
  goalZ: place,
  /** The cell whose flow field leads there. A group shares one. */
  goalCell: u16(128 * 128 - 1),
  /** The farthest point on the way that it can walk straight to. */
  wayX: place,
  wayZ: place,
  /** How long it has been idle or, when walking, getting nowhere. */
  stillTicks: u16(),
};

const BUILDING_COLUMNS = {
  ...occupant,
  kind: u8(BUILDINGS.length - 1),
  x: u8(MAP_METRES - 1),
  z: u8(MAP_METRES - 1),
  workTicks: u16(),
  crew: reference,
};

const PROJECTILE_COLUMNS = {
  alive: u8(1),
  kind: u8(PROJECTILES.length - 1),
  team: u8(1),
  age: u16(),
  x: place,
  y: f32(-100, 1000),
  z: place,
  vx: f32(-200, 200),
  vy: f32(-200, 200),
  vz: f32(-200, 200),
};

/** The match's own numbers: whole, and from zero to these. */
export const MATCH_BOUNDS = {
  tick: 1 << 29,
  randomsDrawn: 0xffffffff,
  outcome: Object.keys(Outcome).length - 1,
  money: 1 << 29,
  kills: 1 << 29,
  /** How many waves have been let loose; how many have fully marched in; how much of the next has. */
  wave: WAVES.length,
  wavesIn: WAVES.length,
  marched: 0xffff,
  nextWaveTick: 1 << 29,
  paused: 1,
  pausedBy: NO_SEAT,
  pausedTicks: 1 << 29,
  /** One bit a seat: who has ever been in the match, and who of those is out of reach now. */
  seatedMask: (1 << MAX_SEATS) - 1,
  awayMask: (1 << MAX_SEATS) - 1,
};

export const TABLES = { units: UNIT_COLUMNS, buildings: BUILDING_COLUMNS, projectiles: PROJECTILE_COLUMNS };

/** All that a step depends on, as plain data. */
export interface World {
  readonly settings: MatchSettings;
  readonly match: Record<keyof typeof MATCH_BOUNDS, number>;
  readonly units: Table<typeof UNIT_COLUMNS>;
  readonly buildings: Table<typeof BUILDING_COLUMNS>;
  readonly projectiles: Table<typeof PROJECTILE_COLUMNS>;
}

/** The World at tick 0. It is empty: its mode fills it in the first step. */
export function createWorld(settings: MatchSettings): World {
  return {
    settings,
    match: Object.fromEntries(Object.keys(MATCH_BOUNDS).map((name) => [name, 0])) as World['match'],
    units: createTable(UNIT_COLUMNS, REGISTER_SLOTS),
    buildings: createTable(BUILDING_COLUMNS, BUILDING_SLOTS),
    projectiles: createTable(PROJECTILE_COLUMNS, PROJECTILE_SLOTS),
  };
}

export const now = ({ match }: World): number => match.tick - match.pausedTicks;

/** In [0, 1). */
export function random({ match, settings }: World): number {
  match.randomsDrawn = (match.randomsDrawn + 1) >>> 0;
  return randomAt(settings.seed, match.randomsDrawn);
}

/** In [-reach, reach). */
export const spread = (world: World, reach: number): number => (random(world) * 2 - 1) * reach;
