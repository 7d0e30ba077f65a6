import { fourLegs } from '../../view/models/animals.ts';
import { BRASS, DARK_STONE, FLAME, LAMP, LINEN, SOOT, STONE, WOOD } from '../../view/models/colours.ts';
import {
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
import { blades, bush, PROPS, STILL, TUFT, type Prop } from '../../view/models/props.ts';

const [VERMILION, TILE] = [0xd8452c, 0x39505a];

const blossom = (): Model =>
  group(
    beam(0x4a3430, [0, -0.6, 0], [0.3, 2.4, 0], 0.3, 0.18),
    row(4, (index) =>
      ball(TINT, 1.6 - index * 0.15, 1, 1.5 - index * 0.15, 6)
        .rough(0.16, index)
        .at(0, 3.9 - index * 0.35, index === 0 ? 0 : 1.3)
        .turned(0, index * 2.1),
    ),
  );

const bamboo = (): Model =>
  row(5, (index) =>
    group(
      beam(0x8fb84a, [0, -0.5, 0], [0, 5.6 - index * 0.4, 0.5], 0.1, 0.06, 3),
      gem(TINT, 0.55, 1.3, 0.55).at(0, 5.2 - index * 0.4, 0.55),
    )
      .at(0, 0, 0.25 + index * 0.12)
      .turned(0, index * 2.4),
  );

const stoneLantern = (): Model =>
  group(
    drum(STONE, 0.4, 0.2, 2, 4).at(0, 0.4, 0),
    box(LAMP, 0.6, 0.55, 0.6).at(0, 1.7, 0).glowing(),
    drum(DARK_STONE, 0.85, 0.1, 0.55, 4).at(0, 2.25, 0),
  );

const lanternPole = (): Model =>
  group(
    beam(WOOD, [0, -0.5, 0], [0, 4, 0], 0.09, 0.07, 4),
    box(WOOD, 2.4, 0.1, 0.1).at(0, 3.8, 0),
    both((side) => ball(TINT, 0.38, 0.48, 0.38, 6).at(side * 1, 3.2, 0)),
    both((side) =>
      gem(FLAME, 0.36, 0.2)
        .at(side * 1, 3.2, 0)
        .glowing(),
    ),
  );

const torii = (): Model =>
  group(
    both((side) => beam(VERMILION, [side * 1.7, -1.5, 0], [side * 1.5, 4, 0], 0.24, 0.2, 6)),
    box(VERMILION, 4.2, 0.3, 0.3).at(0, 3.2, 0),
    box(SOOT, 4.6, 0.4, 0.5, 1.15).at(0, 4.15, 0),
  );

const eaves = (half: number): Model =>
  lathe(TILE, 4, [half * 1.5, 0.15], [half * 1.4, 0], [half * 0.8, 0.55], [half * 0.3, 1.4]);

const pagoda = (): Model =>
  group(
    box(STONE, 8, 6, 8, 0.9).at(0, -2.4, 0),
    row(4, (floor) =>
      group(
        box(floor % 2 ? LINEN : VERMILION, 5 - floor * 0.8, 2.8, 5 - floor * 0.8).at(0, 1.2, 0),
        box(LAMP, 1, 1, 5.1 - floor * 0.8)
          .at(0, 1.2, 0)
          .glowing(),
        eaves(4 - floor * 0.55).at(0, 2.2, 0),
      ).at(0, 0.6 + floor * 2.9, 0),
    ),
    beam(BRASS, [0, 12.5, 0], [0, 16, 0], 0.25, 0),
  );

export const teaHouse = (): Model =>
  group(
    box(DARK_STONE, 5.6, 4, 4.2).at(0, -1.7, 0),
    box(LINEN, 4.8, 2.4, 3.4).at(0, 1.4, 0),
    row(4, (post) => box(WOOD, 0.2, 2.4, 3.5).at(post * 1.55 - 2.32, 1.4, 0)),
    eaves(3).scaled(1.1, 1.5, 0.85).at(0, 2.4, 0),
    box(STONE, 0.6, 4.6, 0.6).at(2.4, 2.3, 0),
    ball(FLAME, 0.3, 0.4, 0.3).at(-1.6, 1.9, 2.1).glowing(),
  );

export const crane = (): Model =>
  group(
    legs(0.8, (side) => beam(SOOT, [side * 0.08, 0, 0], [side * 0.08, 0.85, 0], 0.03, 0.03, 3)),
    ball(0xffffff, 0.26, 0.26, 0.5).at(0, 1.02, 0),
    gem(SOOT, 0.18, 0.14, 0.3).at(0, 1, -0.5),
    group(
      beam(SOOT, [0, 1.1, 0.3], [0, 1.8, 0.5], 0.07, 0.05, 4),
      gem(0xe3242b, 0.09).at(0, 1.86, 0.52),
      beam(BRASS, [0, 1.82, 0.55], [0, 1.74, 0.92], 0.04, 0, 3),
    ).moving('swing', RIGHT, [0, 1.05, 0.25]),
  );

export const buffalo = (): Model =>
  group(
    fourLegs(0x3a3d48, 0.38, 0.6, 0.7, 0.16),
    ball(0x4c505e, 0.7, 0.62, 1.2).at(0, 1.1, 0),
    group(
      ball(0x4c505e, 0.34, 0.34, 0.5).at(0, 1.25, 1.35),
      both((side) => beam(LINEN, [side * 0.2, 1.5, 1.25], [side * 0.95, 1.75, 0.8], 0.13, 0, 4)),
    ).moving('swing', RIGHT, [0, 1, 0.7]),
  );

// prettier-ignore
export const TERRACE_PROPS: Record<string, Prop> = {
  blossom: { model: blossom, lowDetailPieces: 4, sway: 0.025, shadeMetres: 2.4, tints: [0xf58fb8, 0xffdcea] },
  maple: { model: blossom, lowDetailPieces: 4, sway: 0.025, shadeMetres: 2.4, tints: [0xc22f2a, 0xe8642c] },
  bamboo: { model: bamboo, lowDetailPieces: 4, sway: 0.05, shadeMetres: 1.6, tints: [0x3f8a45, 0x86bd4a] },
  stoneLantern: { ...STILL, model: stoneLantern, lowDetailPieces: 3, shadeMetres: 0.5 },
  lanternPole: { ...STILL, model: lanternPole, lowDetailPieces: 3, shadeMetres: 0.5, tints: [0xff5a3a, 0xffb04a] },
  torii: { ...STILL, model: torii, lowDetailPieces: 4, shadeMetres: 0.9 },
  rice: { ...TUFT, model: () => blades(4, 0.7, 0.2, 0.06), tints: [0x5fae3c, 0xa9d94f] },
  azalea: { ...TUFT, model: bush, tints: [0xe0508f, 0xffa6c8] },
  stack: { ...PROPS.stack, tints: [0x66756a, 0x97a08e] },
  ruin: { ...PROPS.ruin, model: pagoda, lowDetailPieces: 14 },
};
