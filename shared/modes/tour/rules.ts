import { DEFENDING_CHIEFTAIN } from '../../rules/abilities.ts';
import { Outcome } from '../../rules/match.ts';
import type { RulesPatch } from '../../rules/patch.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { TICK_HZ, ticks } from '../../rules/scale.ts';
import { DIFFICULTY, rangeOption, type MatchSettings } from '../../rules/settings.ts';
import { LANDFORM_OF } from '../../terrain/maps/lands.ts';
import type { Layout } from '../../terrain/maps/layouts.ts';
import type { Bend } from '../../terrain/mesh.ts';
import type { Feat, Measure, Mission, Unlock } from './mission.ts';
import { MISSIONS } from './missions/index.ts';

export const MISSION = rangeOption('mission', 1, MISSIONS.length, 1);
/** One bit for each mission whose unlocks the host brings. Those of earlier missions count without it. */
export const UNLOCKED = rangeOption('unlocked', 0, (1 << MISSIONS.length) - 1, 0);

export const missionOf = (settings: MatchSettings): Mission => MISSIONS[MISSION.of(settings) - 1];

export const DEFAULT_TOUR = {
  /** The men that each player starts with, by the number of players from one. */
  menByPlayers: [8, 5, 4, 3] as readonly number[],
  ticksPerHaggis: ticks(6),
  /** What each factory's haggis sells for. */
  haggisPrice: 25,
  /** What the unlock of that name adds to the first purse. */
  warChest: 300,
  /** Each wave after a mission's last is this share tougher than the one before, so that no match goes on for ever. */
  endlessToughness: 0.15,
  cart: { escortMetres: 10, reloadTicks: ticks(50), pay: 200 },
};

export const tourRules = (rules: Ruleset): typeof DEFAULT_TOUR => rules.mode as typeof DEFAULT_TOUR;

export function lockedIn(settings: MatchSettings): Unlock[] {
  const isLocked = (index: number): boolean =>
    index >= MISSION.of(settings) - 1 && (UNLOCKED.of(settings) & (1 << index)) === 0;
  return MISSIONS.flatMap(({ unlocks }, index) => (isLocked(index) ? unlocks : []));
}

const STRENGTH = { easy: 0.6, normal: 1, hard: 1.4 };

/** What every mission has. A mission's own patch comes after it. */
export function tourPatch(settings: MatchSettings): RulesPatch {
  const {
    waves,
    strength: [alone, asFour],
    firstWaveSeconds,
    waveSeconds,
  } = missionOf(settings);
  const locked = lockedIn(settings);
  const isOffered = !locked.includes('chieftain');
  return {
    units: { chieftain: DEFENDING_CHIEFTAIN },
    buildings: {
      factory: { purpose: 'Each haggis earns money. Once it is finished, you lose if it falls.' },
    },
    chieftain: { isPresent: isOffered },
    boons: { claymore: { isOffered }, seconds: { isOffered }, rally: { isOffered } },
    economy: { earnsBounties: { clans: true } },
    effects: { bountyShare: 0.4, locked },
    waves: {
      list: waves.map(([title, zones, horde]) => ({ title, zones, horde })),
      strength: STRENGTH[DIFFICULTY.of(settings)],
      strengthByPlayers: [0, 1, 2, 3].map((others) => alone + ((asFour - alone) * others) / 3),
      endlessGrowth: 0.25,
      firstTicks: ticks(firstWaveSeconds),
      betweenTicks: ticks(waveSeconds),
      marchTicks: ticks(22),
    },
  };
}

export function layoutFor({ land, map: { roads, tracks, fields, lochs, ...sizes } }: Mission): Layout {
  const bends = (way: [number, number, number][]): Bend[] => way.map(([x, z, metres]) => ({ x, z, metres }));
  return {
    ...sizes,
    ...(LANDFORM_OF[land] && { landform: LANDFORM_OF[land] }),
    roads: roads.map(bends),
    tracks: tracks.map(bends),
    fields: fields.map(([x, z, crop]) => ({ x, z, yield: crop })),
    lochs: lochs.map(([x, z, acrossMetres, downMetres]) => ({ x, z, acrossMetres, downMetres })),
  };
}

/** The `progress` that wins. */
export function targetOf({ goal, waves, map }: Mission): number {
  if ('count' in goal) return goal.count;
  return goal.type === 'boss' ? 1 : goal.type === 'lairs' ? map.tracks.length : waves.length;
}

/** A feat asks for at least so much of these, and for at most so much of the rest. */
const MORE_IS_BETTER: readonly Measure[] = ['factoryHealth', 'forks', 'coins'];

export const isMet = ([measure, bound]: Feat, value: number): boolean =>
  MORE_IS_BETTER.includes(measure) ? value >= bound : value <= bound;

export const countStars = (stars: number): number => (stars & 1) + ((stars >> 1) & 1) + ((stars >> 2) & 1);

/** Before the difficulty. A win earns more the sooner it comes. */
export const tourPoints = (
  { outcome, stars, kills }: Record<'outcome' | 'stars' | 'kills', number>,
  playTicks: number,
): number =>
  kills +
  countStars(stars) * 1000 +
  (outcome === Outcome.held ? Math.max(0, 900 - Math.floor(playTicks / TICK_HZ)) * 3 : 0);
