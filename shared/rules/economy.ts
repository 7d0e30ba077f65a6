import { ticks } from './scale.ts';

export const DEFAULT_ECONOMY = {
  /** A harvester earns his field's yield this often. */
  harvestTicks: ticks(2),
  /** The clans' unit cap, so that the register always has room for the horde. */
  maxClansmen: 56,
  /** How many recruits may wait at one bothy. */
  recruitsPerBothy: 8,
  /** A new building starts with this share of its health, and gains the rest as it is built. */
  siteHealthShare: 0.2,
  /** One worker repairs one point of health in this many ticks. */
  repairTicksPerHealth: 3,
  /** The multipliers of a tower's single upgrade. */
  upgrade: { cost: 1, health: 1.6, reload: 0.62, range: 1.15 },
  saleShare: 0.6,
  /** Which teams earn a bounty for each kill. */
  earnsBounties: { clans: false, horde: false },
};

// These size the World's tables and the maps, so no Ruleset changes them.

export const WORKERS_PER_FIELD = 6;
export const FIELD_METRES = 6;
/** How many recruits may wait at all bothies and spawn zones together. */
export const RECRUIT_SLOTS = 64;
/** How many orders a unit can have queued after its current one. */
export const QUEUED_ORDERS = 8;
