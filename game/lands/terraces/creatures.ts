import { BRASS, IRON, LAMP, LINEN, SOOT, STEEL, WISP } from '../../view/models/colours.ts';
import { eyes } from '../../view/models/horde.ts';
import {
  arms,
  around,
  ball,
  beam,
  both,
  box,
  drum,
  gem,
  group,
  lathe,
  legs,
  RIGHT,
  row,
  TINT,
  type Model,
} from '../../view/models/kit.ts';

/** A paper lantern with one eye and a long tongue. It floats, so its model begins well above the ground. */
export function lantern(): Model {
  return group(
    lathe(0xffb04a, 7, [0.3, 1.6], [0.62, 1.95], [0.66, 2.35], [0.55, 2.7], [0.3, 2.9]).glowing(),
    row(3, (rib) =>
      drum(0x8a2c1f, 0.65 - Math.abs(rib - 0.8) * 0.04, 0.65 - Math.abs(rib - 0.8) * 0.04, 0.04, 7).at(
        0,
        2 + rib * 0.3,
        0,
      ),
    ),
    drum(TINT, 0.5, 0.36, 0.26, 7).at(0, 2.98, 0),
    drum(SOOT, 0.34, 0.36, 0.16, 7).at(0, 1.55, 0),
    ball(LINEN, 0.26, 0.22, 0.12).at(0, 2.48, 0.58),
    gem(SOOT, 0.11).at(0, 2.48, 0.68),
    box(SOOT, 0.62, 0.14, 0.2).at(0, 2.06, 0.56),
    beam(0xe3244f, [0, 2.06, 0.55], [0, 1.45, 1.05], 0.17, 0.06, 4).moving('swing', RIGHT, [0, 2.06, 0.5]),
    legs(1.55, (side) => beam(0xe3244f, [side * 0.12, 1.5, 0], [side * 0.16, 0.85, -0.1], 0.03, 0.1, 3)),
    arms(2.3, (side) =>
      gem(WISP, 0.12, 0.24)
        .at(side * 0.95, 2, 0)
        .glowing(),
    ),
  );
}

export function kappa(): Model {
  const [skin, shell] = [0x2a8f8a, 0x3d3a2a];
  return group(
    legs(0.5, (side) =>
      group(
        beam(skin, [side * 0.3, 0, 0], [side * 0.22, 0.55, 0], 0.1, 0.15, 4),
        box(skin, 0.36, 0.1, 0.5).at(side * 0.32, 0.05, 0.15),
      ),
    ),
    group(
      ball(0xd9d08a, 0.42, 0.5, 0.36).at(0, 0.9, 0.08),
      ball(shell, 0.66, 0.68, 0.42, 6).at(0, 0.95, -0.25),
      drum(TINT, 0.5, 0.46, 0.22, 6).at(0, 0.62, 0),
      ball(skin, 0.38, 0.32, 0.36, 6).at(0, 1.5, 0.14),
      gem(BRASS, 0.2, 0.09, 0.26).at(0, 1.42, 0.52),
      eyes(LAMP, 0.08, 0.17).at(0, 1.58, 0.44),
      around(7, () => beam(SOOT, [0, 1.75, 0.22], [0, 1.58, 0.52], 0.13, 0, 3)).at(0, 0, 0.1),
      drum(LINEN, 0.24, 0.4, 0.14, 7).at(0, 1.82, 0.1),
      drum(0x58c8ff, 0.35, 0.3, 0.08, 7).at(0, 1.91, 0.1).glowing().as('upgrade'),
      arms(1.15, (side) =>
        group(
          beam(skin, [side * 0.4, 1.15, 0.05], [side * 0.68, 0.7, 0.25], 0.1, 0.12, 4),
          ...(side < 0 ? [beam(0x3f8a2c, [-0.68, 0.7, 0.1], [-0.68, 0.9, 1], 0.09, 0.12)] : []),
        ),
      ),
    ).turning(),
  );
}

export function oni(): Model {
  const [skin, pelt] = [0xc8342c, 0xf0b22e];
  const club = group(
    beam(IRON, [0, -0.5, 0], [0, 3.6, 0], 0.16, 0.52, 6),
    row(3, (ring) => around(5, () => gem(STEEL, 0.13).at(0, 1.9 + ring * 0.65, 0.38 + ring * 0.06))),
  );
  return group(
    legs(2.2, (side) =>
      group(
        beam(skin, [side * 0.9, 0.2, 0], [side * 0.7, 2.3, 0], 0.45, 0.66),
        box(skin, 0.9, 0.4, 1.3).at(side * 0.9, 0.2, 0.25),
      ),
    ),
    drum(pelt, 1.5, 1.2, 1.1, 8).at(0, 2.3, 0),
    around(8, () => gem(SOOT, 0.13, 0.5, 0.1).turned(-0.27).at(0, 2.25, 1.3)),
    group(
      lathe(skin, 7, [1.1, 2.7], [1.3, 3.3], [1.75, 4.5], [0.6, 5.1]).scaled(1, 1, 0.78),
      drum(TINT, 1.35, 1.35, 0.45, 7).scaled(1, 1, 0.85).at(0, 2.95, 0),
      ball(skin, 0.8, 0.8, 0.78).at(0, 5.55, 0.4),
      ball(SOOT, 1.1, 0.95, 0.85).rough(0.25).at(0, 5.8, -0.2),
      eyes(LAMP, 0.17, 0.34).at(0, 5.7, 1.08),
      box(SOOT, 0.8, 0.22, 0.3).at(0, 5.2, 1),
      both((side) =>
        group(
          beam(LINEN, [side * 0.45, 6.1, 0.6], [side * 0.85, 7.3, 0.8], 0.22, 0),
          beam(LINEN, [side * 0.32, 5.1, 1.15], [side * 0.42, 5.6, 1.25], 0.1, 0, 3),
        ),
      ),
      arms(4.5, (side) =>
        group(
          ball(skin, 0.75).at(side * 1.8, 4.5, 0),
          beam(skin, [side * 1.9, 4.4, 0], [side * 2.35, 2.6, 0.4], 0.5, 0.42),
          drum(BRASS, 0.52, 0.52, 0.35, 6).at(side * 2.3, 2.85, 0.35),
          ...(side < 0 ? [club.turned(1.1).at(-2.35, 2.4, 0.5)] : []),
        ),
      ),
    ).turning(),
  );
}
