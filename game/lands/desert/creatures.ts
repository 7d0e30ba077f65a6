import { BRASS, LAMP, SOOT, WISP } from '../../view/models/colours.ts';
import { eyes } from '../../view/models/horde.ts';
import {
  arms,
  BACK_STRIDE,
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
  slab,
  STRIDE,
  TINT,
  type Model,
} from '../../view/models/kit.ts';

const LAPIS = 0x23408f;

export function scarab(): Model {
  const shell = 0x14807c;
  const leg = (side: number, pair: number): Model =>
    beam(SOOT, [side * 0.4, 0.5, pair * 0.4], [side * 0.95, 0, pair * 0.6], 0.08, 0.03, 3).moving(
      'swing',
      side > 0 === (pair === 0) ? STRIDE : BACK_STRIDE,
      [0, 0.9, pair * 0.4],
    );
  return group(
    both((side) => row(3, (pair) => leg(side, pair - 1))),
    both((side) => ball(shell, 0.4, 0.46, 0.72).at(side * 0.24, 0.68, -0.25)),
    box(TINT, 0.9, 0.5, 0.3, 0.7).at(0, 0.85, 0.2),
    group(
      ball(LAPIS, 0.42, 0.32, 0.34).at(0, 0.62, 0.58),
      eyes(LAMP, 0.07, 0.22).at(0, 0.72, 0.84),
      beam(BRASS, [0, 0.75, 0.75], [0, 1.35, 1], 0.11, 0, 4),
      both((side) => beam(BRASS, [side * 0.3, 0.5, 0.8], [side * 0.1, 0.5, 1.3], 0.1, 0, 3)),
    ).moving('swing', RIGHT, [0, 0.6, 0.3]),
  );
}

export function mummy(): Model {
  const [linen, stain] = [0xb9ad94, 0x6f6452];
  return group(
    legs(0.95, (side) => box(linen, 0.3, 0.95, 0.34, 1.2).at(side * 0.2, 0.47, 0)),
    group(
      lathe(linen, 6, [0.38, 0.85], [0.36, 1.3], [0.55, 1.75], [0.2, 1.95]),
      row(3, (index) =>
        drum(stain, 0.42 + index * 0.04, 0.42 + index * 0.04, 0.07, 6)
          .turned(0, 0, index % 2 ? 0.25 : -0.25)
          .at(0, 1.1 + index * 0.22, 0),
      ),
      drum(TINT, 0.62, 0.3, 0.24, 7).at(0, 1.85, 0.02),
      ball(linen, 0.28, 0.33, 0.3, 6).at(0, 2.2, 0.08),
      eyes(WISP, 0.08, 0.12).at(0, 2.24, 0.34),
      slab(LAPIS, 0.34, [-0.55, 1.85], [0.55, 1.85], [0.36, 2.55], [0, 2.7], [-0.36, 2.55]).at(0, 0, -0.1),
      gem(BRASS, 0.1, 0.2).at(0, 2.6, 0.2),
      arms(1.7, (side) =>
        group(
          beam(linen, [side * 0.48, 1.7, 0], [side * 0.4, 1.62, 0.95], 0.14, 0.11, 4),
          box(stain, 0.05, 0.6, 0.14).at(side * 0.42, 1.3, 0.55),
        ),
      ),
    ).turning(),
  );
}

export function sphinx(): Model {
  const [stone, shade] = [0xb5763a, 0x8a5528];
  const paw = (x: number, z: number): Model =>
    group(
      beam(stone, [x, 0.3, z], [x, 2.4, z], 0.42, 0.62),
      ball(shade, 0.55, 0.35, 0.75).at(x, 0.3, z + 0.3),
    ).moving('swing', x * z > 0 ? STRIDE : BACK_STRIDE, [0, 2.6, z]);
  return group(
    both((x) => both((z) => paw(x * 0.95, z * 1.5))),
    lathe(stone, 7, [0, -2.5], [1.2, -1.8], [1.05, 0], [1.45, 1.5], [0, 2.5])
      .turned(Math.PI / 2)
      .at(0, 2.8, 0),
    group(
      beam(stone, [0, 3, -2.2], [0, 4.2, -3.6], 0.2, 0.12),
      gem(SOOT, 0.3, 0.45).at(0, 4.4, -3.7),
    ).fluttering(0, 3, -2.2),
    both((side) =>
      row(4, (feather) =>
        slab(
          feather % 2 ? BRASS : TINT,
          0.14,
          [0, 0],
          [0.9, 0],
          [1, 3.4 - feather * 0.4],
          [0.3, 3 - feather * 0.4],
        )
          .turned(0, Math.PI / 2)
          .turned(-0.25 - feather * 0.25, 0, 0)
          .turned(0, 0, -side * 0.55)
          .at(side * 0.9, 3.3, 1 - feather * 0.35),
      ),
    ),
    group(
      drum(BRASS, 1.3, 0.7, 0.7, 8).turned(0.4).at(0, 3.9, 1.9),
      ball(0xd9a262, 0.75, 0.9, 0.75).at(0, 5.05, 2.3),
      slab(LAPIS, 0.9, [-1.5, 3.9], [1.5, 3.9], [1.15, 5.7], [0, 6.3], [-1.15, 5.7]).at(0, 0, 1.85),
      row(4, (band) => box(BRASS, 2.95 - band * 0.19, 0.16, 0.96).at(0, 4.2 + band * 0.45, 1.85)),
      eyes(0x9ff3ff, 0.15, 0.32).at(0, 5.2, 2.96),
      box(LAPIS, 0.3, 0.8, 0.3).at(0, 4.1, 2.8),
      gem(BRASS, 0.2, 0.45).at(0, 6.1, 2.6),
    ).moving('swing', RIGHT, [0, 3.4, 1.6]),
  );
}
