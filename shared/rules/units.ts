import { mapValues } from '../netcode/codec/columns.ts';
import { kindTable } from './kinds.ts';
import { CREATURES } from './lands/creatures.ts';
import { NO_TRAITS, type Traits } from './lands/traits.ts';
import { ProjectileKind } from './projectiles.ts';
import { Team, ticks } from './scale.ts';
import type { LandName } from './settings.ts';
import { blow, throwing, type Weapon } from './weapons.ts';

export interface UnitRule extends Traits {
  /** The Highlands' kinds are in every match. Any other is in its own land, or only where a mission places it. */
  origin: LandName | 'mission';
  title: string;
  /** What it is good for, and what beats it. */
  purpose: string;
  team: number;
  health: number;
  /** Metres a second. */
  speed: number;
  radiusMetres: number;
  heightMetres: number;
  /** Divides a knock-back. */
  mass: number;
  weapon: Weapon | null;
  /** In money for the clans, and in recruitment points for the horde. */
  cost: number;
  trainTicks: number;
  /** What its enemy earns for killing it. */
  bounty: number;
  /** Builds, repairs, harvests and mans towers. */
  isWorker: boolean;
  /** Allied units and towers within this distance reload faster. */
  musicMetres: number;
  /** Direct shots from the front do it no damage. */
  shield: boolean;
  /** Its preferred target. */
  prey: 'any' | 'harvesters' | 'buildings';
}

const PLAIN = {
  ...NO_TRAITS,
  origin: 'highlands',
  mass: 1,
  isWorker: false,
  musicMetres: 0,
  shield: false,
  prey: 'any',
} as const;
const CLANS = { ...PLAIN, team: Team.clans };
const HORDE = { ...PLAIN, team: Team.horde, trainTicks: 3 };

export type UnitName =
  | 'scotsman'
  | 'piper'
  | 'tosser'
  | 'redcap'
  | 'bogle'
  | 'trow'
  | 'kelpie'
  | 'giant'
  | 'nuckelavee'
  | 'chieftain'
  | keyof typeof CREATURES
  | 'cart'
  | 'lair';

