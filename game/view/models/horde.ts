import { DARK_STONE, FLAME, IRON, LAMP, LEATHER, LINEN, SOOT, STEEL, THATCH, WISP, WOOD } from './colours.ts';
import {
  arms,
  around,
  BACK_STRIDE,
  ball,
  beam,
  both,
  box,
  drum,
  gem,
  group,
  lathe,
  LEFT,
  legs,
  RIGHT,
  row,
  slab,
  STRIDE,
  TINT,
  type Model,
} from './kit.ts';

// The horde has dark, cold colours and glowing eyes. Each model has one piece in its owner's colour.

export const eyes = (colour: number, size: number, apart: number): Model =>
  both((side) =>
    gem(colour, size * 1.2, size * 0.8, size * 0.6)
      .turned(0, 0, side * 0.4)
      .at(side * apart, 0, 0),
  ).glowing();

export function redcap(): Model {
  const [hide, red] = [0x9fae86, 0xe3242b];
  const pike = group(
    beam(WOOD, [0, 0, -0.5], [0, 0.12, 0.85], 0.04, 0.04, 4),
    gem(STEEL, 0.04, 0.15, 0.26).at(0, 0.14, 1.02),
  );
  return group(
    legs(0.45, (side) => box(IRON, 0.26, 0.42, 0.42, 0.55).at(side * 0.19, 0.2, 0.05)),
    group(
      lathe(0x51435a, 6, [0.43, 0.3], [0.36, 0.7], [0.2, 0.92]),
      drum(TINT, 0.36, 0.28, 0.13, 6).at(0, 0.8, 0.04),
      ball(hide, 0.36, 0.29, 0.33, 6).at(0, 1.04, 0.14),
      beam(hide, [0, 1.03, 0.4], [0, 0.93, 0.72], 0.09, 0, 4),
      beam(LINEN, [0, 0.9, 0.32], [0, 0.55, 0.46], 0.16, 0, 4),
      both((side) => beam(hide, [side * 0.28, 1.05, 0.1], [side * 0.7, 1.2, 0], 0.11, 0, 3)),
      eyes(LAMP, 0.07, 0.15).at(0, 1.1, 0.43),
      lathe(red, 6, [0.42, 0], [0.3, 0.3], [0.14, 0.62]).turned(-0.35).at(0, 1.2, 0.1),
      beam(red, [0, 1.74, -0.08], [0, 1.72, -0.55], 0.15, 0).fluttering(0, 1.7, 0),
      arms(0.78, (side) =>
        group(
          beam(hide, [side * 0.3, 0.78, 0.05], [side * 0.48, 0.5, 0.14], 0.08, 0.1, 4),
          ...(side < 0 ? [pike.at(-0.48, 0.5, 0.14)] : []),
        ),
      ),
    ).turning(),
  );
}

/** A walking scarecrow, with a turnip lantern for a head. */
export function bogle(): Model {
  const [rags, hat] = [0x6f5aa8, 0x54458a];
  return group(
    legs(0.8, (side) => beam(SOOT, [side * 0.18, 0, 0.03], [side * 0.14, 0.8, 0], 0.07, 0.09, 4)),
    group(
      lathe(rags, 6, [0.52, 0.62], [0.33, 1.15], [0.42, 1.4], [0.1, 1.55]),
      around(6, () => beam(rags, [0, 0.7, 0.34], [0, 0.28, 0.52], 0.17, 0, 3)).fluttering(0, 0.8, 0),
      drum(TINT, 0.36, 0.24, 0.16, 6).at(0, 1.52, 0.02),
      ball(0xd6dd8e, 0.38, 0.33, 0.36).at(0, 1.82, 0.08),
      eyes(SOOT, 0.13, 0.16).at(0, 1.87, 0.36),
      eyes(FLAME, 0.06, 0.16).at(0, 1.87, 0.42),
      box(SOOT, 0.32, 0.07, 0.1).at(0, 1.69, 0.36),
      group(lathe(hat, 6, [0.44, 0], [0.25, 0.1], [0.2, 0.44]), drum(TINT, 0.29, 0.26, 0.1, 6).at(0, 0.15, 0))
        .turned(-0.6, 0, -0.15)
        .at(0, 2.05, -0.1),
      arms(1.4, (side) =>
        group(
          beam(rags, [side * 0.34, 1.42, 0], [side * 0.66, 0.85, 0.05], 0.1, 0.16, 4),
          beam(THATCH, [side * 0.64, 0.88, 0.05], [side * 0.76, 0.6, 0.1], 0.06, 0.14, 4),
          ...(side < 0 ? [gem(WISP, 0.16).at(-0.78, 0.55, 0.14).glowing().as('load')] : []),
        ),
      ),
    ).turning(),
  );
}

