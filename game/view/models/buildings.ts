import type { BuildingName } from '../../../shared/rules/buildings.ts';
import {
  BRASS,
  COPPER,
  DARK_STONE,
  FLAME,
  HARL,
  IRON,
  LINEN,
  PALE_STONE,
  PLANK,
  PORRIDGE,
  SLATE,
  SOOT,
  STONE,
  THATCH,
  WOOD,
} from './colours.ts';
import { casement, cask, footing, gable, haggis, masonry, roof, sack, someStone } from './fittings.ts';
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
  LEFT,
  RIGHT,
  row,
  slab,
  STRIDE,
  TARTAN,
  type Model,
  type Triple,
} from './kit.ts';
import { chute, launcher, mortar, slinger } from './towers.ts';

const DOOR = 0xb8352e;

/** Where smoke or steam comes out of a finished building. */
export const CHIMNEYS: Partial<Record<BuildingName, Triple>> = {
  factory: [2.9, 10.2, -2.7],
  bothy: [-2.3, 5.2, -0.4],
};

const cog = (colour: number, radius: number): Model =>
  group(
    drum(colour, radius, radius, 0.2, 10),
    drum(IRON, 0.2, 0.2, 0.4, 6),
    around(4, () => box(colour, 0.3, 0.18, radius * 2 + 0.45))
      .turned(0, 0.4)
      .scaled(1, 0.9, 1),
    around(2, () => box(colour, 0.3, 0.17, radius * 2 + 0.45).turned(0, 1.18)),
  ).turned(Math.PI / 2);

const saltire = (): Model =>
  group(
    beam(WOOD, [0, 0, 0], [0, 2.6, 0], 0.06, 0.05, 4),
    group(
      box(0x2a6fd6, 1.8, 1.1, 0.05),
      both((side) => box(0xffffff, 2, 0.2, 0.16).turned(0, 0, side * 0.52)),
    )
      .at(0.92, 2, 0)
      .fluttering(0, 2, 0),
  );

