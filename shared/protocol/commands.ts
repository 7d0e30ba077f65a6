import { BUILDINGS } from '../rules/buildings.ts';
import { MAX_SEATS, REGISTER_SLOTS, SLOT_BITS } from '../rules/scale.ts';
import { TARGET_BITS } from '../rules/targets.ts';
import { below, count, flag, list, struct, uint, union, type ValueOf } from './codec.ts';

export const TICK = count(14);

const slot = uint(SLOT_BITS);
const units = list(slot, REGISTER_SLOTS, 4);
/** In steps of 3.9 mm. */
const coordinate = uint(16);

/** Everything that a player can ask for. Each has its handler in `sim/commands.ts`. */
const COMMANDS = {
  move: { units, x: coordinate, z: coordinate },
  attack: { units, target: uint(TARGET_BITS) },
  stop: { units },
  build: { units, kind: below(BUILDINGS.length), x: coordinate, z: coordinate },
  work: { units, building: slot },
  man: { units, building: slot },
  callWave: {},
  pause: { paused: flag },
};

/** What only the master may tell the World about a seat. */
const PRESENCE = { arrive: {}, depart: {} };

export const COMMAND = union(COMMANDS);
export type Command = ValueOf<typeof COMMAND>;

/** One thing that entered the World. `seenTick` is the snapshot that its sender was looking at. */
export const INPUT = struct({
  seat: below(MAX_SEATS),
  seenTick: TICK,
  command: union({ ...COMMANDS, ...PRESENCE }),
});
export type Input = ValueOf<typeof INPUT>;

export const LOG_ENTRY = struct({ tick: TICK, input: INPUT });
export type LogEntry = ValueOf<typeof LOG_ENTRY>;
