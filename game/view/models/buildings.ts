import type { BufferGeometry } from 'three';
import type { BuildingName } from '../../../shared/rules/buildings.ts';
import {
  ball,
  both,
  box,
  cone,
  corners,
  drum,
  gem,
  Joint,
  jointed,
  model,
  piece,
  roof,
  TARTAN,
  TINT,
} from './kit.ts';

const STONE = 0x9a978e;
const DARK_STONE = 0x77756f;
const WOOD = 0x8a5f37;
const PLANK = 0xb98a52;
const HARL = 0xf1e9d6;
const SLATE = 0x4d5a6e;
const COPPER = 0xd07f3e;
const IRON = 0x3b3e46;
const GLOW = 0xffd06b;

/** Reaches below the ground, so that nothing hangs in the air on a slope. */
const footing = (side: number): BufferGeometry => piece(box(side, 3, side), DARK_STONE, [0, -1.15, 0]);

const factory = (): BufferGeometry =>
  model(
    footing(7.9),
    piece(box(7.2, 3.6, 4.6), HARL, [0, 2.1, -1.2]),
    piece(roof(7.8, 2.4, 5.4), SLATE, [0, 3.9, -1.2]),
    piece(box(3, 2.6, 2.6), HARL, [-1.9, 1.6, 2.2]),
    piece(roof(3.6, 1.5, 3.6), SLATE, [-1.9, 2.9, 2], [0, Math.PI / 2, 0]),
    piece(box(1.3, 1.9, 0.2), 0x9c2f2a, [-1.9, 1.3, 3.5]),
    both((side) => piece(box(0.7, 0.8, 0.2), GLOW, [1.9 + side * 0.8, 3, 1.1])),
    piece(drum(0.55, 0.8, 8, 6), 0xa5533a, [2.5, 4.6, -2.3]),
    piece(drum(0.72, 0.72, 0.4, 6), IRON, [2.5, 8.5, -2.3]),
    piece(drum(1.35, 1.05, 1.5, 8), COPPER, [1.9, 1.1, 2.5]),
    piece(ball(1.1, 0.7, 0.9), 0x7d5236, [1.9, 2, 2.5]),
    piece(drum(0.06, 0.06, 2.6, 4), WOOD, [-2.8, 7.3, -1.2]),
    piece(box(1.7, 1, 0.08), 0x2d66c3, [-1.9, 8, -1.2]),
    both((side) => piece(box(1.9, 0.17, 0.12), 0xffffff, [-1.9, 8, -1.2], [0, 0, side * 0.52])),
  );

const slinger = (): BufferGeometry =>
  model(
    footing(3.5),
    corners((x, z) => piece(box(0.36, 4, 0.36), WOOD, [x * 1.3, 2, z * 1.3], [-z * 0.07, 0, x * 0.07])),
    both((z) => both((lean) => piece(box(3.6, 0.2, 0.16), WOOD, [0, 1.9, z * 1.35], [0, 0, lean * 0.8]))),
    piece(box(3.3, 0.3, 3.3), PLANK, [0, 3.85, 0]),
    piece(box(3.4, 0.6, 3.4), TARTAN, [0, 3.4, 0]),
    jointed(
      Joint.turret,
      0,
      piece(box(0.26, 1, 0.26), WOOD, [0, 4.4, 1.2]),
      both((side) => piece(box(0.2, 1.2, 0.2), WOOD, [side * 0.36, 5.3, 1.2], [0, 0, -side * 0.6])),
      piece(ball(0.3), 0xa3569b, [0.9, 4.25, -0.7]),
      piece(ball(0.3), 0xe9d9a8, [1.1, 4.25, -0.2]),
    ),
  );

const mortar = (): BufferGeometry =>
  model(
    footing(3.7),
    piece(drum(1.75, 2, 2.2, 8), STONE, [0, 1.2, 0]),
    piece(drum(1.95, 1.85, 0.5, 8), TARTAN, [0, 2.1, 0]),
    piece(drum(1.8, 1.8, 0.2, 8), PLANK, [0, 2.4, 0]),
    jointed(
      Joint.turret,
      0,
      piece(drum(0.8, 0.6, 1.3, 7), IRON, [0, 3.2, 1.1], [0.55, 0, 0]),
      piece(drum(0.66, 0.66, 0.1, 7), 0xf0e2b6, [0, 3.76, 1.44], [0.55, 0, 0]),
    ),
  );

