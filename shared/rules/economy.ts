import { ticks } from './scale.ts';

export const DEFAULT_ECONOMY = {
  /** A harvester brings in his field's yield this often. */
  harvestTicks: ticks(2),
  /** The most that the clans may number, so that the register always has room for the horde. */
  maxClansmen: 56,
  /** How many recruits may wait at one bothy. */
  recruitsPerBothy: 8,
  /** A new site has this share of its health, and gains the rest as it rises. */
  siteHealthShare: 0.2,
  /** One man repairs one point of health in this many ticks. */
  repairTicksPerHealth: 3,
  /** What a tower's one upgrade multiplies. */
  upgrade: { cost: 1, health: 1.6, reload: 0.62, range: 1.15 },
  saleShare: 0.6,
  /** Who is paid the bounty of a unit that they fell. */
  earnsBounties: { clans: false, horde: false },
};

// These size the World's tables and the maps, so no Ruleset changes them.

export const WORKERS_PER_FIELD = 6;
export const FIELD_METRES = 6;
/** How many recruits may wait at all bothies and spawn zones together. */
export const RECRUIT_SLOTS = 64;
/** How many orders a unit can have waiting behind its present one. */
export const QUEUED_ORDERS = 8;
