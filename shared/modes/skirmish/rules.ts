import type { Ruleset } from '../../rules/ruleset.ts';
import { MAX_SEATS, ticks } from '../../rules/scale.ts';
import { rangeOption } from '../../rules/settings.ts';
import type { UnitName } from '../../rules/units.ts';

/** Players a side. */
export const SIDE_SIZE = rangeOption('size', 1, MAX_SEATS / 2, MAX_SEATS / 2);

export const MAX_FOLLOWERS = 20;
/** Each seat owns a range of register slots, with its Chieftain first. Each camp's range follows those. */
export const BAND_SLOTS = 1 + MAX_FOLLOWERS;
export const chieftainSlot = (seat: number): number => seat * BAND_SLOTS;
export const FIRST_MONSTER_SLOT = MAX_SEATS * BAND_SLOTS;
export const MONSTER_SLOTS = 6;
export const monsterSlot = (camp: number): number => FIRST_MONSTER_SLOT + camp * MONSTER_SLOTS;

interface CampRule {
  title: string;
  monsters: readonly UnitName[];
  /** The followers gained by the band that kills the last monster. */
  followers: readonly UnitName[];
  /** The points that clearing it scores. */
  points: number;
  /** When its monsters first spawn, and how long after it is cleared they respawn. */
  firstTick: number;
  returnTicks: number;
}

export type CampName = 'redcaps' | 'bogles' | 'kelpies' | 'trows' | 'giant' | 'nuckelavee';

const repeat = (count: number, name: UnitName): UnitName[] => Array<UnitName>(count).fill(name);
const LESSER = { points: 0, firstTick: 0, returnTicks: ticks(50) };

const CAMPS: Record<string, CampRule> = {
  redcaps: {
    ...LESSER,
    title: 'Redcap den',
    monsters: repeat(6, 'redcap'),
    followers: repeat(2, 'scotsman'),
  },
  bogles: {
    ...LESSER,
    title: 'Bogle hollow',
    monsters: repeat(5, 'bogle'),
    followers: ['piper', 'scotsman'],
  },
  kelpies: {
    ...LESSER,
    title: 'Kelpie pool',
    monsters: repeat(4, 'kelpie'),
    followers: repeat(3, 'scotsman'),
  },
  trows: {
    ...LESSER,
    title: 'Trow mound',
    monsters: repeat(4, 'trow'),
    followers: ['tosser', ...repeat(2, 'scotsman')],
  },
  giant: {
    ...LESSER,
    title: "Giant's seat",
    monsters: ['giant', 'giant', 'trow'],
    followers: ['tosser', 'tosser', 'scotsman'],
    points: 1,
    returnTicks: ticks(60),
  },
  nuckelavee: {
    title: "Nuckelavee's ring",
    monsters: ['nuckelavee', ...repeat(4, 'bogle')],
    followers: ['tosser', 'tosser', ...repeat(3, 'scotsman')],
    points: 3,
    firstTick: ticks(90),
    returnTicks: ticks(75),
  },
} satisfies Record<CampName, CampRule>;

/** How many camps the map has. */
export const CAMP_COUNT = 13;

export const DEFAULT_SKIRMISH = {
  /** The match ends at this tick of play. */
  endTick: ticks(8 * 60),
  startingFollowers: 6,
  /** Up to `MAX_FOLLOWERS`. */
  maxFollowers: MAX_FOLLOWERS,
  /** A Chieftain's respawn time. */
  returnTicks: ticks(15),
  /**
   * A Chieftain respawns with at least `startingFollowers`, plus one for each such period played, so that nobody falls
   * far behind.
   */
  catchUpTicks: ticks(20),
  chieftainKillPoints: 2,
  /** While the ring has no monsters, a side scores a point for each `ticks` that only its Chieftains are this near it. */
  hold: { metres: 14, ticks: ticks(10) },
  /**
   * Healing, as shares of full health: per second at home, per second for an unprovoked monster, and once for clearing
   * a camp.
   */
  homeHealShare: 0.12,
  monsterHealShare: 0.2,
  campHealShare: 0.25,
  /** Monsters fight nobody who is farther than this from their camp. */
  leashMetres: 36,
  /** A side that trails by this many points scores double. */
  underdogPoints: 6,
  /** Below this share of his health a Chieftain limps, at this share of his speed, so that a fight can be finished. */
  limp: { healthShare: 0.35, speedShare: 0.75 },
  /** A follower who is this far behind his place moves at this speed. */
  hurry: { speed: 5.8, metres: 4 },
  camps: CAMPS,
};

export const skirmishRules = (rules: Ruleset): typeof DEFAULT_SKIRMISH =>
  rules.mode as typeof DEFAULT_SKIRMISH;
