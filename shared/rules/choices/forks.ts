import { BuildingKind } from '../buildings.ts';
import { kindTable } from '../kinds.ts';
import { ProjectileKind } from '../projectiles.ts';
import { throwing, type Throw } from '../weapons.ts';

/** One of the two towers that an upgraded tower can become. */
export interface ForkRule {
  title: string;
  purpose: string;
  /** The kind of building that forks into it. */
  tower: number;
  cost: number;
  weapon: Throw;
}

export type ForkName =
  'scatterer' | 'marksman' | 'burner' | 'setter' | 'ram' | 'windmill' | 'splitter' | 'freezer';

export const { rules: DEFAULT_FORKS, kinds: ForkKind } = kindTable<ForkName, ForkRule>({
  scatterer: {
    title: 'Tattie scatterer',
    purpose: 'Flings a spray of five tatties. Shreds a swarm or a stampede.',
    tower: BuildingKind.slinger,
    cost: 130,
    weapon: { ...throwing(ProjectileKind.tattie, 39, 0.55, 0.075), volley: 5 },
  },
  marksman: {
    title: 'Swede marksman',
    purpose: 'One slow shot from far off. It outranges giants, picks them out and hits them hardest.',
    tower: BuildingKind.slinger,
    cost: 130,
    weapon: { ...throwing(ProjectileKind.swede, 48, 1.4, 0.004), prefersLarge: true },
  },
  burner: {
    title: 'Peat burner',
    purpose: 'Its porridge is alight. It slows nobody, but they burn for four seconds.',
    tower: BuildingKind.mortar,
    cost: 190,
    weapon: throwing(ProjectileKind.hotPot, 41, 1.7, 0.035, 11),
  },
  setter: {
    title: 'Porridge setter',
    purpose: 'Its porridge sets hard. Small creatures are stuck, and can neither walk nor strike.',
    tower: BuildingKind.mortar,
    cost: 190,
    weapon: throwing(ProjectileKind.thickPot, 41, 1.7, 0.03, 11),
  },
  ram: {
    title: 'Iron ram',
    purpose: 'An iron-shod caber. It reaches giants, and goes through them and through shields.',
    tower: BuildingKind.launcher,
    cost: 200,
    weapon: throwing(ProjectileKind.ram, 47, 1.6, 0.008),
  },
  windmill: {
    title: 'Caber windmill',
    purpose: 'Its caber spins flat, and mows a far wider lane. Shields still stop it.',
    tower: BuildingKind.launcher,
    cost: 200,
    weapon: throwing(ProjectileKind.whirler, 44, 1.6, 0.008),
  },
  splitter: {
    title: 'Stone splitter',
    purpose: 'Its stone splits into a fan of five, which slide under a whole wall of shields.',
    tower: BuildingKind.chute,
    cost: 150,
    weapon: throwing(ProjectileKind.crackedStone, 33, 1.6, 0.02),
  },
  freezer: {
    title: 'Frost chute',
    purpose: 'Its stone freezes its track. Whatever it passes is slowed, and is hurt more by everything.',
    tower: BuildingKind.chute,
    cost: 150,
    weapon: throwing(ProjectileKind.iceStone, 33, 1.6, 0.02),
  },
});

/** A tower's levels. Each fork is a level of its own, from `FIRST_FORK` on. */
export const LEVEL_NAMES = ['plain', 'upgraded', ...Object.keys(ForkKind)];
export const [UPGRADED, FIRST_FORK] = [1, 2];
