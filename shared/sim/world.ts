import type { MatchSetup } from '../modes/mode.ts';
import { CAMP_COUNT, SKIRMISH } from '../modes/skirmish/rules.ts';
import { MAX_ROUNDS } from '../modes/versus/rules.ts';
import { createTable, f32, u16, u32, u8, type Table } from '../netcode/codec/columns.ts';
import type { Command } from '../protocol/commands.ts';
import { BUILDINGS } from '../rules/buildings.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { QUEUED_ORDERS, RECRUIT_SLOTS } from '../rules/economy.ts';
import { Outcome, Stage, TALLIES } from '../rules/match.ts';
import { PROJECTILES } from '../rules/projectiles.ts';
import { randomAt } from '../rules/random.ts';
import { MAP_METRES, MAX_SEATS, NO_SEAT, TEAM_COUNT } from '../rules/scale.ts';
import { Activity, MAX_HEALTH, UNITS } from '../rules/units.ts';
import { playTick } from '../state/snapshot.ts';
import { projectileSlots } from '../terrain/flight.ts';
import type { Launch } from '../terrain/launch.ts';
import { CELLS } from '../terrain/mesh.ts';

export const Order = {
  idle: 0,
  move: 1,
  attack: 2,
  /** Build or mend. */
  work: 3,
  man: 4,
  /** March on the factory, or on whatever is left, and fight whatever is met. */
  raid: 5,
  /** Keep station with a company of the Great Battle, with a Chieftain, or in a camp. */
  manoeuvre: 6,
  attackMove: 7,
  hold: 8,
  harvest: 9,
  /** A Chieftain's abilities: each first brings him into range. */
  lob: 10,
  charge: 11,
} as const;

const place = f32(0, MAP_METRES);
const wholeMetres = u8(MAP_METRES - 1);
/** A target with its occupant's generation; see references.ts. */
const reference = u32(0xffffff);
const unitKind = u8(UNITS.length - 1);

const occupant = {
  alive: u8(1),
  /** Counts the slot's occupants, so that an old reference never reaches a new one. */
  generation: u8(0xff),
  bornTick: u32(),
  seat: u8(NO_SEAT),
  team: u8(TEAM_COUNT - 1),
  health: u16(MAX_HEALTH),
  target: reference,
  reloadTicks: u16(),
};

/** One order: a unit's present one, or one that waits. */
export const ORDER_COLUMNS = {
  order: u8(Object.keys(Order).length - 1),
  orderTarget: reference,
  goalX: place,
  goalZ: place,
  /** The cell whose flow field leads there. A group shares one. */
  goalCell: u16(CELLS * CELLS - 1),
  /** For a harvest: which field, and which of its places; see harvest.ts. */
  patch: u8(0xff),
};

const UNIT_COLUMNS = {
  ...occupant,
  ...ORDER_COLUMNS,
  kind: unitKind,
  activity: u8(Activity.charging),
  x: place,
  z: place,
  vx: f32(-50, 50),
  vz: f32(-50, 50),
  /** It is where it was a tick ago, as far as the wire can tell. */
  resting: u8(1),
  /** Which way a shield faces. */
  faceX: f32(-1, 1),
  faceZ: f32(-1, 1),
  /** How many of its places in `plans` are in use. */
  queued: u8(QUEUED_ORDERS),
  /** The farthest point on the way that it can walk straight to. */
  wayX: place,
  wayZ: place,
  /** The building that its way leads through, once it has come up to it. */
  breach: reference,
  /** How long it has been idle or, when walking, getting nowhere. */
  stillTicks: u16(),
  slowTicks: u8(0xff),
  /** The piercing projectile that last struck it, which cannot again while it reels. */
  struckBy: u16(),
  reelTicks: u8(0xff),

  // Skirmish.
  /** Metres a second, in place of its kind's speed unless it is zero. */
  pace: f32(0, 50),
  /** It is at its home, or within a war cry. */
  sheltered: u8(1),
  hasted: u8(1),
  /** A monster that picks no fight, and that nobody picks on unbidden. */
  passive: u8(1),
};

const BUILDING_COLUMNS = {
  ...occupant,
  kind: u8(BUILDINGS.length - 1),
  x: wholeMetres,
  z: wholeMetres,
  workTicks: u16(),
  crew: reference,
  level: u8(1),
  /** Zero where a bothy has no rally point. */
  rallyX: wholeMetres,
  rallyZ: wholeMetres,
};

const PROJECTILE_COLUMNS = {
  alive: u8(1),
  kind: u8(PROJECTILES.length - 1),
  team: u8(TEAM_COUNT - 1),
  seat: u8(NO_SEAT),
  age: u16(),
  x: place,
  y: f32(-100, 1000),
  z: place,
  vx: f32(-200, 200),
  vy: f32(-200, 200),
  vz: f32(-200, 200),
};

/** Those who are paid for and have not yet appeared, in the order that they were asked for. */
const RECRUIT_COLUMNS = {
  kind: unitKind,
  seat: u8(MAX_SEATS - 1),
  /** The clans come from a bothy, and the horde from a spawn zone. */
  bothy: reference,
  zone: u8(7),
  trainedTicks: u16(),
};