export const { rules: DEFAULT_UNITS, kinds: UnitKind } = kindTable<UnitName, UnitRule>({
  scotsman: {
    ...CLANS,
    title: 'Scotsman',
    purpose: 'Throws porridge. Harvests, builds, repairs and mans towers.',
    health: 120,
    speed: 4.6,
    radiusMetres: 0.6,
    heightMetres: 2.2,
    weapon: throwing(ProjectileKind.porridge, 26, 1.4, 0.04),
    cost: 50,
    trainTicks: ticks(6),
    bounty: 25,
    isWorker: true,
  },
  piper: {
    ...CLANS,
    title: 'Piper',
    purpose: 'Unarmed. Men and towers near him reload faster.',
    health: 110,
    speed: 4.4,
    radiusMetres: 0.6,
    heightMetres: 2.3,
    weapon: null,
    cost: 120,
    trainTicks: ticks(9),
    bounty: 40,
    musicMetres: 14,
  },
  tosser: {
    ...CLANS,
    title: 'Caber tosser',
    purpose: 'Slow and strong. His caber tumbles through a crowd. Bogles outrange him.',
    health: 320,
    speed: 3.3,
    radiusMetres: 0.8,
    heightMetres: 2.7,
    mass: 2,
    weapon: throwing(ProjectileKind.caber, 17, 3.4, 0.03),
    cost: 130,
    trainTicks: ticks(11),
    bounty: 45,
  },
  redcap: {
    ...HORDE,
    title: 'Redcap',
    purpose: 'A cheap swarm. Dies to splash.',
    health: 44,
    speed: 4.4,
    radiusMetres: 0.5,
    heightMetres: 1.6,
    weapon: blow(9, 0.9),
    cost: 8,
    bounty: 3,
  },
  bogle: {
    ...HORDE,
    title: 'Bogle',
    purpose: 'Throws from range. Dykes give cover from it, and towers outrange it.',
    health: 56,
    speed: 3.8,
    radiusMetres: 0.55,
    heightMetres: 2.1,
    weapon: throwing(ProjectileKind.pebble, 28, 1.1, 0.045),
    cost: 16,
    bounty: 6,
  },
  trow: {
    ...HORDE,
    title: 'Trow',
    purpose: 'Its shield stops direct shots from the front, but not splash or a curling stone.',
    health: 130,
    speed: 3.5,
    radiusMetres: 0.7,
    heightMetres: 1.9,
    mass: 2,
    weapon: blow(18, 1.2),
    cost: 26,
    bounty: 10,
    shield: true,
  },
  kelpie: {
    ...HORDE,
    title: 'Kelpie',
    purpose: 'Fast, and hunts harvesters. Lobs miss it; slingers do not.',
    health: 120,
    speed: 8,
    radiusMetres: 0.75,
    heightMetres: 2.4,
    mass: 1.5,
    weapon: blow(15, 0.8),
    cost: 30,
    bounty: 12,
    prey: 'harvesters',
  },
  giant: {
    ...HORDE,
    title: 'Stone giant',
    purpose: 'Its boulders outrange towers and break walls. Send men out, or upgrade a caber launcher.',
    health: 700,
    speed: 2.9,
    radiusMetres: 1.3,
    heightMetres: 5,
    mass: 8,
    weapon: throwing(ProjectileKind.boulder, 41, 5.5, 0.04),
    cost: 190,
    bounty: 60,
    prey: 'buildings',
  },
  nuckelavee: {
    ...HORDE,
    title: 'Nuckelavee',
    purpose: 'Sweeps men and walls aside. Slow it with porridge, and bring everything.',
    health: 5000,
    speed: 3,
    radiusMetres: 1.6,
    heightMetres: 6,
    mass: 20,
    weapon: blow(110, 1.5, 3),
    cost: 1300,
    bounty: 300,
  },
  chieftain: {
    ...CLANS,
    title: 'Chieftain',
    purpose: 'Leads a band with a claymore and three abilities. Felling him scores.',
    health: 1500,
    speed: 4.8,
    radiusMetres: 0.8,
    heightMetres: 3,
    mass: 3,
    weapon: blow(60, 0.8),
    cost: 1000,
    trainTicks: ticks(15),
    bounty: 200,
  },
  ...(mapValues<object, object>(CREATURES, (row) => ({ ...HORDE, ...row })) as Record<
    keyof typeof CREATURES,
    UnitRule
  >),
  cart: {
    ...CLANS,
    origin: 'mission',
    title: 'Haggis cart',
    purpose: 'It rolls only while one of the clans walks beside it.',
    health: 900,
    speed: 2,
    radiusMetres: 1.3,
    heightMetres: 2.6,
    mass: 12,
    weapon: null,
    cost: 0,
    trainTicks: 0,
    bounty: 0,
  },
  lair: {
    ...HORDE,
    origin: 'mission',
    title: 'Lair',
    purpose: 'The horde breeds in it. It has to be torn down.',
    health: 4000,
    speed: 0,
    radiusMetres: 1.6,
    heightMetres: 5,
    mass: 10_000,
    weapon: null,
    cost: 0,
    bounty: 500,
  },
});

export const MAX_HEALTH = 0x1fff;

/**
 * A unit's visible activity. Only snapshots use `ordered`, `burning`, `stuck`, `chilled` and `exposed`, for a unit that
 * has an order, an affliction or open armour, and no other activity.
 */
export const Activity = {
  none: 0,
  working: 1,
  manning: 2,
  harvesting: 3,
  ordered: 4,
  charging: 5,
  burning: 6,
  stuck: 7,
  chilled: 8,
  exposed: 9,
  burrowing: 10,
  /** Felled, and about to rise. */
  lying: 11,
} as const;

/** In a tower or underground, where nothing meets it. */
export const isOffTheField = (activity: number): boolean =>
  activity === Activity.manning || activity === Activity.burrowing;

/** Whether a bothy trains it. */
export const isRecruitable = ({ team, name, origin }: UnitRule & { name: string }): boolean =>
  team === Team.clans && origin === 'highlands' && name !== 'chieftain';

/** Whether a player who leads the horde can recruit it. */
export const isMustered = ({ team, origin }: UnitRule): boolean =>
  team === Team.horde && origin === 'highlands';

/** Whether a kind may appear in a land, without a mission that places it. */
export const livesIn = ({ origin }: UnitRule, land: LandName): boolean =>
  origin === 'highlands' || origin === land;

/** A unit's cost before any patch, for working a patch out. */
export const listPriceOf = (name: UnitName): number => DEFAULT_UNITS[UnitKind[name]].cost;

/** No patch changes a title. */
export const titleOf = (name: UnitName): string => DEFAULT_UNITS[UnitKind[name]].title;

export const hordeNamesIn = (land: LandName): UnitName[] =>
  DEFAULT_UNITS.filter((rule) => rule.team === Team.horde && livesIn(rule, land)).map(({ name }) => name);
