import { DARK_STONE, LINEN, PALE_STONE, PLANK, SOOT, STONE, THATCH, WITCHFIRE, WOOD } from './colours.ts';
import { someStone } from './fittings.ts';
import { around, ball, beam, both, box, drum, gem, group, lathe, row, TINT, type Model } from './kit.ts';

// Vegetation, rocks and other scenery. Here `TINT` is a colour that is chosen for each copy.

export const fir = (): Model =>
  group(
    drum(0x5e4030, 0.3, 0.2, 2.4, 4).at(0, 0.4, 0),
    row(3, (tier) =>
      drum(TINT, 1.9 - tier * 0.45, 0, 2.7 - tier * 0.2, 7)
        .rough(0.09, tier)
        .turned(0, tier)
        .at(0, 2.5 + tier * 1.35, 0),
    ),
  );

/** A Scots pine: a bare red trunk, and flat plates of needles. */
const pine = (): Model =>
  group(
    beam(0xa9613c, [0, -0.8, 0], [0.4, 5.4, 0.1], 0.34, 0.16),
    beam(0xa9613c, [0.2, 2.8, 0], [-1.3, 4.4, 0.4], 0.14, 0.09, 3),
    ball(TINT, 2, 0.85, 1.9, 6).rough(0.15).at(0.5, 5.8, 0),
    ball(TINT, 1.35, 0.6, 1.3, 5).rough(0.15, 2).at(-1.4, 4.6, 0.4),
    ball(TINT, 1.1, 0.5, 1.1, 5).rough(0.15, 3).at(1.2, 4.1, -0.8),
  );

const birch = (): Model =>
  group(
    beam(LINEN, [0, -0.6, 0], [0.15, 2.8, 0], 0.2, 0.12, 4),
    ball(TINT, 1.45, 1.7, 1.45, 6).rough(0.14).at(0.1, 3.6, 0),
    ball(TINT, 0.95, 0.95, 0.95, 5).rough(0.14, 2).at(-0.9, 2.7, 0.5),
  );

const boulder = (): Model => ball(TINT, 1, 0.8, 0.85, 5).rough(0.22).turned(0.3, 0, 0.2).at(0, 0.2, 0);

/** Columns of rock, to be set into a crag. */
const stack = (): Model =>
  row(3, (index) =>
    lathe(TINT, 5, [1.25, -3], [1.15, 0.9], [0.8, 1.4])
      .rough(0.1, index)
      .scaled(1 - index * 0.2)
      .at(0, -index * 0.4, index * 0.65)
      .turned(0, index * 2),
  );

export const bush = (): Model =>
  row(3, (index) =>
    lathe(TINT, 5, [0.4, -0.1], [0.46, 0.22], [0, 0.5])
      .rough(0.2, index)
      .scaled(1 - index * 0.18)
      .at(0, 0, index * 0.3)
      .turned(0, index * 2.4),
  );

export const blades = (count: number, height: number, spread: number, radius: number): Model =>
  around(count, (index) =>
    beam(TINT, [0, -0.05, 0.05], [0, height * (1 - (index % 3) * 0.17), spread], radius, 0, 3),
  );

/** Flower spikes on a dark mound. */
const heather = (): Model =>
  group(
    lathe(0x5f6648, 5, [0.6, -0.1], [0, 0.28]),
    row(7, (index) =>
      lathe(TINT, 3, [0, 0], [0.17, 0.3], [0, 0.72 - index * 0.03])
        .turned(index * 0.09)
        .at(0, 0, index * 0.06)
        .turned(0, index * 2.4),
    ),
  );

const flowers = (): Model =>
  row(4, (index) =>
    gem(TINT, 0.075, 0.05, 0.075)
      .at(0, 0.16, 0.15 + index * 0.14)
      .turned(0, index * 2.4),
  );

