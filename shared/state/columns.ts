import { enumeration, f32, u16, u32, u8 } from '../netcode/codec/columns.ts';
import { choice } from '../netcode/replication/column-formats.ts';
import { occupantColumns, sent, sentOnce } from '../netcode/replication/schema.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { DEFAULT_BUILDINGS } from '../rules/buildings.ts';
import { QUEUED_ORDERS, RECRUIT_SLOTS } from '../rules/economy.ts';
import { LEVEL_NAMES } from '../rules/choices/forks.ts';
import { Outcome, Stage } from '../rules/match.ts';
import { DEFAULT_PROJECTILES } from '../rules/projectiles.ts';
import { MAP_METRES, MAX_SEATS, TEAM_COUNT } from '../rules/scale.ts';
import { Activity, MAX_HEALTH, DEFAULT_UNITS } from '../rules/units.ts';
import { PREFERENCE_NAMES } from '../rules/weapons.ts';
import { CELLS } from '../terrain/mesh.ts';
import { HEALTH, TARGET } from './formats.ts';
import { Order } from './orders.ts';

// The World's columns, which every mode has. Each line gives a type and bounds, and is all that a checkpoint needs.
// Wrap it in `sent` or `sentOnce` and it is replicated too. Height and facing are never sent: a replica works them out.
// Saves and replays hold the names of columns and of enumerations' values, so none of those is ever changed.

const place = f32(0, MAP_METRES);
const wholeMetres = u8(MAP_METRES - 1);
/** A target with its occupant's generation; see sim/references.ts. */
const reference = u32(0xffffff);
const namesOf = (rows: readonly { name: string }[]): string[] => rows.map(({ name }) => name);
const unitKind = enumeration(namesOf(DEFAULT_UNITS));

const occupant = {
  ...occupantColumns(TEAM_COUNT),
  bornTick: u32(),
  health: sent(u16(MAX_HEALTH), HEALTH),
  target: sent(reference, TARGET),
  reloadTicks: u16(),
};

/** One order: a unit's current one, or a queued one. */
export const ORDER_COLUMNS = {
  order: enumeration(Object.keys(Order)),
  orderTarget: reference,
  goalX: place,
  goalZ: place,
  /** The cell whose flow field leads there. A group shares one. */
  goalCell: u16(CELLS * CELLS - 1),
  /** For a harvest: which field, and which position in it; see sim/economy/harvest.ts. */
  patch: u8(0xff),
};

export const UNIT_COLUMNS = {
  ...occupant,
  ...ORDER_COLUMNS,
  kind: sentOnce(unitKind, choice(DEFAULT_UNITS.length)),
  activity: sent(enumeration(Object.keys(Activity)), choice(Object.keys(Activity).length)),
  /** These two are sent by the position codec. */
  x: place,
  z: place,
  vx: f32(-50, 50),
  vz: f32(-50, 50),
  /** Its quantised position did not change in the last tick. */
  resting: u8(1),
  /** Which way a shield faces. */
  faceX: f32(-1, 1),
  faceZ: f32(-1, 1),
  /** How many of its rows in `plans` are in use. */
  queued: u8(QUEUED_ORDERS),
  /** The waypoint: the farthest point on its path that it can walk straight to. */
  wayX: place,
  wayZ: place,
  /** The building that it must break through, once it has reached it. */
  breach: reference,
  /** How long it has been idle or, when walking, blocked. */
  stillTicks: u16(),
  slowTicks: u8(0xff),
  burnTicks: u8(0xff),
  /** The seat that is credited if it burns to death. */
  burnedBy: u8(NO_SEAT),
  stuckTicks: u8(0xff),
  chillTicks: u8(0xff),
  /** The piercing projectile that last hit it. That one cannot hit it again until `reelTicks` reaches zero. */
  struckBy: u16(),
  reelTicks: u8(0xff),
  /** It has risen or surfaced, which it does only once. */
  isTraitSpent: u8(1),
  /** How much longer it lies, or its armour is open. */
  traitTicks: u8(0xff),

  // Effects that a mode may set.
  /** Metres a second, in place of its kind's speed unless it is zero. */
  pace: f32(0, 50),
  /** It takes no damage. */
  sheltered: u8(1),
  /** It reloads faster. */
  hasted: u8(1),
  /** It starts no fight, and is attacked only by order. */
  passive: u8(1),
};

