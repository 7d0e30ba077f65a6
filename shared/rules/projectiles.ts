import { DEFAULT_ABILITIES, AbilityKind } from './abilities.ts';
import { kindTable } from './kinds.ts';
import { ticks } from './scale.ts';

/** How long a hit leaves a unit in each state. `DEFAULT_COMBAT` says what each does. */
export type Afflictions = Record<'slowTicks' | 'burnTicks' | 'stuckTicks' | 'chillTicks', number>;

export const NO_AFFLICTIONS: Afflictions = { slowTicks: 0, burnTicks: 0, stuckTicks: 0, chillTicks: 0 };

export interface ProjectileRule extends Afflictions {
  radiusMetres: number;
  /** It also hits units that are this much farther to either side. */
  spanMetres: number;
  /** If above zero, it afflicts every enemy within this distance of its path. */
  auraMetres: number;
  damage: number;
  /** The damage multiplier against heavy units. */
  heavyShare: number;
  /** The damage multiplier against buildings. */
  siege: number;
  /** If above zero, it damages every enemy within this distance of the impact, and ignores shields. */
  splashMetres: number;
  /** Its splash is small, and bursts on whatever it hits. No other splash, and nothing that slides, touches a flyer. */
  splashesFlyers: boolean;
  /** The speed, in metres a second, that it gives a unit of mass 1. */
  knockBack: number;
  /** It passes through every unit except a heavy one. */
  pierces: boolean;
  /** A piercing projectile that neither a heavy unit nor a shield stops. */
  ploughs: boolean;
  /** If above zero, it turns into a fan of shards at this age. */
  splitTicks: number;
  /** It is sent along the ground, rebounds from buildings, and deals damage in proportion to its speed. */
  slides: boolean;
  /** A sliding projectile that is first lobbed, so that it clears a wall. */
  hops: boolean;
  /** The share of its speed that a sliding projectile keeps when it rebounds. */
  rebound: number;
  /** Horizontal speed, in metres a second. A slow projectile has a high arc. */
  groundSpeed: number;
  /** The shortest flight, which gives even a near throw an arc. */
  minFlightTicks: number;
  /** The share of its speed lost to air resistance each tick. */
  drag: number;
  /** Restitution: the share of its speed into the ground that it keeps. At zero it bursts on landing. */
  bounce: number;
  /** The share of its speed lost in each tick on the ground. */
  friction: number;
  lifeTicks: number;
}

const PLAIN = {
  ...NO_AFFLICTIONS,
  spanMetres: 0,
  auraMetres: 0,
  heavyShare: 1,
  siege: 1,
  splashMetres: 0,
  splashesFlyers: false,
  knockBack: 0,
  pierces: false,
  ploughs: false,
  splitTicks: 0,
  slides: false,
  hops: false,
  rebound: 0.85,
  drag: 0.001,
  bounce: 0,
  friction: 0,
};

const NEEP = {
  ...PLAIN,
  radiusMetres: 0.3,
  damage: 30,
  groundSpeed: 36,
  minFlightTicks: ticks(0.2),
  drag: 0.002,
  bounce: 0.45,
  friction: 0.15,
  lifeTicks: ticks(2.5),
};
const POT = {
  ...PLAIN,
  radiusMetres: 0.5,
  damage: 23,
  splashMetres: 2.7,
  slowTicks: ticks(2.5),
  groundSpeed: 16,
  minFlightTicks: ticks(1.5),
  lifeTicks: ticks(6),
};
const POLE = {
  ...PLAIN,
  radiusMetres: 0.45,
  damage: 72,
  knockBack: 8,
  pierces: true,
  groundSpeed: 40,
  minFlightTicks: ticks(0.2),
  bounce: 0.05,
  friction: 0.2,
  lifeTicks: ticks(2),
};
const STONE = {
  ...PLAIN,
  radiusMetres: 0.5,
  damage: 38,
  knockBack: 5,
  pierces: true,
  slides: true,
  groundSpeed: 17,
  minFlightTicks: 1,
  drag: 0,
  bounce: 0.05,
  friction: 0.009,
  lifeTicks: ticks(5),
};