const thistle = (): Model =>
  group(
    around(4, () => beam(0x4f8560, [0, 0.1, 0], [0, 0.35, 0.4], 0.09, 0, 3)),
    beam(0x4f8560, [0, 0, 0], [0, 0.75, 0], 0.03, 0.12, 4),
    drum(0xc25fd6, 0.07, 0.18, 0.2, 5).at(0, 0.85, 0),
  );

const oats = (): Model =>
  around(3, (index) =>
    lathe(TINT, 3, [0.03, 0], [0.16, 0.85], [0, 1.25 - index * 0.1])
      .turned(0.16)
      .at(0, 0, 0.12),
  );

const stook = (): Model =>
  group(
    lathe(THATCH, 6, [0.6, 0], [0.24, 0.95], [0.48, 1.4], [0, 1.6]).rough(0.06),
    drum(WOOD, 0.3, 0.3, 0.12, 6).at(0, 0.95, 0),
  );

const fence = (): Model =>
  group(
    box(WOOD, 0.16, 1.2, 0.16).at(-0.85, 0.3, 0),
    both((side) =>
      box(PLANK, 1.9, 0.1, 0.06)
        .turned(0, 0, side * 0.04)
        .at(0, 0.52 + side * 0.17, 0),
    ),
  );

/** A standing stone. Its rune faces the centre of the stone circle. */
const menhir = (): Model =>
  group(
    lathe(0x625d74, 5, [0.95, -0.6], [0.85, 2.4], [0.45, 3.7])
      .rough(0.12)
      .scaled(1, 1, 0.6)
      .turned(0.05, 0, 0.06),
    group(
      box(WITCHFIRE, 0.1, 1.3, 1.02),
      both((side) =>
        box(WITCHFIRE, 0.09, 0.55, 1.04)
          .turned(0, 0, side * 0.8)
          .at(side * -0.18, 0.3, 0),
      ),
    )
      .at(-0.1, 1.9, 0.1)
      .glowing(),
  );

/** A ruined tower house. */
const ruin = (): Model =>
  group(
    box(STONE, 5, 11, 5, 0.92).at(0, 2.5, 0),
    around(4, (wall) =>
      group(
        row(3, (index) =>
          box(someStone(wall * 3 + index), 1.1, 1 + ((wall + index * 2) % 4) * 0.6, 0.7).at(
            index * 1.6 - 1.6,
            8.3,
            2,
          ),
        ),
        both((floor) => box(SOOT, 0.5, 1.1, 0.3).at(floor * 0.6, 4.8 + floor * 1.4, 2.28)),
      ),
    ),
    lathe(PALE_STONE, 7, [1.3, -3], [1.2, 9.5], [1.45, 10]).at(2.4, 0, 2.4),
    drum(0x4c5c78, 1.6, 0, 2.4, 7).at(2.4, 11.2, 2.4),
    row(4, (index) =>
      box(someStone(index), 1.5, 7 - index * 1.4, 0.9).at(-3.2 - index * 1.45, 0.5 - index * 0.2, 1.5),
    ),
    ball(0x4d7d3a, 1.4, 2.4, 0.6).rough(0.2).at(-1.2, 2, 2.4),
  );

const cairn = (): Model =>
  row(4, (index) =>
    ball(index % 2 ? STONE : DARK_STONE, 0.9 - index * 0.19, 0.36, 0.8 - index * 0.16, 5)
      .turned(0, index)
      .at(0, 0.15 + index * 0.48, 0),
  );

const hearth = (): Model =>
  group(
    around(7, (index) => ball(someStone(index), 0.26, 0.2, 0.22, 5).at(0, 0.08, 0.75)),
    around(4, () => beam(0x3a2a22, [0, 0, 0.55], [0, 0.6, -0.1], 0.09, 0.07, 4)),
  );

/** A horned skull on a pole, which marks a camp. */
const totem = (): Model =>
  group(
    beam(0x4a3830, [0, -0.5, 0], [0.1, 2.8, 0], 0.11, 0.07, 4),
    box(LINEN, 0.3, 0.7, 0.3, 1.6).turned(-0.4).at(0.1, 2.7, -0.12),
    both((side) => beam(LINEN, [0.1, 2.95, -0.1], [0.1 + side * 0.8, 3.5, 0], 0.11, 0, 4)),
    box(TINT, 0.7, 1, 0.05, 0.5).at(0.08, 1.7, -0.1),
  );

