import { BUILDING_SLOTS, MAX_SEATS, REGISTER_SLOTS } from './scale.ts';

export const MODE_NAMES = ['coop', 'versus', 'skirmish', 'battle'] as const;
export type ModeName = (typeof MODE_NAMES)[number];

interface ModeRule {
  title: string;
  summary: string;
  /** The most that it can have: see `seatCount`. */
  seats: number;
  /** Whether a bot may sit in a free seat, and whether one must. */
  bots: 'never' | 'optional' | 'needed';
  building: boolean;
  /** False if a moving unit's decoded position may be up to 4 cm out. At rest it is always exact. */
  exact: boolean;
}

export const MODES: Record<ModeName, ModeRule> = {
  coop: {
    title: 'Co-op',
    summary: 'Raise a haggis factory and hold it through twelve waves, with a friend or alone.',
    seats: 2,
    bots: 'optional',
    building: true,
    exact: true,
  },
  versus: {
    title: 'Versus',
    summary: 'One defends, one leads the horde, and then you swap. The longer hold-out wins.',
    seats: 2,
    bots: 'needed',
    building: true,
    exact: true,
  },
  skirmish: {
    title: 'Skirmish',
    summary: 'Up to three a side. Lead a Chieftain, win followers from monsters, and fell the other side’s.',
    seats: MAX_SEATS,
    bots: 'needed',
    building: false,
    exact: false,
  },
  battle: {
    title: 'Great Battle',
    summary: 'Two armies, up to 4,096 in all, reinforced for ever. Take command, or just watch.',
    seats: 2,
    bots: 'never',
    building: false,
    exact: false,
  },
};

export const SNAPSHOT_RATES = [10, 20, 30] as const;
export const MAP_NAMES = ['pass', 'loch', 'hilltop', 'random'] as const;
export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export const MAX_ROUNDS = 5;
export const MAX_SIDE_SIZE = MAX_SEATS / 2;

export interface MatchSettings {
  mode: ModeName;
  seed: number;
  /** Snapshots a second to each guest. */
  rate: (typeof SNAPSHOT_RATES)[number];
  /** A Skirmish and a Great Battle have maps of their own instead. */
  map: (typeof MAP_NAMES)[number];
  /** Of co-op's waves. */
  difficulty: (typeof DIFFICULTIES)[number];
  /** Of versus. Each player defends once a round. */
  rounds: number;
  /** Of a Skirmish: players a side. */
  size: number;
  /** Of a Great Battle. */
  units: number;
}

export const USUAL_SETTINGS: MatchSettings = {
  mode: 'coop',
  seed: 1,
  rate: 10,
  map: 'random',
  difficulty: 'normal',
  rounds: 1,
  size: MAX_SIDE_SIZE,
  units: REGISTER_SLOTS,
};

export const usualRate = (mode: ModeName): MatchSettings['rate'] => (mode === 'skirmish' ? 30 : 10);

export const seatCount = ({ mode, size }: Pick<MatchSettings, 'mode' | 'size'>): number =>
  mode === 'skirmish' ? 2 * size : MODES[mode].seats;

export const registerSlots = ({ mode, units }: MatchSettings): number =>
  mode === 'battle' ? units : REGISTER_SLOTS;

export const buildingSlots = ({ mode }: MatchSettings): number => (MODES[mode].building ? BUILDING_SLOTS : 0);

/** `decided` and `forfeit` have a `winner`: a seat, or in a Skirmish a side. */
export const Outcome = {
  open: 0,
  held: 1,
  factoryFell: 2,
  clansFell: 3,
  decided: 4,
  tie: 5,
  forfeit: 6,
} as const;

/** What the result screen counts for each seat. */
export const TALLIES = ['felled', 'lost', 'recruited', 'built', 'harvested'] as const;
export type Tally = (typeof TALLIES)[number];
export const tallyIndex = (seat: number, tally: Tally): number =>
  seat * TALLIES.length + TALLIES.indexOf(tally);

export const hasSeat = (mask: number, seat: number): boolean => (mask & (1 << seat)) !== 0;
