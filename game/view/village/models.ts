import { DARK_STONE, HARL, IRON, LEAF, LINEN, NEEP, PLANK, STONE, THATCH, WOOD } from '../models/colours.ts';
import { cask, casement, gable, roof, sack, someStone } from '../models/fittings.ts';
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
  TARTAN,
  type Model,
} from '../models/kit.ts';

// What the people of the glen have left lying about. None of it is in anyone's way.

const well = (): Model =>
  group(
    around(8, (index) => box(someStone(index), 0.7, 0.8, 0.36).at(0, 0.35, 0.8)),
    drum(0x2c4a66, 0.7, 0.7, 0.1).at(0, 0.5, 0),
    both((side) => beam(WOOD, [side * 0.9, 0, 0], [side * 0.9, 2.1, 0], 0.08, 0.08, 4)),
    gable(THATCH, 2.3, 0.7, 1.6).at(0, 2, 0),
  );

const kailyard = (): Model =>
  group(
    box(0x6b4a32, 5, 0.5, 3.6).at(0, -0.12, 0),
    row(15, (index) =>
      ball(index % 3 === 1 ? NEEP : LEAF, 0.36, 0.3, 0.36, 5).at(
        Math.floor(index / 3) * 0.9 - 1.8,
        0.28,
        (index % 3) * 1.05 - 1.05,
      ),
    ),
    row(5, (index) =>
      beam(WOOD, [index * 1.25 - 2.5, 0, -1.9], [index * 1.25 - 2.5, 0.9, -1.9], 0.07, 0.05, 4),
    ),
    box(PLANK, 5.2, 0.1, 0.06).at(0, 0.65, -1.9),
  );

const peatStack = (): Model =>
  row(9, (index) =>
    box(index % 2 ? 0x4a3426 : 0x5c4230, 0.8, 0.36, 1.3 - Math.floor(index / 3) * 0.3).at(
      (index % 3) * 0.82 - 0.82,
      0.16 + Math.floor(index / 3) * 0.36,
      0,
    ),
  );

const cart = (): Model =>
  group(
    group(
      box(PLANK, 1.5, 0.5, 2.3, 1.12).at(0, 0.25, 0),
      ball(THATCH, 0.8, 0.6, 1.1).rough(0.12).at(0, 0.7, 0),
      both((side) => beam(WOOD, [side * 0.55, 0, 1], [side * 0.45, 0, 2.9], 0.06, 0.06, 4)),
    )
      .turned(0.22)
      .at(0, 0.7, 0),
    both((side) =>
      drum(WOOD, 0.65, 0.65, 0.14)
        .turned(0, 0, Math.PI / 2)
        .at(side * 0.92, 0.62, 0),
    ),
  );

const washing = (): Model =>
  group(
    both((side) => beam(WOOD, [side * 2.6, 0, 0], [side * 2.6, 2.1, 0], 0.07, 0.06, 4)),
    beam(LINEN, [-2.6, 2, 0], [2.6, 2, 0], 0.025, 0.025, 3),
    row(4, (index) =>
      slab(index % 2 ? TARTAN : LINEN, 0.04, [-0.5, 0.9], [0.5, 0.9], [0.45, 2], [-0.45, 2])
        .at(index * 1.2 - 1.8, 0, 0)
        .fluttering(0, 2, 0),
    ),
  );

const skeps = (): Model =>
  group(
    box(WOOD, 2.8, 0.4, 0.8).at(0, 0.2, 0),
    row(3, (index) => lathe(THATCH, 7, [0.4, 0.4], [0.38, 0.8], [0, 1.15]).at(index * 0.9 - 0.9, 0, 0)),
  );

const stores = (): Model =>
  group(
    cask(),
    cask().at(0.8, 0, 0.2),
    cask().at(0.4, 0.84, 0.1),
    sack().at(-0.7, 0, 0.5),
    sack().at(0.2, 0, 0.9),
  );

const fire = (): Model =>
  group(
    around(7, (index) => gem(someStone(index), 0.24).at(0, 0.08, 0.7)),
    around(3, () => beam(IRON, [0, 0, 0.8], [0, 1.8, 0], 0.04, 0.04, 3)),
    ball(IRON, 0.4, 0.32, 0.4).at(0, 0.95, 0),
    around(2, () => beam(WOOD, [-0.9, 0.22, 1.9], [0.9, 0.22, 1.9], 0.24, 0.24, 6)),
  );

export const VILLAGE_MODELS = { well, kailyard, peatStack, cart, washing, skeps, stores, fire };

/** A cottage on the hillside, where nobody walks. */
export const croft = (): Model =>
  group(
    box(DARK_STONE, 5.6, 4, 3.8).at(0, -1.7, 0),
    box(HARL, 5.2, 2.2, 3.4, 0.96).at(0, 1.2, 0),
    gable(HARL, 5, 1.7, 3.3).at(0, 2.3, 0),
    roof([THATCH, 0xc99c42], 5.4, 1.8, 3.8, 0.34).at(0, 2.2, 0),
    box(STONE, 0.8, 4.6, 1, 0.75).at(2.4, 2.3, 0),
    box(0x2f5d8a, 0.9, 1.5, 0.2).at(0, 1, 1.7),
    both((side) => casement(0.55, 0.5).at(side * 1.5, 1.4, 1.68)),
  );
