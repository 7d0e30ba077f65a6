import { kindTable } from './kinds.ts';
import { ProjectileKind } from './projectiles.ts';
import { ticks } from './scale.ts';
import { throwing, type Throw } from './weapons.ts';

export interface BuildingRule {
  title: string;
  purpose: string;
  health: number;
  /** Half the side of its square footprint, which is a whole number of map cells. */
  halfMetres: number;
  /** For a tower, the height of the deck that its man stands on. */
  heightMetres: number;
  cost: number;
  /** The time that one worker takes to build it. */
  workTicks: number;
  /** A building with a weapon is a tower, and fires only while manned. */
  weapon: Throw | null;
  /** Walls may touch each other, and block low shots from any team. */
  wall: boolean;
}

export type BuildingName =
  'slinger' | 'mortar' | 'launcher' | 'chute' | 'dyke' | 'gate' | 'bothy' | 'factory';

const TOWER = { halfMetres: 2, wall: false };
const WALL = { halfMetres: 1, heightMetres: 2.2, weapon: null, wall: true };

export const { rules: DEFAULT_BUILDINGS, kinds: BuildingKind } = kindTable<BuildingName, BuildingRule>({
  slinger: {
    ...TOWER,
    title: 'Neep slinger',
    purpose: 'Fast, flat shots at one enemy. Good against kelpies and giants; shields stop it.',
    health: 600,
    heightMetres: 4,
    cost: 100,
    workTicks: ticks(16),
    weapon: throwing(ProjectileKind.neep, 34, 0.6, 0.012),
  },
  mortar: {
    ...TOWER,
    title: 'Porridge mortar',
    purpose: 'Lobs over walls, and scalds and slows a crowd, shields or not. Cannot hit what is close.',
    health: 620,
    heightMetres: 2.5,
    cost: 170,
    workTicks: ticks(24),
    weapon: throwing(ProjectileKind.pot, 36, 2.8, 0.03, 11),
  },
  launcher: {
    ...TOWER,
    title: 'Caber launcher',
    purpose: 'Pierces a line and knocks it back. Upgraded, it reaches giants. Slow, and shields stop it.',
    health: 750,
    heightMetres: 2.6,
    cost: 200,
    workTicks: ticks(28),
    weapon: throwing(ProjectileKind.pole, 38, 2.6, 0.008),
  },
  chute: {
    ...TOWER,
    title: 'Curling chute',
    purpose: 'Stones slide under shields, rebound from walls and gather speed downhill. Needs open ground.',
    health: 750,
    heightMetres: 3,
    cost: 150,
    workTicks: ticks(22),
    weapon: throwing(ProjectileKind.stone, 28, 2.6, 0.02),
  },
  dyke: {
    ...WALL,
    title: 'Dyke',
    purpose: 'A stone wall: drag out a line. It stops flat shots. Where it closes a ring, it gets a gate.',
    health: 420,
    cost: 6,
    workTicks: ticks(3),
  },
  gate: {
    ...WALL,
    title: 'Gate',
    purpose: 'Passes friends only. It can take the place of a dyke.',
    health: 340,
    cost: 15,
    workTicks: ticks(5),
  },
  bothy: {
    title: 'Bothy',
    purpose: 'Recruits. Select it and right click to set its rally point.',
    health: 900,
    halfMetres: 3,
    heightMetres: 4,
    cost: 150,
    workTicks: ticks(30),
    weapon: null,
    wall: false,
  },
  factory: {
    title: 'Haggis factory',
    purpose: 'Fills the quota, and each haggis earns money. Once it is finished, you lose if it falls.',
    health: 3600,
    halfMetres: 4,
    heightMetres: 6,
    cost: 600,
    workTicks: ticks(240),
    weapon: null,
    wall: false,
  },
});