const launcher = (): BufferGeometry =>
  model(
    footing(3.7),
    piece(box(3.3, 2, 3.3), STONE, [0, 1.1, 0]),
    piece(box(3.5, 0.45, 3.5), TARTAN, [0, 2.2, 0]),
    piece(box(3.3, 0.2, 3.3), PLANK, [0, 2.5, 0]),
    jointed(
      Joint.turret,
      0,
      piece(drum(0.2, 0.24, 4), PLANK, [0.8, 3.35, 0.6], [Math.PI / 2 - 0.08, 0, 0]),
      piece(box(0.5, 0.7, 1.6), WOOD, [0.8, 2.9, 0.6]),
      both((side) => piece(box(1.7, 0.2, 0.22), IRON, [0.8 + side * 0.8, 3.3, 1.45], [0, side * 0.45, 0])),
    ),
  );

const chute = (): BufferGeometry =>
  model(
    footing(3.5),
    piece(drum(1.15, 1.5, 2.7, 6), HARL, [0, 1.4, 0]),
    piece(drum(1.4, 1.25, 0.5, 6), TARTAN, [0, 2.7, 0]),
    jointed(
      Joint.turret,
      0,
      piece(box(1.1, 0.14, 3), 0xcfeaf5, [0, 1.7, 1.95], [0.95, 0, 0]),
      both((side) => piece(box(0.14, 0.4, 3), WOOD, [side * 0.6, 1.8, 1.95], [0.95, 0, 0])),
      both((side) => piece(ball(0.42, 0.25, 0.42), 0xb9bcc4, [side * 0.8, 3.15, -0.5])),
    ),
  );

const dyke = (): BufferGeometry =>
  model(
    piece(box(2, 2.6, 2), DARK_STONE, [0, -0.2, 0]),
    piece(box(1.84, 0.8, 1.84), STONE, [0, 1.45, 0], [0, 0.04, 0]),
    corners((x, z) => piece(ball(0.55, 0.36, 0.55), x === z ? STONE : 0xb0ada2, [x * 0.46, 1.95, z * 0.46])),
  );

const gate = (): BufferGeometry =>
  model(
    corners((x, z) => piece(box(0.3, 4, 0.3), WOOD, [x * 0.85, 0.9, z * 0.85])),
    piece(box(2.1, 0.35, 2.1), TARTAN, [0, 2.75, 0]),
    piece(cone(1.7, 0.9, 4), SLATE, [0, 3.35, 0], [0, Math.PI / 4, 0]),
  );

const bothy = (): BufferGeometry =>
  model(
    footing(5.8),
    piece(box(5.4, 2.2, 4.4), STONE, [0, 1.4, 0]),
    piece(roof(6, 2, 5.4), 0xc9a44e, [0, 2.4, 0]),
    piece(box(0.8, 2, 0.9), DARK_STONE, [-2.2, 3.9, 0]),
    piece(box(1.1, 1.7, 0.2), WOOD, [0, 1.2, 2.2]),
    both((side) => piece(box(0.7, 0.6, 0.2), GLOW, [side * 1.6, 1.6, 2.2])),
  );

export const STRUCTURES: Record<BuildingName, () => BufferGeometry> = {
  slinger,
  mortar,
  launcher,
  chute,
  dyke,
  gate,
  bothy,
  factory,
};

/** Flies from an upgraded tower, and at a rally point. */
export const pennant = (): BufferGeometry =>
  model(
    piece(drum(0.06, 0.06, 3, 4), WOOD, [0, 1.5, 0]),
    piece(box(1.2, 0.7, 0.08), TINT, [0.6, 2.6, 0]),
    piece(gem(0.18), GLOW, [0, 3.1, 0]),
  );

/** One metre each way from its middle, and one high. It is stretched to fit a site. */
export const scaffold = (): BufferGeometry =>
  model(
    corners((x, z) => piece(box(0.07, 1.3, 0.07), PLANK, [x, 0.45, z])),
    ...[0.45, 0.95].map((y) =>
      both((side) =>
        model(
          piece(box(2.2, 0.035, 0.05), PLANK, [0, y, side]),
          piece(box(0.05, 0.035, 2.2), PLANK, [side, y, 0]),
        ),
      ),
    ),
  );