const tent = (): Model =>
  group(
    lathe(LINEN, 8, [2.1, -0.8], [1.8, 1.3]),
    lathe(TINT, 8, [2.1, 1.2], [0.7, 2.6], [0, 3.6]),
    box(SOOT, 1.1, 1.5, 0.3, 0.3).at(0, 0.55, -1.75),
  );

export interface Prop {
  model: () => Model;
  /** How many of its largest pieces are kept at low detail. */
  lowDetailPieces: number;
  /** How far its top moves in the wind, for each metre of height. */
  sway: number;
  /** The radius of its shadow. At zero it casts none. */
  shadeMetres: number;
  /** Each copy's tint is a mix of these two. */
  tints: [number, number];
}

export const STILL: Omit<Prop, 'model' | 'lowDetailPieces'> = { sway: 0, shadeMetres: 0, tints: [0, 0] };
export const TUFT = { ...STILL, lowDetailPieces: 0, sway: 0.1 };

// prettier-ignore
export const PROPS = {
  fir: { model: fir, lowDetailPieces: 3, sway: 0.018, shadeMetres: 2.6, tints: [0x24584a, 0x3f7d4a] },
  pine: { model: pine, lowDetailPieces: 4, sway: 0.02, shadeMetres: 2.6, tints: [0x336b4c, 0x5a8c48] },
  birch: { model: birch, lowDetailPieces: 3, sway: 0.03, shadeMetres: 2.2, tints: [0xe8b73e, 0xdd7a32] },
  boulder: { model: boulder, lowDetailPieces: 1, sway: 0, shadeMetres: 1.4, tints: [0x83858f, 0xb3b0ac] },
  stack: { model: stack, lowDetailPieces: 1, sway: 0, shadeMetres: 1.6, tints: [0x8b8d98, 0xb8b6b6] },
  heather: { ...TUFT, model: heather, tints: [0x9a66b4, 0xd596cf] },
  gorse: { ...TUFT, model: bush, lowDetailPieces: 1, tints: [0x4f8040, 0xa9b342] },
  bracken: { ...TUFT, model: () => blades(6, 0.55, 0.65, 0.15), tints: [0xb56a2e, 0xe0a548] },
  grass: { ...TUFT, model: () => blades(3, 0.5, 0.2, 0.07), tints: [0x5f9440, 0xa5c257] },
  reeds: { ...TUFT, model: () => blades(5, 1.7, 0.35, 0.07), tints: [0x6d9a4a, 0xc2b866] },
  flowers: { ...TUFT, model: flowers, tints: [0xffffff, 0xffdc55] },
  thistle: { ...TUFT, model: thistle },
  oats: { model: oats, lowDetailPieces: 2, sway: 0.2, shadeMetres: 0.5, tints: [0xe3c662, 0xffcf45] },
  stook: { ...STILL, model: stook, lowDetailPieces: 1, shadeMetres: 1 },
  fence: { ...STILL, model: fence, lowDetailPieces: 3, shadeMetres: 0.5 },
  menhir: { ...STILL, model: menhir, lowDetailPieces: 2, shadeMetres: 1.6 },
  ruin: { ...STILL, model: ruin, lowDetailPieces: 12, shadeMetres: 5 },
  hearth: { ...STILL, model: hearth, lowDetailPieces: 7 },
  totem: { ...STILL, model: totem, lowDetailPieces: 3, shadeMetres: 0.5, tints: [0x6d3a8c, 0xb0332e] },
  tent: { ...STILL, model: tent, lowDetailPieces: 2, shadeMetres: 2, tints: [0xb8493a, 0xd9a441] },
  cairn: { ...STILL, model: cairn, lowDetailPieces: 2, shadeMetres: 1.2 },
} satisfies Record<string, Prop>;
