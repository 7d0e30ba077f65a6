import type { ForkName } from '../../../shared/rules/choices/forks.ts';
import {
  BRASS,
  COPPER,
  DARK_STONE,
  FLAME,
  ICE,
  IRON,
  LAMP,
  LINEN,
  PALE_STONE,
  PLANK,
  PORRIDGE,
  SOOT,
  STEEL,
  TATTIE,
  THATCH,
  WOOD,
} from './colours.ts';
import { cask, curlingStone, neep, sack } from './fittings.ts';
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
  RIGHT,
  row,
  slab,
  TARTAN,
  type Model,
} from './kit.ts';
import { chuteBase, launcherBase, mortarBase, recoiling, slide, slingerBase } from './towers.ts';

// A fork has its tower's base, and a weapon with an outline of its own.

/** Five copper horns in a fan, fed from a hopper. */
const scatterer = (): Model =>
  group(
    recoiling(
      row(5, (index) =>
        group(
          beam(COPPER, [0, 0, 0.2], [0, 0, 1.7], 0.14, 0.2, 6),
          beam(BRASS, [0, 0, 1.7], [0, 0, 2.2], 0.2, 0.42, 6),
        ).turned(-0.1, (index - 2) * 0.42),
      ).at(0, 4.9, 0.6),
      0.45,
    ),
    drum(WOOD, 0.5, 0.35, 0.9, 6).at(0, 4.45, 0.9),
    drum(PLANK, 0.3, 0.9, 1, 6).at(0, 5.7, 0.9),
    around(5, () => ball(TATTIE, 0.32, 0.26, 0.36, 5).at(0, 6.25, 0.42)).at(0, 0, 0.9),
    both((side) => sack().at(side * 1.05, 4, -0.7)),
  );

/** A very long catapult with a spyglass, under a pointed thatch. */
const marksman = (): Model =>
  group(
    both((side) => beam(WOOD, [side * 1.1, 4, -0.7], [side * 0.9, 7, -0.4], 0.12, 0.1, 4)),
    drum(THATCH, 1.75, 0, 1.7, 6).at(0, 7.7, -0.2),
    gem(BRASS, 0.18, 0.36, 0.18).at(0, 8.7, -0.2),
    beam(WOOD, [0.7, 4, 0.9], [0.7, 5.1, 0.9], 0.22, 0.16),
    recoiling(
      group(
        box(WOOD, 0.3, 0.26, 4.6).at(0, 0, 1.4),
        both((side) =>
          group(
            beam(STEEL, [0, 0, 3.5], [side * 0.8, 0.5, 3.7], 0.12, 0.07, 4),
            beam(LINEN, [side * 0.8, 0.5, 3.7], [0, 0.2, 0], 0.035, 0.035, 3),
          ),
        ),
        beam(BRASS, [-0.4, 0.55, -0.3], [-0.4, 0.55, 1.3], 0.11, 0.21, 6),
        neep().scaled(1.3).at(0, 0.45, 0.3).as('load'),
      ).at(0.7, 5.2, 0.2),
      0.8,
    ),
  );

const flames = (radius: number): Model =>
  group(
    gem(LAMP, radius * 0.6, radius * 1.5, radius * 0.6).at(0, radius * 0.6, 0),
    around(5, (index) =>
      gem(FLAME, radius * 0.4, radius * (0.8 + (index % 2) * 0.4), radius * 0.4).at(
        0,
        radius * 0.3,
        radius * 0.62,
      ),
    ),
  )
    .glowing()
    .fluttering(0, 0, 0);

/** A black brazier, a chimney and a stack of peats. */
const burner = (): Model =>
  group(
    group(
      lathe(SOOT, 8, [0.4, -0.8], [0.95, -0.2], [1.1, 0.6]),
      drum(FLAME, 1.03, 1.08, 0.16).at(0, 0.2, 0).glowing(),
      flames(0.95).at(0, 0.6, 0),
    )
      .turned(0.35)
      .at(0, 3.4, 1.15),
    beam(IRON, [1.05, 2.5, -0.8], [1.05, 5.6, -0.8], 0.34, 0.26, 6),
    drum(COPPER, 0.26, 0.48, 0.45, 6).at(1.05, 5.7, -0.8),
    row(4, (index) =>
      box(0x4a3426, 0.7, 0.26, 0.4)
        .turned(0, index)
        .at(-0.9, 2.65 + index * 0.26, -0.5),
    ),
  );

/** A great tub with a spurtle in it, caked in what has set. */
const setter = (): Model =>
  group(
    group(
      cask().scaled(3.1, 2.1, 3.1),
      ball(PORRIDGE, 1.05, 0.55, 1.05).at(0, 1.8, 0),
      around(7, (index) => beam(PORRIDGE, [0, 1.8, 0.92], [0, 1 - (index % 3) * 0.35, 1.22], 0.3, 0.07, 4)),
      beam(WOOD, [0, 1.6, 0], [0.6, 3.7, -0.3], 0.11, 0.14),
      gem(TARTAN, 0.3, 0.4, 0.3).at(0.66, 3.9, -0.33),
    )
      .turned(0.3)
      .at(0, 2.5, 0.9)
      .moving('slide', RIGHT, [0, -0.4, -0.3]),
    both((side) => sack().at(side * 0.9, 2.5, -1)),
  );