/** A pose's `stride` moves the mashers, `left` turns the cogs, and `right` runs the belt. */
function factory(): Model {
  const slates = [SLATE, 0x566887, SLATE, 0x566887];
  const hall = group(
    box(STONE, 7.3, 1.9, 4.3).at(0, 1.1, 0),
    box(HARL, 7.1, 2.7, 4.1).at(0, 3.35, 0),
    box(WOOD, 7.35, 0.2, 4.35).at(0, 2.1, 0),
    gable(HARL, 7.1, 2.1, 4.1).at(0, 4.7, 0),
    roof(slates, 6.9, 2.2, 4.3, 0.16).at(0, 4.65, 0),
    both((end) =>
      group(
        row(4, (step) => box(PALE_STONE, 0.45, 0.62, 4.5 - step * 1.2).at(end * 3.5, 5 + step * 0.62, 0)),
        both((side) =>
          casement(0.6, 0.9)
            .at(side, 3.4, 3.56)
            .turned(0, (end * Math.PI) / 2),
        ),
      ),
    ),
    both((face) =>
      group(
        masonry(7.2, 1.9, 10).at(0, 0, 2.14),
        row(face > 0 ? 2 : 5, (index) => casement(0.6, 0.95).at(index * 1.3 - 2.6, 3.45, 2.06)),
      ).turned(0, face > 0 ? 0 : Math.PI),
    ),
    box(DOOR, 1.4, 1.6, 0.2).at(-2.4, 1, 2.2),
    box(TARTAN, 2.2, 0.12, 1.2).turned(0.4).at(-2.4, 2.2, 2.65),
    cog(BRASS, 0.8).at(0.2, 3.4, 2.2).moving('spin', LEFT, [0.2, 3.4, 0]),
    cog(COPPER, 0.45).at(1.5, 4.05, 2.2).moving('spin', [0, -1.6, 0], [1.5, 4.05, 0]),
    // The kiln's pagoda roof, with the factory's sign.
    box(HARL, 1.5, 1.3, 1.5).at(-0.9, 7, 0),
    around(4, () => box(SOOT, 0.9, 0.45, 0.1).at(0, 7.25, 0.74)).at(-0.9, 0, 0),
    lathe(0x58a892, 4, [1.75, 7.6], [0.8, 8], [0.15, 8.8]).at(-0.9, 0, 0),
    haggis().scaled(2.1).at(-0.9, 9.4, 0).moving('slide', STRIDE, [0, 0.1, 0]),
    saltire().at(-3.5, 7, 0),
  );
  const stack = group(
    lathe(0xb5573c, 8, [0.85, 0], [0.52, 9.5]),
    row(3, (index) =>
      drum(PALE_STONE, 0.72 - index * 0.05, 0.72 - index * 0.05, 0.2).at(0, 6 + index * 1.4, 0),
    ),
    lathe(IRON, 8, [0.52, 9.4], [0.76, 9.7], [0.7, 10]),
  );
  const vat = group(
    drum(DARK_STONE, 1.4, 1.3, 0.7).at(0, 0.5, 0),
    around(4, () => box(FLAME, 0.5, 0.3, 0.2).at(0, 0.48, 1.2)).glowing(),
    lathe(COPPER, 10, [1, 0.8], [1.45, 1.4], [1.3, 2.1], [1.45, 2.25]),
    ball(PORRIDGE, 1.25, 0.2, 1.25, 8).at(0, 2.25, 0),
    box(WOOD, 1.7, 0.24, 0.3).at(0, 3.75, 0),
    beam(WOOD, [0, 3.75, 0], [0, 3.75, -1.9], 0.14, 0.14, 4),
    both((side) =>
      group(beam(PLANK, [0, 2.6, 0], [0, 4.4, 0], 0.08, 0.08, 4), drum(IRON, 0.34, 0.3, 0.4, 6).at(0, 2.6, 0))
        .at(side * 0.55, 0, 0)
        .moving('slide', STRIDE, [0, side * 0.35, 0]),
    ),
  );
  const belt = group(
    box(IRON, 4.2, 0.2, 0.95).at(-0.6, 1, 0),
    row(3, (index) => box(WOOD, 0.2, 0.9, 1.05).at(index * 1.5 - 2.3, 0.55, 0)),
    row(4, (index) =>
      haggis()
        .scaled(0.85)
        .turned(0, Math.PI / 2)
        .at(1.5 - index * 1.15, 1.4, 0),
    ).moving('slide', RIGHT, [-1.15, 0, 0]),
    box(PLANK, 1.15, 1.6, 1.2).at(-3.2, 1, 0),
    box(TARTAN, 1.25, 0.4, 1.3).at(-3.2, 1.7, 0),
  );
  return group(
    footing(7.8),
    box(PALE_STONE, 7.4, 0.1, 7.4).at(0, 0.2, 0),
    hall.at(0, 0, -1.7),
    stack.at(2.9, 0, -2.7),
    vat.at(2.4, 0, 2.3),
    belt.at(0, 0, 3.1),
    both((side) => cask().at(-0.6 + side * 0.42, 0.2, 1.1)),
  );
}

