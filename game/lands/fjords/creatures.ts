import { BRASS, ICE, LAMP, LEATHER, LINEN, SOOT, STEEL, WITCHFIRE, WOOD } from '../../view/models/colours.ts';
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
  slab,
  TINT,
  type Model,
} from '../../view/models/kit.ts';

/** A drowned warrior, in a rusted helm. */
export function draugr(): Model {
  const [skin, rust] = [0x5d8496, 0x8a4f33];
  const axe = group(
    beam(WOOD, [0, 0, -0.2], [0, 0.2, 1], 0.05),
    slab(STEEL, 0.06, [0, 0], [0.45, -0.25], [0.45, 0.3], [0, 0.15])
      .turned(0, 0, -Math.PI / 2)
      .turned(0, 0)
      .at(0, 0.2, 0.9),
  );
  return group(
    legs(0.8, (side) => box(0x2c3340, 0.26, 0.8, 0.32, 1.2).at(side * 0.2, 0.4, 0)),
    group(
      lathe(0x39465a, 6, [0.46, 0.7], [0.34, 1.1], [0.5, 1.5], [0.2, 1.68]),
      drum(TINT, 0.42, 0.38, 0.2, 6).at(0, 1.05, 0),
      ball(0x6b6258, 0.58, 0.22, 0.42, 6).rough(0.2).at(0, 1.58, -0.08),
      ball(skin, 0.28, 0.3, 0.28, 6).at(0, 1.86, 0.14),
      beam(ICE, [0, 1.76, 0.32], [0, 1.2, 0.46], 0.2, 0, 4),
      eyes(0x9ff3ff, 0.08, 0.13).at(0, 1.9, 0.38),
      lathe(rust, 6, [0.34, 1.96], [0.26, 2.18], [0, 2.4]).at(0, 0, 0.1),
      arms(1.45, (side) =>
        group(
          beam(skin, [side * 0.45, 1.48, 0], [side * 0.6, 0.95, 0.2], 0.11, 0.1, 4),
          side < 0
            ? axe.at(-0.6, 0.95, 0.2)
            : drum(rust, 0.42, 0.42, 0.08, 7).rough(0.15).turned(0, 0, 1.4).at(0.72, 1.05, 0.2),
        ),
      ),
    ).turning(),
  );
}

/** Fair from the front. From behind she is a hollow tree, with a cow's tail. */
export function huldra(): Model {
  const [skin, hair, gown] = [0xdfe8d8, 0xf2d26b, 0x1f6b4f];
  return group(
    legs(0.6, (side) => beam(skin, [side * 0.14, 0, 0.05], [side * 0.14, 0.6, 0], 0.08, 0.1, 4)),
    group(
      lathe(gown, 7, [0.66, 0.25], [0.24, 1.3], [0.36, 1.75], [0.1, 1.95]),
      drum(TINT, 0.36, 0.27, 0.22, 6).at(0, 1.25, 0),
      ball(SOOT, 0.22, 0.4, 0.12).at(0, 1.5, -0.26),
      ball(skin, 0.25, 0.29, 0.25, 6).at(0, 2.15, 0.06),
      eyes(WITCHFIRE, 0.06, 0.11).at(0, 2.18, 0.28),
      both((side) => beam(hair, [side * 0.14, 2.4, -0.04], [side * 0.42, 1.2, -0.1], 0.22, 0.06)).fluttering(
        0,
        2.3,
        0,
      ),
      around(5, () => gem(WITCHFIRE, 0.07, 0.16).at(0, 2.52, 0.22)).glowing(),
      group(
        beam(LEATHER, [0, 0.7, -0.4], [0, 1, -1.1], 0.05),
        gem(hair, 0.14, 0.2).at(0, 1, -1.15),
      ).fluttering(0, 0.7, -0.4),
      arms(1.7, (side) => beam(skin, [side * 0.3, 1.72, 0], [side * 0.85, 1.6, 0.3], 0.08, 0.06, 4)),
    ).turning(),
  );
}

export function trollKing(): Model {
  const [hide, fur] = [0x566a82, 0x4a3a34];
  const trunk = group(
    beam(WOOD, [0, 0, -0.6], [0, 1, 3], 0.2, 0.55),
    around(4, () => beam(WOOD, [0, 0, 0], [0, 0.4, 1], 0.22, 0, 3)).at(0, 1, 2.9),
  );
  return group(
    legs(1.8, (side) =>
      group(
        box(hide, 1, 1.8, 1.1, 1.2).at(side * 0.85, 0.9, 0),
        ball(hide, 0.65, 0.35, 0.9).at(side * 0.85, 0.25, 0.35),
      ),
    ),
    group(
      ball(hide, 1.85, 1.7, 1.6).at(0, 3.2, 0),
      drum(TINT, 1.7, 1.7, 0.6, 8).at(0, 2.1, 0),
      ball(fur, 2, 1.1, 1.4).rough(0.15).at(0, 4.3, -0.55),
      ball(hide, 0.9, 0.8, 0.85).at(0, 5.1, 0.7),
      beam(0x7487a0, [0, 5.15, 1.3], [0, 4.6, 2.4], 0.36, 0.2),
      eyes(LAMP, 0.15, 0.4).at(0, 5.35, 1.42),
      both((side) => beam(LINEN, [side * 0.5, 4.7, 1.3], [side * 0.75, 5.4, 1.7], 0.15, 0, 4)),
      group(
        drum(BRASS, 0.72, 0.82, 0.35, 7),
        around(7, () => beam(BRASS, [0, 0.1, 0.72], [0, 0.85, 0.9], 0.2, 0, 3)),
      ).at(0, 5.85, 0.6),
      group(
        around(8, (index) =>
          gem(ICE, 0.75, 1.5, 0.5)
            .turned(0.25)
            .at(0, 3.5 + (index % 2) * 0.5, 1.6),
        ),
        both((side) =>
          gem(0xe2f8ff, 0.8, 1.3)
            .turned(0, 0, -side * 0.5)
            .at(side * 2.1, 5, 0),
        ),
      ).as('upgrade'),
      arms(4.2, (side) =>
        group(
          beam(hide, [side * 1.8, 4.2, 0], [side * 2.5, 2.1, 0.4], 0.6, 0.5),
          ball(hide, 0.62).at(side * 2.5, 1.9, 0.45),
          ...(side < 0 ? [trunk.at(-2.5, 1.9, 0.45)] : []),
        ),
      ),
    ).turning(),
  );
}