/** Each seat's band in a Skirmish. Its ticks are ticks of play. */
const BAND_COLUMNS = {
  /** Zero while the Chieftain is on the field. */
  returnTick: u32(),
  /** When each ability is next ready. */
  haggisTick: u32(),
  chargeTick: u32(),
  warCryTick: u32(),
  cryUntilTick: u32(),
  /** How many followers he has won, whether or not they still stand. */
  strength: u8(SKIRMISH.mostFollowers),
  points: u16(),
  felled: u16(),
  fell: u16(),
  cleared: u16(),
  pauses: u8(SKIRMISH.pauses),
};

const MANY = 1 << 29;
const SEAT_MASK = (1 << MAX_SEATS) - 1;

/** The match's own numbers: whole, and from zero to these. */
export const MATCH_BOUNDS = {
  tick: MANY,
  randomsDrawn: 0xffffffff,
  outcome: Object.keys(Outcome).length - 1,
  winner: NO_SEAT,
  money: MANY,
  kills: MANY,
  recruits: RECRUIT_SLOTS,
  paused: 1,
  pausedBy: NO_SEAT,
  pausedTicks: MANY,
  /** One bit a seat: who has ever been in the match, and who of those is out of reach now. */
  seatedMask: SEAT_MASK,
  awayMask: SEAT_MASK,

  // Co-op.
  /** How many waves have been let loose, have fully marched in and are beaten; how much of the next has marched. */
  wave: 9999,
  wavesIn: 9999,
  wavesBeaten: 9999,
  marched: MANY,
  /** Zero while no wave is on the clock. */
  nextWaveTick: MANY,
  /** How long the finished factory has been at work. */
  factoryTicks: MANY,
  endless: 1,

  // Versus.
  turn: 2 * MAX_ROUNDS - 1,
  stage: Stage.interval,
  /** When a truce or an interval ends, and when a fight began. */
  stageTick: MANY,
  points: MANY,
  /** Who is waited for, and when they forfeit: zero if that is waived. It counts `tick`, through the pause. */
  awaitedMask: SEAT_MASK,
  forfeitTick: MANY,
};

export const TABLES = {
  units: UNIT_COLUMNS,
  plans: ORDER_COLUMNS,
  buildings: BUILDING_COLUMNS,
  projectiles: PROJECTILE_COLUMNS,
  recruits: RECRUIT_COLUMNS,
  tallies: { count: u32() },
  holds: { ticks: u32() },
  bands: BAND_COLUMNS,
  /** Zero while a camp has monsters. */
  camps: { returnTick: u32() },
};

/** All that a step depends on, as plain data. */
export type World = MatchSetup & {
  readonly simulation: ModeSimulation;
  readonly match: Record<keyof typeof MATCH_BOUNDS, number>;
} & { readonly [Name in keyof typeof TABLES]: Table<(typeof TABLES)[Name]> };

/** The World at tick 0. It is empty: its mode fills it in the first step. */
export function emptyWorld(setup: MatchSetup, simulation: ModeSimulation): World {
  const slots = setup.slots.units;
  const isSkirmish = setup.mode.hasSides;
  return {
    ...setup,
    simulation,
    match: Object.fromEntries(Object.keys(MATCH_BOUNDS).map((name) => [name, 0])) as World['match'],
    units: createTable(TABLES.units, slots),
    plans: createTable(TABLES.plans, slots * QUEUED_ORDERS),
    buildings: createTable(TABLES.buildings, setup.slots.buildings),
    projectiles: createTable(TABLES.projectiles, projectileSlots(slots)),
    recruits: createTable(TABLES.recruits, RECRUIT_SLOTS),
    tallies: createTable(TABLES.tallies, MAX_SEATS * TALLIES.length),
    holds: createTable(TABLES.holds, 2 * MAX_ROUNDS),
    bands: createTable(TABLES.bands, isSkirmish ? MAX_SEATS : 0),
    camps: createTable(TABLES.camps, isSkirmish ? CAMP_COUNT : 0),
  };
}

export const now = ({ match }: World): number => playTick({ tick: match.tick, match });

/** In [0, 1). */
export function random({ match, settings }: World): number {
  match.randomsDrawn = (match.randomsDrawn + 1) >>> 0;
  return randomAt(settings.seed, match.randomsDrawn);
}

/** In [-reach, reach). */
export const spread = (world: World, reach: number): number => (random(world) * 2 - 1) * reach;

export type ModeCommand = Extract<
  Command,
  { type: 'ability' | 'callWave' | 'carryOn' | 'muster' | 'concede' | 'waive' }
>;

/** What a mode adds to `step`. Only a master runs it. */
export interface ModeSimulation {
  /** Fills the empty World. */
  begin(world: World): void;
  /** Someone sits in this seat for the first time, at the start or later. */
  seat?(world: World, seat: number): void;
  /** A seat asks to pause or to resume, which happens unless this refuses. */
  pause?(world: World, seat: number, paused: boolean): CommandError | null;
  /** The team of a new unit, where that is not its kind's. */
  teamOfUnit?(seat: number): number;
  /** Runs in every tick until the match is over, through a pause too. */
  watch?(world: World): void;
  step(world: World, launches: Launch[]): void;
  /** Runs when the tick's fighting is done. */
  settle?(world: World): void;
  command(world: World, seat: number, command: ModeCommand, seenTick: number): CommandError | null;
}