export function trow(): Model {
  const hide = 0x86a0ae;
  const targe = group(
    drum(IRON, 0.84, 0.84, 0.1, 10),
    drum(0x8d5a34, 0.74, 0.7, 0.16, 10).at(0, 0.02, 0),
    drum(TINT, 0.42, 0.38, 0.2, 10).at(0, 0.04, 0),
    lathe(STEEL, 5, [0.2, 0.1], [0.08, 0.26], [0, 0.55]),
    around(6, () => gem(STEEL, 0.06).at(0, 0.12, 0.57)),
  );
  const club = group(
    beam(WOOD, [0, 0, -0.15], [0, 0.5, 0.9], 0.08, 0.23),
    both((side) => beam(STEEL, [0, 0.42, 0.75], [side * 0.4, 0.52, 0.8], 0.08, 0, 3)),
  );
  return group(
    legs(0.55, (side) => box(0x46545f, 0.4, 0.56, 0.52, 0.7).at(side * 0.3, 0.27, 0.03)),
    group(
      ball(hide, 0.72, 0.66, 0.64).at(0, 1.08, -0.12),
      ball(0x4f6b4c, 0.68, 0.5, 0.55).rough(0.14).at(0, 1.4, -0.3),
      drum(LEATHER, 0.62, 0.6, 0.3, 7).at(0, 0.62, -0.1),
      ball(hide, 0.38, 0.33, 0.36, 6).at(0, 1.76, 0.2),
      ball(0x8fa3ad, 0.13, 0.17, 0.18, 5).at(0, 1.7, 0.56),
      eyes(LAMP, 0.07, 0.17).at(0, 1.85, 0.5),
      lathe(IRON, 6, [0.38, 1.92], [0.28, 2.12], [0, 2.2]).at(0, 0, 0.16),
      both((side) => beam(LINEN, [side * 0.28, 2, 0.16], [side * 0.66, 2.32, 0.2], 0.11, 0, 4)),
      targe
        .turned(Math.PI / 2 - 0.25)
        .at(0.2, 0.92, 0.72)
        .moving('swing', LEFT, [0, 1.3, 0]),
      group(beam(hide, [-0.6, 1.35, 0], [-0.9, 0.8, 0.15], 0.2, 0.19), club.at(-0.9, 0.8, 0.15)).moving(
        'swing',
        RIGHT,
        [0, 1.3, 0],
      ),
    ).turning(),
  );
}

/** A horse's body, on four trotting legs. */
function barrel(hide: number, hoof: number): Model {
  const leg = (x: number, z: number): Model =>
    group(
      beam(hide, [x, 0.16, z], [x, 1.2, z], 0.09, 0.2, 4),
      drum(hoof, 0.17, 0.1, 0.24, 5).at(x, 0.12, z),
    ).moving('swing', x * z > 0 ? STRIDE : BACK_STRIDE, [0, 1.15, z]);
  return group(
    both((x) => both((z) => leg(x * 0.25, z * 0.58))),
    lathe(hide, 7, [0, -1.05], [0.42, -0.75], [0.38, 0], [0.48, 0.6], [0, 1.05])
      .turned(Math.PI / 2)
      .at(0, 1.3, 0),
  );
}

