import { clamp } from '../netcode/clamp.ts';

/** Units of measure and limits that every part of the game shares. */

export const TICK_HZ = 30;
export const TICK_SECONDS = 1 / TICK_HZ;
export const TICK_MS = 1000 / TICK_HZ;

export const MAP_METRES = 256;
export const MAP_MIDDLE = MAP_METRES / 2;
/** 65,536 steps across the map: a coordinate is one 16-bit integer, and a step is 3.9 mm. */
export const STEPS_PER_METRE = 256;

/** A reference to a unit or to a building is one byte. */
export const SLOT_BITS = 8;
export const REGISTER_SLOTS = 1 << SLOT_BITS;
export const BUILDING_SLOTS = 1 << SLOT_BITS;
/** A mode may have a larger register or building list, which needs wider references. */
export const WIDE_SLOT_BITS = 14;
export const MAX_REGISTER_SLOTS = 10_240;
export const WIDE_BUILDING_BITS = 10;
export const MAX_BUILDING_SLOTS = 1 << WIDE_BUILDING_BITS;

export const MAX_SEATS = 6;

/** Spectators have the seat numbers from this one up. Those are used in messages, and never enter the World. */
export const FIRST_SPECTATOR = 8;
export const MAX_SPECTATORS = 8;
export const isSpectator = (seat: number): boolean => seat >= FIRST_SPECTATOR;

/**
 * Every team is hostile to the others. In a mode with sides, the first two are the sides, and `wild` is neutral
 * monsters.
 */
export const Team = { clans: 0, horde: 1, wild: 2 } as const;
export const TEAM_COUNT = 3;

export const ticks = (seconds: number): number => Math.round(seconds * TICK_HZ);

export const percent = (part: number, whole: number): number =>
  Math.min(100, Math.floor((part * 100) / whole));

/** `Math.hypot` rounds differently from engine to engine; a square root does not. */
export const length = (dx: number, dz: number): number => Math.sqrt(dx * dx + dz * dz);

export const toSteps = (metres: number): number => clamp(Math.round(metres * STEPS_PER_METRE), 0, 0xffff);
export const toMetres = (steps: number): number => steps / STEPS_PER_METRE;

/** A match may run at up to this many times its usual speed. */
export const MAX_SPEED = 3;
