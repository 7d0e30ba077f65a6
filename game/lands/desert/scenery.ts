import { fourLegs } from '../../view/models/animals.ts';
import { BRASS, LINEN, PLANK, SOOT, WOOD } from '../../view/models/colours.ts';
import {
  around,
  ball,
  beam,
  both,
  box,
  drum,
  gem,
  group,
  RIGHT,
  row,
  TINT,
  type Model,
} from '../../view/models/kit.ts';
import { blades, bush, PROPS, STILL, TUFT, type Prop } from '../../view/models/props.ts';

const [SANDSTONE, WORN, CLAY] = [0xe6c48e, 0xc79c62, 0xd9a873];

const palm = (): Model =>
  group(
    beam(0x8a6a42, [0, -0.6, 0], [0.7, 5.4, 0], 0.3, 0.18),
    around(7, (index) =>
      gem(TINT, 0.5, 0.14, 1.5)
        .turned(0.25 + (index % 2) * 0.4)
        .at(0, 0.1 - (index % 2) * 0.3, 1.3),
    ).at(0.7, 5.4, 0),
    ball(0xb5541f, 0.4).at(0.7, 5, 0),
  );

const acacia = (): Model =>
  group(
    both((side) => beam(WOOD, [0, -0.5, 0], [side * 0.9, 3, 0.2], 0.2, 0.1, 4)),
    ball(TINT, 2.3, 0.45, 2, 6).rough(0.15).at(0, 3.2, 0),
  );

const column = (): Model =>
  group(
    box(WORN, 1.7, 2, 1.7).at(0, -0.5, 0),
    drum(TINT, 0.62, 0.55, 3.6, 7).rough(0.04).at(0, 2.2, 0),
    drum(WORN, 0.55, 0.55, 1.5, 7).turned(1.5, 0.6).at(1.7, 0.4, 0.9),
  );

const arch = (): Model =>
  group(
    both((side) => box(TINT, 1.2, 7, 1.3, 0.85).at(side * 1.8, 1.5, 0)),
    box(WORN, 5.4, 0.9, 1.5).turned(0, 0, 0.05).at(0, 5.4, 0),
    box(0x2f8f9c, 4.6, 0.25, 1.56).at(0, 5.35, 0),
  );

const obelisk = (): Model =>
  group(box(TINT, 1.2, 8, 1.2, 0.6).at(0, 2.5, 0), box(BRASS, 0.72, 0.9, 0.72, 0.01).at(0, 6.95, 0)).turned(
    0.06,
  );

const ribs = (): Model =>
  row(4, (index) =>
    both((side) =>
      beam(LINEN, [side * 0.4, 0, index * 0.3], [side * 0.12, 0.55, index * 0.3], 0.05, 0.02, 3),
    ),
  );

const pyramid = (): Model =>
  group(
    row(6, (step) =>
      box(step % 2 ? WORN : SANDSTONE, 20 - step * 3.1, step === 0 ? 8 : 2, 20 - step * 3.1, 0.92).at(
        0,
        step === 0 ? -3 : step * 2,
        0,
      ),
    ),
    box(BRASS, 3.6, 2.6, 3.6, 0.01).at(0, 12.3, 0),
    box(SOOT, 1.6, 2, 1).at(0, 2, 7.9),
  );

export const mudHouse = (): Model =>
  group(
    box(CLAY, 5.4, 6.4, 3.8, 0.92).at(0, -0.3, 0),
    ball(LINEN, 1.4).at(-0.9, 2.9, 0),
    box(CLAY, 0.9, 4.6, 1, 0.75).at(2.4, 2.3, 0),
    box(0x2f8f9c, 0.9, 1.6, 0.3).at(0, 1, 1.72),
    box(0xc8452f, 2.6, 0.08, 1.5).turned(0.25).at(0.6, 2.1, 2.4),
    both((side) => box(SOOT, 0.4, 0.6, 0.3).at(side * 1.7, 1.6, 1.68)),
  );

export const camel = (): Model =>
  group(
    fourLegs(0xa9793f, 0.3, 0.6, 1.4, 0.1),
    ball(0xc08f52, 0.55, 0.5, 1.05).at(0, 1.7, 0),
    ball(0xc8452f, 0.45, 0.55, 0.5).at(0, 2.1, -0.1),
    group(
      beam(0xc08f52, [0, 1.6, 0.8], [0, 2.7, 1.5], 0.25, 0.14),
      ball(0xc08f52, 0.18, 0.18, 0.4, 5).at(0, 2.75, 1.7),
    ).moving('swing', RIGHT, [0, 1.6, 0.7]),
  );

export const goat = (): Model =>
  group(
    fourLegs(SOOT, 0.16, 0.3, 0.55, 0.05),
    ball(0x4a3a34, 0.3, 0.3, 0.55).at(0, 0.72, 0),
    group(
      ball(LINEN, 0.14, 0.16, 0.24, 5).at(0, 1.05, 0.6),
      both((side) => beam(PLANK, [side * 0.06, 1.15, 0.55], [side * 0.16, 1.5, 0.25], 0.05, 0, 3)),
    ).moving('swing', RIGHT, [0, 0.7, 0.3]),
  );

const RUIN = { ...STILL, shadeMetres: 1.6, tints: [SANDSTONE, 0xf3dcae] } satisfies Partial<Prop>;

// prettier-ignore
export const DESERT_PROPS: Record<string, Prop> = {
  palm: { model: palm, lowDetailPieces: 8, sway: 0.035, shadeMetres: 2, tints: [0x2f7a45, 0x6fa840] },
  acacia: { model: acacia, lowDetailPieces: 3, sway: 0.02, shadeMetres: 2.2, tints: [0x76853c, 0x9a9a48] },
  column: { ...RUIN, model: column, lowDetailPieces: 2 },
  arch: { ...RUIN, model: arch, lowDetailPieces: 3 },
  obelisk: { ...RUIN, model: obelisk, lowDetailPieces: 2 },
  ribs: { ...STILL, model: ribs, lowDetailPieces: 0 },
  aloe: { ...TUFT, model: () => blades(7, 0.7, 0.5, 0.12), sway: 0.02, tints: [0x5c8f72, 0x93b07a] },
  thorn: { ...TUFT, model: bush, tints: [0x8f7a48, 0xb09a5c] },
  boulder: { ...PROPS.boulder, tints: [0xa85f3c, 0xd39a66] },
  stack: { ...PROPS.stack, tints: [0xa85636, 0xd08c58] },
  ruin: { ...PROPS.ruin, model: pyramid, shadeMetres: 9 },
};