const horseHead = (hide: number): Model =>
  group(
    beam(hide, [0, 1.35, 0.6], [0, 2.25, 1.02], 0.36, 0.2),
    beam(hide, [0, 2.3, 0.92], [0, 1.95, 1.68], 0.26, 0.13),
    both((side) => beam(hide, [side * 0.12, 2.4, 0.98], [side * 0.2, 2.78, 0.88], 0.09, 0, 3)),
  );

export function kelpie(): Model {
  const [hide, weed] = [0x2a6578, 0x62e8c4];
  return group(
    barrel(hide, weed),
    box(TINT, 0.86, 0.4, 0.5, 0.55).at(0, 1.54, -0.05),
    group(
      horseHead(hide),
      eyes(0xeaffff, 0.08, 0.21).at(0, 2.27, 1.22),
      row(5, (index) =>
        beam(
          weed,
          [0, 2.42 - index * 0.18, 0.92 - index * 0.13],
          [(index % 2) * 0.3 - 0.15, 2.5 - index * 0.2, 0.2 - index * 0.14],
          0.17,
          0,
          3,
        ),
      ).glowing(),
    ).moving('swing', RIGHT, [0, 1.4, 0.6]),
    group(
      beam(hide, [0, 1.4, -0.85], [0, 1.55, -1.6], 0.24, 0.08),
      slab(weed, 0.06, [0, 0], [0.6, -0.45], [0.42, 0], [0.65, 0.55])
        .turned(0, Math.PI / 2)
        .at(0, 1.55, -1.5)
        .glowing(),
    ).fluttering(0, 1.4, -0.8),
  );
}

export function giant(): Model {
  const [stone, moss] = [0x8e939e, 0x6f9a3e];
  const rock = (colour: number, x: number, y: number, z: number): Model =>
    ball(colour, x, y, z, 5).rough(0.16, x * 100);
  return group(
    legs(1.9, (side) =>
      group(
        rock(DARK_STONE, 0.6, 0.8, 0.6).at(side * 0.68, 1.35, 0),
        box(stone, 1, 0.9, 1.25, 0.7)
          .rough(0.1)
          .at(side * 0.75, 0.45, 0.1),
      ),
    ),
    drum(TINT, 1.05, 0.85, 0.55, 6).rough(0.08).at(0, 1.95, 0),
    group(
      lathe(stone, 6, [0.7, 2.1], [1.55, 3.4], [1.35, 4.1], [0.5, 4.5]).rough(0.05).scaled(1, 1, 0.78),
      rock(moss, 1.3, 0.5, 0.95).at(0.1, 4.22, -0.3),
      beam(WOOD, [0.7, 4.4, -0.5], [0.8, 5, -0.55], 0.08),
      lathe(0x2f6644, 5, [0.5, 4.85], [0.2, 5.35], [0.34, 5.35], [0, 6]).at(0.8, 0, -0.55),
      box(0xa6aab2, 1, 0.95, 0.95, 0.8).rough(0.1).at(0, 4.5, 0.72),
      box(DARK_STONE, 1.05, 0.22, 0.4).at(0, 4.78, 1.08),
      eyes(FLAME, 0.13, 0.24).at(0, 4.56, 1.18),
      row(3, (index) =>
        box(FLAME, 0.09, 0.62, 0.3)
          .turned(0.35, 0, index % 2 ? 0.7 : -0.6)
          .at(index * 0.36 - 0.36, 3.2, 0.9),
      ).glowing(),
      arms(3.8, (side) =>
        group(
          rock(DARK_STONE, 0.75, 0.7, 0.75).at(side * 1.65, 3.85, 0),
          rock(moss, 0.6, 0.28, 0.6).at(side * 1.7, 4.35, 0),
          beam(stone, [side * 1.75, 3.6, 0], [side * 2, 2, 0.2], 0.42, 0.58),
          rock(DARK_STONE, 0.68, 0.62, 0.66).at(side * 2.02, 1.65, 0.25),
          ...(side < 0 ? [rock(0xb3b0a8, 0.8, 0.72, 0.76).at(-2.05, 1.1, 0.75).as('load')] : []),
        ),
      ),
    ).turning(),
  );
}