export type ProjectileName =
  | 'porridge'
  | 'pebble'
  | 'neep'
  | 'pot'
  | 'caber'
  | 'pole'
  | 'stone'
  | 'boulder'
  | 'haggis'
  | 'tattie'
  | 'swede'
  | 'hotPot'
  | 'thickPot'
  | 'ram'
  | 'whirler'
  | 'crackedStone'
  | 'shard'
  | 'iceStone';

export const { rules: DEFAULT_PROJECTILES, kinds: ProjectileKind } = kindTable<
  ProjectileName,
  ProjectileRule
>({
  porridge: {
    ...PLAIN,
    radiusMetres: 0.25,
    damage: 14,
    splashesFlyers: true,
    groundSpeed: 12,
    minFlightTicks: ticks(0.35),
    drag: 0.002,
    lifeTicks: ticks(5),
  },
  pebble: {
    ...PLAIN,
    radiusMetres: 0.2,
    damage: 6,
    siege: 0.5,
    groundSpeed: 12,
    minFlightTicks: ticks(0.35),
    bounce: 0.4,
    friction: 0.2,
    lifeTicks: ticks(4),
  },
  neep: NEEP,
  pot: POT,
  /** Thrown by a tosser. It tumbles along the ground after landing. */
  caber: {
    ...PLAIN,
    radiusMetres: 0.7,
    damage: 34,
    knockBack: 9,
    pierces: true,
    groundSpeed: 13,
    minFlightTicks: ticks(0.5),
    bounce: 0.3,
    friction: 0.14,
    lifeTicks: ticks(3),
  },
  /** A caber fired end first from a launcher. */
  pole: POLE,
  stone: STONE,
  boulder: {
    ...PLAIN,
    radiusMetres: 0.7,
    damage: 50,
    siege: 2.4,
    splashMetres: 1.6,
    knockBack: 7,
    groundSpeed: 17,
    minFlightTicks: ticks(0.6),
    drag: 0,
    bounce: 0.3,
    friction: 0.03,
    lifeTicks: ticks(6),
  },
  haggis: {
    ...PLAIN,
    radiusMetres: 0.55,
    damage: 55,
    splashMetres: DEFAULT_ABILITIES[AbilityKind.haggis].radiusMetres,
    slowTicks: ticks(3),
    knockBack: 4,
    groundSpeed: 20,
    minFlightTicks: ticks(1.1),
    lifeTicks: ticks(5),
  },

  // Those of the forks.
  tattie: { ...NEEP, radiusMetres: 0.25, damage: 30, groundSpeed: 30, lifeTicks: ticks(2) },
  swede: { ...NEEP, radiusMetres: 0.4, damage: 125, heavyShare: 2.1, groundSpeed: 54 },
  hotPot: { ...POT, splashMetres: 3.1, slowTicks: 0, burnTicks: ticks(4) },
  thickPot: { ...POT, damage: 28, splashMetres: 3.1, stuckTicks: ticks(1.6) },
  ram: { ...POLE, radiusMetres: 0.6, damage: 125, ploughs: true, knockBack: 12 },
  whirler: { ...POLE, spanMetres: 1.7, damage: 56, groundSpeed: 30, lifeTicks: ticks(2.4) },
  crackedStone: { ...STONE, splitTicks: ticks(0.4) },
  shard: { ...STONE, radiusMetres: 0.35, damage: 44, knockBack: 2 },
  iceStone: { ...STONE, damage: 52, auraMetres: 3.5, chillTicks: ticks(4), friction: 0.005 },
});

/** Whether a projectile, or a blast that has none, can touch a unit that flies. */
export const touchesFlyers = ({
  slides,
  splashMetres,
  splashesFlyers,
}: Pick<ProjectileRule, 'splashMetres'> & Partial<ProjectileRule>): boolean =>
  !slides && (splashMetres === 0 || !!splashesFlyers);

/** Whether it is on the ground from its launch. */
export const startsLow = ({ slides, hops }: ProjectileRule): boolean => slides && !hops;