/** The head of a ram, facing +Z. */
export const ramsHead = (): Model =>
  group(
    ball(IRON, 0.5, 0.5, 0.75),
    both((side) =>
      drum(BRASS, 0.42, 0.2, 0.36, 6)
        .turned(0, 0, (-side * Math.PI) / 2)
        .at(side * 0.6, 0.15, -0.15),
    ),
  );

/** A tree trunk with an iron head, slung under a frame. */
const ram = (): Model =>
  group(
    both((end) =>
      group(
        both((side) => beam(IRON, [side * 0.85, 2.6, end * 1.1], [0, 5.3, end * 0.9], 0.16, 0.13, 4)),
        beam(STEEL, [0, 5.3, end * 0.9], [0, 4, end * 0.9], 0.05, 0.05, 3),
      ),
    ),
    box(TARTAN, 0.6, 0.36, 2.6).at(0, 5.4, 0),
    recoiling(
      group(
        beam(WOOD, [0, 0, -2], [0, 0, 2], 0.42, 0.42, 7),
        row(3, (index) => beam(STEEL, [0, 0, index * 1.3 - 1.4], [0, 0, index * 1.3 - 1.2], 0.46, 0.46, 7)),
        ramsHead().scaled(1.25).at(0, 0, 2.4),
      ).at(0, 3.7, 0),
      -1,
    ),
  ).at(0.75, 0, 0.2);

/** Four cabers as the sails of a mill. */
const windmill = (): Model =>
  group(
    lathe(PALE_STONE, 6, [0.7, 2.6], [0.45, 5.2]).at(0, 0, 1),
    drum(DARK_STONE, 0.65, 0, 0.9, 6).at(0, 5.6, 1),
    group(
      gem(BRASS, 0.36),
      row(4, (index) =>
        group(
          beam(PLANK, [0, 0, 0], [0, 2.4, 0], 0.13, 0.2),
          slab(index % 2 ? TARTAN : LINEN, 0.07, [0.15, 0.7], [0.8, 0.8], [0.9, 2.3], [0.15, 2.3]),
        ).turned(0, 0, (index + 0.5) * (Math.PI / 2)),
      ),
    )
      .at(0, 5, 1.8)
      .moving('spin', [0, 0, Math.PI], [0, 5, 1.8]),
  );

/** Three slopes in a fan, under a mason's hammer. */
const splitter = (): Model =>
  group(
    row(3, (index) =>
      slide()
        .scaled(0.75, 1, 1)
        .turned(0, (index - 1) * 0.62),
    ),
    both((side) => beam(WOOD, [side * 0.9, 3, 0.7], [side * 0.75, 5.8, 0.8], 0.15, 0.12, 4)),
    box(WOOD, 2, 0.26, 0.34).at(0, 5.8, 0.8),
    group(box(IRON, 1.1, 0.7, 0.7).at(0, 5.1, 0.9), drum(STEEL, 0, 0.45, 0.6, 4).at(0, 4.45, 0.9)).moving(
      'slide',
      RIGHT,
      [0, -0.8, 0],
    ),
    curlingStone().at(0, 3.45, 0.95).as('load'),
  );

export const iceStone = (): Model =>
  group(
    lathe(0xe8f9ff, 8, [0.42, -0.42], [0.62, -0.22], [0.44, 0]),
    around(3, () => beam(ICE, [0, -0.1, 0.15], [0, 0.6, 0.35], 0.18, 0, 4)).glowing(),
  );

/** A crown of ice. */
const freezer = (): Model =>
  group(
    slide(),
    row(7, (index) =>
      beam(index % 2 ? ICE : 0x6cc4f0, [0, 2.8, -1.1], [0, 6.4 - Math.abs(index - 3) * 0.6, -1.7], 0.42, 0, 4)
        .turned(0, (index - 3) * 0.55)
        .glowing(),
    ),
    iceStone().at(0, 3.45, 0.95).as('load'),
  );

const on = (base: () => Model, weapon: () => Model) => (): Model => group(base(), weapon().turning());

export const FORK_MODELS: Record<ForkName, () => Model> = {
  scatterer: on(slingerBase, scatterer),
  marksman: on(slingerBase, marksman),
  burner: on(mortarBase, burner),
  setter: on(mortarBase, setter),
  ram: on(launcherBase, ram),
  windmill: on(launcherBase, windmill),
  splitter: on(chuteBase, splitter),
  freezer: on(chuteBase, freezer),
};