/** Horse and rider are one beast, with no skin, one eye, and arms that drag on the ground. */
export function nuckelavee(): Model {
  const [flesh, sinew, bone] = [0xa82733, 0xd4504a, 0xf1e2c2];
  const steed = group(
    barrel(flesh, SOOT),
    horseHead(flesh),
    beam(bone, [0, 2.3, 1.1], [0, 1.98, 1.76], 0.24, 0.14),
    gem(LAMP, 0.12).at(0, 2.42, 1.3).glowing(),
    row(4, (index) =>
      drum(bone, 0.45, 0.45, 0.06, 7)
        .turned(Math.PI / 2)
        .at(0, 1.3, 0.25 - index * 0.22),
    ),
    row(4, (index) =>
      beam(
        SOOT,
        [0, 2.3 - index * 0.2, 0.9 - index * 0.1],
        [0, 2.5 - index * 0.22, 0.4 - index * 0.1],
        0.13,
        0,
        3,
      ),
    ),
    beam(SOOT, [0, 1.45, -0.9], [0, 0.7, -1.7], 0.22, 0.03).fluttering(0, 1.4, -0.9),
  );
  return group(
    steed.scaled(2.1, 1.9, 1.8),
    group(
      lathe(sinew, 6, [0.7, 3], [0.5, 3.8], [1.15, 5], [0.4, 5.5]).scaled(1, 1, 0.7),
      row(3, (index) =>
        drum(bone, 0.68 + index * 0.17, 0.72 + index * 0.17, 0.12, 6)
          .scaled(1, 1, 0.74)
          .at(0, 4.05 + index * 0.32, 0),
      ),
      slab(TINT, 0.1, [-1, 5.2], [-1.2, 3], [-0.4, 3.6], [0.1, 2.8], [0.6, 3.5], [1.2, 3.1], [1, 5.2])
        .turned(0.3)
        .at(0, 0.2, -2.2)
        .fluttering(0, 5.2, -0.7),
      ball(bone, 0.7, 0.72, 0.7).at(0, 5.95, 0.3),
      ball(SOOT, 0.44, 0.36, 0.2).at(0, 6.05, 0.84),
      ball(FLAME, 0.24, 0.22, 0.14).at(0, 6.05, 0.98).glowing(),
      box(SOOT, 0.66, 0.2, 0.3).at(0, 5.58, 0.72),
      both((side) =>
        group(
          beam(SOOT, [side * 0.45, 6.3, 0.2], [side * 1.15, 6.7, 0.1], 0.22, 0.16),
          beam(SOOT, [side * 1.1, 6.62, 0.1], [side * 1.05, 7.6, 0.3], 0.17, 0),
        ),
      ),
      arms(5, (side) =>
        group(
          beam(bone, [side * 1.1, 5.1, 0], [side * 1.8, 5.9, -0.2], 0.3, 0, 4),
          beam(sinew, [side * 1.1, 5.1, 0], [side * 1.9, 3.4, -0.2], 0.38, 0.2),
          beam(flesh, [side * 1.9, 3.5, -0.2], [side * 1.9, 1.7, 0.5], 0.2, 0.34),
          row(3, (index) =>
            beam(bone, [side * 1.9, 1.8, 0.5], [side * (1.5 + index * 0.4), 0.55, 1.1], 0.17, 0, 3),
          ),
        ),
      ),
    ).turning(),
  );
}