function bothy(): Model {
  const cottage = group(
    box(HARL, 5.2, 2.3, 3.6, 0.96).at(0, 1.3, 0),
    box(DARK_STONE, 5.35, 0.5, 3.75).at(0, 0.4, 0),
    gable(HARL, 5, 1.8, 3.5).at(0, 2.4, 0),
    roof([0xe8c266, THATCH, 0xd2a445], 5.3, 1.9, 3.9, 0.36).at(0, 2.3, 0),
    beam(0xb98a3a, [-2.7, 4.5, 0], [2.7, 4.5, 0], 0.3, 0.3, 6),
    box(STONE, 0.9, 4.8, 1.1, 0.75).at(-2.45, 2.5, 0),
    drum(0xb5573c, 0.22, 0.18, 0.4, 6).at(-2.4, 5.05, 0),
    box(DOOR, 0.95, 1.6, 0.2).at(0.1, 1.05, 1.8),
    gem(BRASS, 0.07).at(0.4, 1.05, 1.92),
    both((side) => casement(0.6, 0.55).at(0.1 + side * 1.5, 1.45, 1.78)),
    both((side) => casement(0.6, 0.55).at(side * 1.3, 1.45, -1.78)),
    casement(0.5, 0.6)
      .turned(0, Math.PI / 2)
      .at(2.55, 1.7, 0),
  );
  const washing = group(
    both((side) => beam(WOOD, [side * 0.95, 0, 0], [side * 0.95, 1.9, 0], 0.05, 0.05, 4)),
    beam(LINEN, [-0.95, 1.8, 0], [0.95, 1.8, 0], 0.02, 0.02, 3),
    both((side) =>
      slab(side > 0 ? TARTAN : LINEN, 0.04, [-0.4, 1], [0.4, 1], [0.3, 1.8], [-0.3, 1.8])
        .at(side * 0.42, 0, 0)
        .fluttering(0, 1.8, 0),
    ),
  );
  return group(
    footing(5.6),
    box(0xb7a070, 5.3, 0.1, 5.3).at(0, 0.18, 0),
    cottage.at(0, 0, -0.6),
    washing.at(1.7, 0.1, 2.5),
    cask().at(-2.2, 0.2, 2),
    sack().at(-1.4, 0.2, 1.9),
  );
}

/** A dry-stone wall along X: rows of stones, capped with stones on edge. */
const drystone = (length: number, depth: number, seed: number): Model =>
  group(
    box(DARK_STONE, length, 2.6, depth, 0.9).at(0, 0.3, 0),
    row(6, (index) =>
      box(someStone(seed + index), length * 0.52, 0.52, depth * (1.08 - (index >> 1) * 0.09), 0.92)
        .rough(0.1, seed + index)
        .at(((index % 2) - 0.5) * length * 0.5 + ((index >> 1) % 2) * 0.1, 0.3 + (index >> 1) * 0.56, 0),
    ),
    row(3, (index) =>
      box(
        index === 1 && seed === 0 ? 0x8aa053 : someStone(seed + index + 9),
        length * 0.3,
        0.55,
        depth * 0.75,
        0.7,
      )
        .turned(0, 0, 0.2)
        .at((index - 1) * length * 0.33, 1.9, 0),
    ),
  );

const dyke = (): Model => drystone(1.45, 1.45, 0);

/** Joins a dyke to the wall in the next cell along +X. */
export const dykeLink = (): Model => drystone(1, 1.15, 20).scaled(1, 0.92, 1).at(1, 0, 0);

/** The passage runs along Z, and a pose's `right` raises the portcullis. */
const gate = (): Model =>
  group(
    both((side) => box(STONE, 0.45, 4.2, 1.3, 0.85).at(side * 0.95, 1.1, 0)),
    box(WOOD, 2.5, 0.3, 1.2).at(0, 3.2, 0),
    roof([SLATE, 0x566887], 2.7, 0.7, 1.5, 0.12).at(0, 3.35, 0),
    gable(PLANK, 2.3, 0.7, 1.4).at(0, 3.33, 0),
    both((side) => box(TARTAN, 1.5, 0.55, 0.08).at(0, 2.85, side * 0.6)),
    group(
      row(4, (index) => box(PLANK, 0.3, 2, 0.14).at(index * 0.38 - 0.57, 1.05, 0)),
      both((side) => box(IRON, 1.5, 0.14, 0.2).at(0, 1.05 + side * 0.55, 0)),
    ).moving('slide', RIGHT, [0, 1.7, 0]),
  );

export const BUILDING_MODELS: Record<BuildingName, () => Model> = {
  slinger,
  mortar,
  launcher,
  chute,
  dyke,
  gate,
  bothy,
  factory,
};
