import { randomAt } from '../../../shared/netcode/random.ts';
import {
  BRASS,
  DARK_STONE,
  HAGGIS,
  IRON,
  LAMP,
  LEAF,
  NEEP,
  PALE_STONE,
  PLANK,
  PORRIDGE,
  STONE,
  WOOD,
} from './colours.ts';
import {
  ball,
  beam,
  both,
  box,
  corners,
  drum,
  gem,
  group,
  lathe,
  row,
  slab,
  TARTAN,
  type Model,
} from './kit.ts';

// Parts that several models share.

/** One of the three wall greys, always the same for an index. */
export const someStone = (index: number): number =>
  [STONE, PALE_STONE, DARK_STONE][Math.floor(randomAt(5, index) * 2.6)];

/** A foundation that reaches below the ground, so that a building does not float on a slope. */
export const footing = (side: number): Model =>
  box(DARK_STONE, side + 0.3, 3, side + 0.3, 0.93).at(0, -1.3, 0);

/** Stones that protrude from a wall in the XY plane. */
export const masonry = (width: number, height: number, count: number): Model =>
  row(count, (index) =>
    box(someStone(index), 0.5 + randomAt(1, index) * 0.3, 0.28, 0.14).at(
      ((index + 0.5) / count - 0.5) * (width - 0.6),
      0.4 + ((index * 0.618) % 1) * (height - 0.7),
      0,
    ),
  );

/** A gabled block with its ridge along X, standing on y = 0. */
export const gable = (colour: number, length: number, height: number, depth: number): Model =>
  slab(colour, length, [-depth / 2, 0], [depth / 2, 0], [0, height]).turned(0, Math.PI / 2);

/** Overlapping rows of slate or thatch over a `gable`. */
export function roof(
  colours: number[],
  length: number,
  height: number,
  depth: number,
  thickness: number,
): Model {
  const [slope, pitch] = [Math.hypot(height, depth / 2), Math.atan2(height, depth / 2)];
  return both((side) =>
    row(colours.length, (course) =>
      box(colours[course], length - course * 0.04, thickness, (slope / colours.length) * 1.25)
        .turned(-0.1)
        .at(0, thickness / 2, (slope * (course + 0.62)) / colours.length)
        .turned(pitch, side > 0 ? 0 : Math.PI)
        .at(0, height, 0),
    ),
  );
}

export const casement = (width: number, height: number): Model =>
  group(
    box(WOOD, width + 0.2, height + 0.2, 0.12),
    box(LAMP, width, height, 0.16).glowing(),
    box(WOOD, 0.07, height, 0.2),
    box(WOOD, width, 0.07, 0.2),
  );

export const cask = (): Model =>
  group(
    lathe(PLANK, 7, [0.3, 0], [0.39, 0.42], [0.3, 0.84]),
    both((side) => drum(IRON, 0.37, 0.37, 0.06, 7).at(0, 0.42 + side * 0.22, 0)),
  );

export const sack = (): Model =>
  lathe(0xe6d2a0, 6, [0.3, 0], [0.38, 0.3], [0.1, 0.66], [0.2, 0.8]).rough(0.08);

export const neep = (): Model =>
  group(
    ball(NEEP, 0.34, 0.3, 0.34, 6),
    gem(PORRIDGE, 0.22, 0.26, 0.22).at(0, -0.18, 0),
    drum(LEAF, 0.04, 0.2, 0.36, 3).at(0, 0.42, 0),
  );

export const haggis = (): Model =>
  group(
    ball(HAGGIS, 0.5, 0.36, 0.38),
    both((side) => beam(0xd9b58a, [side * 0.44, 0, 0], [side * 0.68, 0.04, 0], 0.04, 0.13, 4)),
  );

export const curlingStone = (): Model =>
  group(
    lathe(0xb4b9c4, 8, [0.42, -0.42], [0.62, -0.22], [0.44, 0]),
    drum(0xd8392f, 0.26, 0.22, 0.08, 6).at(0, 0.03, 0),
    box(0xd8392f, 0.12, 0.12, 0.5).at(0, 0.2, -0.05),
  );

/** The flag on an upgraded tower, and at a rally point. */
export const pennant = (): Model =>
  group(
    beam(WOOD, [0, 0, 0], [0, 3, 0], 0.06, 0.05, 4),
    slab(TARTAN, 0.05, [1, 2.5], [1.5, 2.9], [0, 2.9], [0, 2.1], [1.5, 2.1]).fluttering(0, 2.5, 0),
    gem(BRASS, 0.13, 0.2, 0.13).at(0, 3.1, 0),
  );

/** Poles and planks around a construction site. */
export function scaffold(half: number, height: number): Model {
  const lifts = Math.max(1, Math.round(height / 2));
  const side = group(
    row(lifts, (lift) => box(PLANK, half * 2 + 0.5, 0.1, 0.4).at(0, ((lift + 0.85) * height) / lifts, half)),
    beam(WOOD, [-half, 0.1, half], [half, (0.85 * height) / lifts, half], 0.06, 0.06, 4),
  );
  return group(
    corners((x, z) => beam(WOOD, [x * half, -1, z * half], [x * half, height + 0.4, z * half], 0.1, 0.08, 4)),
    row(4, (quarter) => side.at(0, quarter * 0.02, 0).turned(0, (quarter * Math.PI) / 2)),
  );
}

/** The remains of a building, extending one metre each way from its centre. */
export const rubble = (): Model =>
  row(16, (index) =>
    (index % 4 ? box(someStone(index), 0.42, 0.3, 0.3) : box(0x3a2a22, 0.09, 0.09, 1))
      .turned(randomAt(2, index) - 0.5, index * 2, randomAt(3, index) - 0.5)
      .at(0, 0.26 - index * 0.015, Math.sqrt(index) * 0.22)
      .turned(0, index * 2.4),
  );
