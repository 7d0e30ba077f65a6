import type { ProjectileName } from '../../../shared/rules/projectiles.ts';
import { FLAME, ICE, IRON, LAMP, PLANK, PORRIDGE, SOOT, STEEL, TATTIE, WISP, WOOD } from './colours.ts';
import { curlingStone, haggis, neep } from './fittings.ts';
import { iceStone, ramsHead } from './forks.ts';
import { ball, beam, drum, group, lathe, type Model } from './kit.ts';

interface ProjectileLook {
  model: () => Model;
  /** The colour of its trail, and of the debris when it lands. */
  colour: number;
  /** The width of its trail, and how much of its flight the trail covers. */
  trailMetres: number;
  trailSeconds: number;
  /** The size of the splat that it leaves on the ground. */
  splatMetres: number;
  /** It points along its flight instead of tumbling. */
  isSteady?: boolean;
  /** It spins flat. */
  whirls?: boolean;
}

export const PROJECTILE_LOOKS: Record<ProjectileName, ProjectileLook> = {
  porridge: {
    model: () => ball(PORRIDGE, 0.24, 0.22, 0.3, 5).rough(0.15),
    colour: PORRIDGE,
    trailMetres: 0.13,
    trailSeconds: 0.2,
    splatMetres: 0.6,
  },
  pebble: {
    model: () => ball(WISP, 0.16, 0.16, 0.2, 6).glowing(),
    colour: 0x8f55e8,
    trailMetres: 0.12,
    trailSeconds: 0.16,
    splatMetres: 0,
  },
  neep: {
    model: () => neep().scaled(1.15),
    colour: 0xf3c9ee,
    trailMetres: 0.2,
    trailSeconds: 0.14,
    splatMetres: 0,
  },
  pot: {
    model: () =>
      group(
        lathe(IRON, 7, [0.3, -0.4], [0.58, 0], [0.46, 0.36]),
        ball(PORRIDGE, 0.52, 0.3, 0.52).at(0, 0.4, 0),
      ),
    colour: PORRIDGE,
    trailMetres: 0.4,
    trailSeconds: 0.55,
    splatMetres: 3,
  },
  caber: {
    model: () => group(drum(WOOD, 0.18, 0.28, 3.8, 6), drum(PLANK, 0.15, 0.23, 3.86, 6)),
    colour: PLANK,
    trailMetres: 0.3,
    trailSeconds: 0.2,
    splatMetres: 0,
  },
  pole: {
    model: () =>
      group(
        beam(PLANK, [0, 0, -1.7], [0, 0, 1.5], 0.23, 0.23, 6),
        beam(STEEL, [0, 0, 1.5], [0, 0, 2.2], 0.31, 0, 4),
      ),
    colour: 0xfff6e0,
    trailMetres: 0.3,
    trailSeconds: 0.24,
    splatMetres: 0,
    isSteady: true,
  },
  stone: {
    model: curlingStone,
    colour: 0xc9f0ff,
    trailMetres: 0.42,
    trailSeconds: 0.35,
    splatMetres: 0,
    isSteady: true,
  },
  haggis: {
    model: () => haggis().scaled(1.7),
    colour: 0xc58a55,
    trailMetres: 0.5,
    trailSeconds: 0.5,
    splatMetres: 5,
  },
  boulder: {
    model: () => ball(0xb3b0a8, 0.8, 0.72, 0.76, 5).rough(0.16),
    colour: 0xb3a894,
    trailMetres: 0.5,
    trailSeconds: 0.35,
    splatMetres: 0,
  },
  tattie: {
    model: () => ball(TATTIE, 0.26, 0.22, 0.32, 5),
    colour: TATTIE,
    trailMetres: 0.14,
    trailSeconds: 0.1,
    splatMetres: 0,
  },
  swede: {
    model: () => neep().scaled(1.6),
    colour: 0xffb04a,
    trailMetres: 0.28,
    trailSeconds: 0.35,
    splatMetres: 0,
  },
  hotPot: {
    model: () =>
      group(
        lathe(SOOT, 7, [0.3, -0.4], [0.58, 0], [0.46, 0.36]),
        ball(LAMP, 0.55, 0.5, 0.55).at(0, 0.4, 0).glowing(),
      ),
    colour: FLAME,
    trailMetres: 0.55,
    trailSeconds: 0.7,
    splatMetres: 2.6,
  },
  thickPot: {
    model: () => ball(0xe3d2a4, 0.7, 0.62, 0.7, 6).rough(0.18),
    colour: 0xe3d2a4,
    trailMetres: 0.5,
    trailSeconds: 0.3,
    splatMetres: 3.5,
  },
  ram: {
    model: () => group(beam(WOOD, [0, 0, -2], [0, 0, 1.5], 0.38, 0.38, 6), ramsHead().at(0, 0, 1.8)),
    colour: STEEL,
    trailMetres: 0.55,
    trailSeconds: 0.3,
    splatMetres: 0,
    isSteady: true,
  },
  whirler: {
    model: () => beam(PLANK, [-2.1, 0, 0], [2.1, 0, 0], 0.2, 0.27, 6),
    colour: 0xfff6e0,
    trailMetres: 1.1,
    trailSeconds: 0.12,
    splatMetres: 0,
    isSteady: true,
    whirls: true,
  },
  crackedStone: {
    model: () => curlingStone().scaled(1.25),
    colour: 0xd9d4c8,
    trailMetres: 0.45,
    trailSeconds: 0.3,
    splatMetres: 0,
    isSteady: true,
  },
  shard: {
    model: () => ball(0xb4b9c4, 0.4, 0.26, 0.46, 4).rough(0.25),
    colour: 0xd9d4c8,
    trailMetres: 0.24,
    trailSeconds: 0.25,
    splatMetres: 0,
    isSteady: true,
    whirls: true,
  },
  iceStone: {
    model: iceStone,
    colour: ICE,
    trailMetres: 0.8,
    trailSeconds: 0.6,
    splatMetres: 2,
    isSteady: true,
  },
};
