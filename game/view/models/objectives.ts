import { coo } from './animals.ts';
import { HAGGIS, IRON, LINEN, PLANK, SOOT, WITCHFIRE, WOOD } from './colours.ts';
import {
  around,
  ball,
  beam,
  both,
  box,
  drum,
  gem,
  group,
  lathe,
  row,
  slab,
  TINT,
  type Model,
} from './kit.ts';

// What a mission places, to be guarded or torn down.

/** A Highland cow, and a cart that is heaped with haggis. */
export const cart = (): Model =>
  group(
    coo().scaled(0.85).at(0, 0, 1.5),
    both((side) => beam(WOOD, [side * 0.65, 1, -0.2], [side * 0.6, 1.05, 1.9], 0.06)),
    box(PLANK, 1.8, 0.7, 2.2, 1.15).at(0, 1.2, -1),
    box(TINT, 2.14, 0.5, 1.1).at(0, 1.33, -1),
    both((side) =>
      group(drum(IRON, 0.8, 0.8, 0.14, 9), drum(WOOD, 0.68, 0.68, 0.2, 9))
        .turned(0, 0, Math.PI / 2)
        .at(side * 1.12, 0.8, -1),
    ),
    row(4, (index) =>
      ball(HAGGIS, 0.48, 0.4, 0.55).at((index % 2) * 0.8 - 0.4, 1.75, (index >> 1) * 1 - 1.5),
    ),
    ball(0xa9713f, 0.52, 0.44, 0.6).at(0, 2.25, -1),
    beam(WOOD, [0.8, 1.5, -2], [0.8, 3.5, -2], 0.05),
    slab(TINT, 0.05, [0, 0], [1.1, 0.35], [0, 0.7])
      .turned(0, Math.PI / 2)
      .at(0.8, 2.8, -2)
      .fluttering(0.8, 3.1, -2),
  );

/** A heap of black rock, with a lit mouth on each side. */
export const lair = (): Model =>
  group(
    lathe(0x4a4458, 7, [2.9, -0.5], [2.3, 2.2], [1.2, 3.6], [0, 4.1]).rough(0.1),
    around(6, (index) => beam(0x625d74, [0, 0, 2.2], [0, 3.2 + (index % 3) * 0.9, 2.9], 0.7, 0)).turned(
      0,
      0.5,
    ),
    around(3, () =>
      group(
        ball(SOOT, 1, 1.35, 0.5).at(0, 0.7, 2.25),
        gem(WITCHFIRE, 0.55, 0.9, 0.3).at(0, 0.7, 2.62).glowing(),
        both((side) => beam(LINEN, [side * 1, 0, 2.7], [side * 0.45, 2.3, 2.9], 0.2, 0)),
      ),
    ),
    beam(WOOD, [0, 3.8, 0], [0, 6, 0], 0.08),
    slab(TINT, 0.06, [0, 0], [1.5, 0.3], [1, 0.55], [1.5, 0.9], [0, 1.1]).at(0, 4.9, 0).fluttering(0, 5.4, 0),
  ).scaled(0.8, 1, 0.8);