export const BUILDING_COLUMNS = {
  ...occupant,
  kind: sentOnce(enumeration(namesOf(DEFAULT_BUILDINGS)), choice(DEFAULT_BUILDINGS.length)),
  x: sentOnce(wholeMetres),
  z: sentOnce(wholeMetres),
  workTicks: u16(),
  crew: sent(reference, TARGET),
  level: sent(enumeration(LEVEL_NAMES), choice(LEVEL_NAMES.length)),
  preference: sent(enumeration(PREFERENCE_NAMES), choice(PREFERENCE_NAMES.length)),
  /** Zero where a bothy has no rally point. */
  rallyX: sent(wholeMetres),
  rallyZ: sent(wholeMetres),
};

export const PROJECTILE_COLUMNS = {
  alive: u8(1),
  kind: enumeration(namesOf(DEFAULT_PROJECTILES)),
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

/** Recruits that are paid for and have not yet spawned, in queue order. */
export const RECRUIT_COLUMNS = {
  kind: unitKind,
  seat: u8(MAX_SEATS - 1),
  /** The clans come from a bothy, and the horde from a spawn zone. */
  bothy: reference,
  zone: u8(7),
  trainedTicks: u16(),
};

/** For each map cell: 0, or one more than the kind of wall that was destroyed there and has not been replaced. */
export const RUIN_COLUMNS = { wall: enumeration(['none', ...namesOf(DEFAULT_BUILDINGS)]) };

/** For each map cell, where there is a swarm: the cost of reaching the factory, and how crowded it has lately been. */
export const FLOW_COLUMNS = { cost: u16(), jam: u8(0xff) };

/** What a snapshot shows of a building beyond its own columns. sim/capture.ts works these out. */
export const DERIVED_BUILDING_COLUMNS = {
  percentBuilt: sent(u8(100)),
  /** How many recruits are queued at this bothy, and the first one's training progress. */
  recruits: sent(u8(RECRUIT_SLOTS)),
  percentTrained: sent(u8(100)),
};

/** One bit a seat. */
export const seatMask = u8((1 << MAX_SEATS) - 1);

export const MATCH_COLUMNS = {
  tick: u32(),
  randomsDrawn: u32(0xffffffff),
  outcome: sent(enumeration(Object.keys(Outcome))),
  winner: sent(u8(NO_SEAT)),
  stage: sent(enumeration(Object.keys(Stage))),
  /** The clans' purse, and the horde's. */
  money: sent(u32()),
  points: sent(u32()),
  kills: sent(u32()),
  /** How many rows of `recruits` are in use. */
  recruits: sent(u8(RECRUIT_SLOTS)),
  paused: sent(u8(1)),
  pausedBy: sent(u8(NO_SEAT)),
  pausedTicks: sent(u32()),
  /** The seats that have ever been occupied, and which of those are disconnected now. */
  seatedMask: sent(seatMask),
  awayMask: sent(seatMask),
  /** From the room: the seats that may sell only what they built, and whether pauses are limited in any mode. */
  guardedMask: sent(seatMask),
  limitsPauses: u8(1),
  /** How many finished wall stones have been destroyed, and where the last stood. */
  breaches: sent(u32()),
  breachX: sent(wholeMetres),
  breachZ: sent(wholeMetres),
};

export const SEAT_COLUMNS = {
  /** How many of its limited pauses it has used. */
  pauses: u8(0xff),
  /** How many recruits it has waiting. Only a snapshot has this filled in. */
  recruits: sent(u8(RECRUIT_SLOTS)),
};

/** By `tallyIndex`. A snapshot has them as zero until there is a result or a scoreboard to show them on. */
export const TALLY_COLUMNS = { count: sent(u32()) };

/** For the table `bands` of a mode in which each seat has a Chieftain. Its ticks are ticks of play. */
export const CHIEFTAIN_COLUMNS = {
  /** When the Chieftain respawns. Zero while he is alive. */
  returnTick: sent(u32()),
  /** When each ability is next ready. */
  haggisTick: sent(u32()),
  chargeTick: sent(u32()),
  warCryTick: sent(u32()),
  cryUntilTick: sent(u32()),
};
