import { ticks } from './scale.ts';

/** A harvester brings in his field's yield this often. */
export const HARVEST_TICKS = ticks(2);
export const HANDS_PER_FIELD = 6;
export const FIELD_METRES = 6;

/** The most that the clans may number, so that the register always has room for the horde. */
export const MOST_CLANSMEN = 56;
/** How many recruits may wait at one bothy, and at all bothies and spawn zones together. */
export const RECRUITS_PER_BOTHY = 8;
export const RECRUIT_SLOTS = 64;
/** How many orders a unit can have waiting behind its present one. */
export const QUEUED_ORDERS = 8;
