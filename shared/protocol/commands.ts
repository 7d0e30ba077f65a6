import {
  below,
  count,
  flag,
  runLengthSet,
  set,
  struct,
  uint,
  union,
  type Codec,
  type ValueOf,
} from '../netcode/codec/codec.ts';
import { TICK } from '../netcode/replication/messages.ts';
import { DEFAULT_ABILITIES } from '../rules/abilities.ts';
import { BOON_NAMES } from '../rules/choices/boons.ts';
import { DEFAULT_BUILDINGS } from '../rules/buildings.ts';
import { DEFAULT_FORKS } from '../rules/choices/forks.ts';
import {
  BUILDING_SLOTS,
  MAX_BUILDING_SLOTS,
  MAX_REGISTER_SLOTS,
  MAX_SEATS,
  REGISTER_SLOTS,
  SLOT_BITS,
  WIDE_BUILDING_BITS,
  WIDE_SLOT_BITS,
} from '../rules/scale.ts';
import { DEFAULT_UNITS } from '../rules/units.ts';
import { PREFERENCE_NAMES } from '../rules/weapons.ts';

export const MAX_MUSTER = 15;

/** A two-bit tag and a one-byte slot. A leading flag selects a wider slot, for registers larger than 256. */
const target: Codec<number> = (stream, value = 0) => {
  const isWide = flag(stream, value >> 2 >= REGISTER_SLOTS);
  return stream.bits(value, 2 + (isWide ? WIDE_SLOT_BITS : SLOT_BITS));
};
const building: Codec<number> = (stream, value = 0) =>
  stream.bits(value, flag(stream, value >= BUILDING_SLOTS) ? WIDE_BUILDING_BITS : SLOT_BITS);
const buildings = set(MAX_BUILDING_SLOTS);
const units = runLengthSet(MAX_REGISTER_SLOTS);
/** With `queue`, an order is queued after those that its units already have. */
const order = { units, queue: flag };
/** In steps of 3.9 mm. */
const place = { x: uint(16), z: uint(16) };

/** Everything that a player can ask for. Each has its handler in `sim/commands/`, or in its mode. */
const COMMANDS = {
  move: { ...order, ...place },
  attackMove: { ...order, ...place },
  attack: { ...order, target },
  stop: { units },
  hold: { units },
  /** The horde marches on the factory, as a wave does. */
  raid: { units },
  /** A dyke extends to `toX` and `toZ`. */
  build: { ...order, kind: below(DEFAULT_BUILDINGS.length), ...place, toX: uint(16), toZ: uint(16) },
  work: { ...order, building },
  man: { ...order, building },
  harvest: { ...order, field: uint(3) },
  /** Uses an ability of the sender's Chieftain. The ability's `aim` says whether the place or the target counts. */
  ability: { ability: below(DEFAULT_ABILITIES.length), ...place, target },

  unman: { building },
  upgrade: { building },
  sell: { building },
  recruit: { building, kind: below(DEFAULT_UNITS.length) },
  /** Cancels and refunds the sender's last queued recruit. */
  dismiss: {},
  rally: { building, ...place },

  pause: { paused: flag },
  /** Starts the next attack early: a wave, or the end of a head start. `wave` is its number, or 0 for any. */
  callWave: { wave: count(4, 0xffff) },
  /** Endless waves, after a win. */
  carryOn: {},
  muster: { kind: below(DEFAULT_UNITS.length), zone: uint(3), count: below(MAX_MUSTER + 1) },
  /** Gives up the current defence. */
  concede: {},
  /** Stops the countdown to an absent opponent's forfeit. */
  waive: {},
  /** Starts that countdown again, from where it would have been. */
  stopWaiting: {},
  /** Gives up the whole match. */
  resign: {},
  /** Rebuilds breached walls, and sends these workers to repair everything. */
  mendAll: { units },
  /** Each of these does what it can, and is refused only if that is nothing. */
  manMany: { units, buildings },
  upgradeMany: { buildings },
  sellMany: { buildings },
  fork: { buildings, fork: below(DEFAULT_FORKS.length) },
  prefer: { buildings, preference: below(PREFERENCE_NAMES.length) },
  /** Picks one of the boons that its sender is offered. */
  boon: { boon: below(BOON_NAMES.length) },
};

/** Inputs that only the master creates, when a seat connects or disconnects, and when the room's rules change. */
const FROM_MASTER = {
  arrive: {},
  depart: {},
  setPolicy: { guardedMask: uint(MAX_SEATS), limitsPauses: flag },
};

export const COMMAND = union(COMMANDS);
export type Command = ValueOf<typeof COMMAND>;
export type UnitCommand = Extract<Command, { units: number[] }>;

/** One input to the simulation. `seenTick` is the tick of the snapshot that its sender was looking at. */
export const INPUT = struct({
  seat: below(MAX_SEATS),
  seenTick: TICK,
  command: union({ ...COMMANDS, ...FROM_MASTER }),
});
export type Input = ValueOf<typeof INPUT>;
