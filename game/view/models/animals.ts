import { LINEN, SOOT } from './colours.ts';
import {
  BACK_STRIDE,
  ball,
  beam,
  both,
  box,
  gem,
  group,
  RIGHT,
  row,
  slab,
  STRIDE,
  LEFT,
  type Model,
} from './kit.ts';

// A pose's `right` lowers an animal's head.

export const fourLegs = (colour: number, apart: number, along: number, hipY: number, radius: number): Model =>
  both((x) =>
    both((z) =>
      beam(colour, [x * apart, 0, z * along], [x * apart, hipY, z * along], radius, radius, 4).moving(
        'swing',
        x === z ? STRIDE : BACK_STRIDE,
        [0, hipY, z * along],
      ),
    ),
  );

export const sheep = (): Model =>
  group(
    fourLegs(SOOT, 0.22, 0.34, 0.5, 0.08),
    ball(0xfffaf0, 0.54, 0.46, 0.72).rough(0.1).at(0, 0.78, 0),
    group(
      ball(SOOT, 0.19, 0.2, 0.3, 5).turned(0.5).at(0, 0.98, 0.8),
      both((side) => gem(SOOT, 0.15, 0.05, 0.07).at(side * 0.26, 1.08, 0.7)),
      ball(0xfffaf0, 0.2, 0.13, 0.18, 5).at(0, 1.17, 0.68),
    ).moving('swing', RIGHT, [0, 0.7, 0.4]),
  );

export const coo = (): Model =>
  group(
    fourLegs(0x8a4420, 0.38, 0.6, 0.7, 0.17),
    box(0xc9692c, 1.3, 1.1, 2.1, 0.75).rough(0.08).at(0, 1.05, 0),
    group(
      box(0xd97a35, 0.75, 0.7, 0.75, 0.8).at(0, 1.4, 1.2),
      box(0xe8b79a, 0.45, 0.3, 0.3).at(0, 1.15, 1.6),
      both((side) =>
        group(
          beam(LINEN, [side * 0.25, 1.7, 1.2], [side * 0.85, 1.75, 1.3], 0.09, 0.07, 4),
          beam(LINEN, [side * 0.82, 1.72, 1.3], [side * 1, 2.15, 1.4], 0.07, 0, 4),
        ),
      ),
    ).moving('swing', RIGHT, [0, 1, 0.7]),
  );

/** Its waterline is y = 0. */
export function monster(): Model {
  const hide = 0x3c7d66;
  return group(
    row(2, (index) =>
      ball(hide, 0.55 - index * 0.12, 0.9 - index * 0.25, 0.95 - index * 0.15).at(
        0,
        -0.1,
        -1.7 - index * 2.1,
      ),
    ),
    beam(hide, [0, -0.3, -5.2], [0, 0.7, -5.9], 0.25, 0),
    beam(hide, [0, -0.5, -0.1], [0, 2.4, 0.5], 0.5, 0.27, 6),
    group(
      ball(hide, 0.38, 0.34, 0.72).at(0, 2.5, 0.85),
      both((side) => gem(LINEN, 0.1).at(side * 0.3, 2.66, 0.85)),
      ball(0xe8352c, 0.36, 0.12, 0.36).at(0, 2.88, 0.6),
    ).moving('swing', RIGHT, [0, 2.4, 0.5]),
  );
}

/** A pose's `left` flaps its wings. */
export const gull = (): Model =>
  group(
    gem(LINEN, 0.1, 0.09, 0.36),
    both((side) =>
      slab(LINEN, 0.03, [0, -0.14], [0.85, -0.2], [0.4, 0.16], [0, 0.14])
        .turned(Math.PI / 2, 0, 0)
        .turned(0, 0, side > 0 ? 0 : Math.PI)
        .moving('spin', side > 0 ? LEFT : [0, -1, 0], [0, 0, 0]),
    ),
  );
