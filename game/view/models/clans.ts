import { BRASS, IRON, LEATHER, LINEN, PLANK, PORRIDGE, SKIN, SOOT, STEEL, WOOD } from './colours.ts';
import {
  arms,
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
  TARTAN,
  TINT,
  type Model,
} from './kit.ts';

const GINGER = 0xe8702a;

/** The kilt and legs, which all clansmen share. */
export const kilted = (): Model =>
  group(
    legs(0.8, (side) =>
      group(
        beam(LINEN, [side * 0.23, 0.1, 0], [side * 0.23, 0.7, 0], 0.15, 0.19),
        drum(TINT, 0.19, 0.19, 0.07, 5).at(side * 0.23, 0.38, 0),
        box(SOOT, 0.3, 0.17, 0.46, 0.8).at(side * 0.23, 0.08, 0.08),
      ),
    ),
    lathe(TARTAN, 10, [0.72, 0.5], [0.62, 0.82], [0.48, 1.12]).scaled(1, 1, 0.88),
    drum(LEATHER, 0.52, 0.5, 0.12).scaled(1, 1, 0.86).at(0, 1.12, 0),
    box(BRASS, 0.17, 0.13, 0.06).at(0, 1.12, 0.43),
    ball(LINEN, 0.17, 0.2, 0.1, 5).at(0, 0.8, 0.56),
    box(LEATHER, 0.3, 0.09, 0.12).at(0, 0.95, 0.52),
  );

/** A bearded head, centred on the origin. */
export const bearded = (hair: number, beardMetres: number): Model =>
  group(
    ball(SKIN, 0.39, 0.38, 0.37),
    ball(hair, 0.41, 0.3, 0.3, 6).at(0, -0.02, -0.14),
    lathe(hair, 6, [0, -beardMetres], [0.3, -beardMetres * 0.5], [0.38, -0.06], [0.2, 0])
      .scaled(1, 1, 0.7)
      .turned(-0.35)
      .at(0, -0.09, 0.2),
    gem(0xee8f72, 0.09, 0.1, 0.11).at(0, 0, 0.4),
    both((side) =>
      group(
        box(SOOT, 0.07, 0.09, 0.05).at(side * 0.16, 0.08, 0.33),
        box(hair, 0.19, 0.07, 0.08)
          .turned(0, 0, side * 0.25)
          .at(side * 0.16, 0.17, 0.32),
        beam(hair, [0, -0.09, 0.42], [side * 0.36, -0.16, 0.36], 0.09, 0, 4),
      ),
    ),
  );

const bonnet = (): Model =>
  group(
    drum(TARTAN, 0.37, 0.39, 0.12),
    lathe(TINT, 8, [0.38, 0.05], [0.55, 0.15], [0.42, 0.27], [0, 0.31]),
    ball(LINEN, 0.12, 0.11, 0.12, 5).at(0, 0.37, 0),
  ).turned(-0.22, 0, 0.18);

export const chest = (colour: number): Model =>
  lathe(colour, 8, [0.46, 1.1], [0.57, 1.42], [0.32, 1.66]).scaled(1, 1, 0.76);

/** A cloth over the left shoulder that hangs down the back. */
export const plaid = (): Model =>
  group(
    drum(TARTAN, 0.6, 0.6, 0.26).scaled(1, 1, 0.8).turned(0, 0, 0.72).at(0.02, 1.38, 0),
    gem(BRASS, 0.08, 0.08, 0.05).at(0.3, 1.56, 0.38),
  );

export const arm = (side: number, sleeve: number): Model =>
  group(
    beam(sleeve, [side * 0.48, 1.56, 0], [side * 0.68, 1.12, 0.02], 0.2, 0.16),
    ball(SKIN, 0.16, 0.18, 0.16, 5).at(side * 0.71, 1, 0.05),
  );

export function scotsman(): Model {
  const tools = group(
    group(
      beam(PLANK, [0, 0.05, -0.15], [0, -0.2, 0.55], 0.04, 0.04, 4),
      drum(WOOD, 0.1, 0.19, 0.13, 6).at(0, -0.24, 0.66),
    ).as('weapon'),
    ball(PORRIDGE, 0.19, 0.15, 0.19, 5).at(0, -0.14, 0.66).as('load'),
    group(
      beam(PLANK, [0, 0, -0.1], [0, 0, 0.7], 0.05, 0.05, 4),
      box(IRON, 0.22, 0.42, 0.22).at(0, 0, 0.7),
    ).as('hammer'),
    group(
      beam(PLANK, [0, 0, -0.1], [0, -0.2, 0.5], 0.05, 0.05, 4),
      slab(STEEL, 0.04, [0.2, 0.3], [0.7, 0.25], [0.25, 0.46], [-0.06, 0.3], [0, 0])
        .turned(Math.PI / 2)
        .at(0, -0.2, 0.5),
    ).as('sickle'),
  );
  const pot = group(drum(IRON, 0.17, 0.24, 0.28, 6), drum(PORRIDGE, 0.2, 0.14, 0.08, 6).at(0, 0.16, 0));
  return group(
    kilted(),
    group(
      chest(LINEN),
      plaid(),
      bearded(GINGER, 0.5).at(0, 1.88, 0.04),
      bonnet().at(0, 2.16, -0.02),
      arms(1.5, (side) =>
        group(arm(side, LINEN), side < 0 ? tools.at(-0.71, 1, 0.05) : pot.at(0.82, 0.72, 0.1).as('weapon')),
      ),
    ).turning(),
  );
}

export function piper(): Model {
  const doublet = 0x1f4a3a;
  const tip = (index: number): [number, number, number] => [0.5 + index * 0.42, 3.1 - index * 0.36, -0.6];
  const drones = row(3, (index) =>
    group(
      beam(SOOT, [0.5, 1.45, 0.1], tip(index), 0.05, 0.06, 4),
      drum(LINEN, 0.1, 0.12, 0.18, 5).at(...tip(index)),
    ),
  );
  return group(
    kilted(),
    group(
      chest(doublet),
      drum(LINEN, 0.6, 0.6, 0.13).scaled(1, 1, 0.8).turned(0, 0, -0.72).at(0, 1.38, 0),
      bearded(0xe9e4da, 0.3).at(0, 1.88, 0.04),
      drum(TARTAN, 0.39, 0.4, 0.14).at(0, 2.16, 0),
      lathe(SOOT, 7, [0.4, 2.2], [0.47, 2.55], [0.34, 2.86], [0, 2.92]),
      gem(TINT, 0.1, 0.34, 0.1).at(-0.42, 2.7, 0.1),
      ball(TARTAN, 0.4, 0.36, 0.5).at(0.55, 1.3, 0.22),
      beam(SOOT, [0.4, 1.5, 0.5], [0.04, 1.74, 0.45], 0.035, 0.035, 4),
      drones,
      slab(TINT, 0.04, [0.52, 2.9], [0.6, 2.25], [1.2, 1.85], [1.28, 2.25])
        .at(0, 0, -0.52)
        .fluttering(0.9, 2.7, -0.5),
      group(
        beam(SOOT, [0.25, 1.25, 0.62], [-0.05, 0.6, 0.95], 0.04, 0.09),
        both((side) => beam(doublet, [side * 0.52, 1.52, 0.02], [0.1 + side * 0.14, 1.02, 0.7], 0.18, 0.13)),
        both((side) => ball(SKIN, 0.13, 0.13, 0.13, 5).at(0.12 + side * 0.07, 0.98 + side * 0.1, 0.78)),
      ).moving('swing', RIGHT, [0, 1.5, 0]),
    ).turning(),
  );
}

export function tosser(): Model {
  const hair = 0x6b3a1e;
  const caber = group(
    beam(WOOD, [0, 0, 0], [-0.95, 3.9, -0.25], 0.17, 0.27, 6),
    drum(PLANK, 0.24, 0.22, 0.06, 6).turned(0, 0, 0.24).at(-0.95, 3.92, -0.25),
  );
  return group(
    kilted().scaled(1.3, 1.1, 1.3),
    group(
      lathe(LINEN, 8, [0.6, 1.22], [0.86, 1.85], [0.5, 2.2]).scaled(1, 1, 0.72),
      plaid().at(0, -1.38, 0).scaled(1.42).at(0, 1.72, 0),
      bearded(hair, 0.75).scaled(1.05).at(0, 2.42, 0.16),
      lathe(TINT, 8, [0.38, 0], [0.48, 0.1], [0, 0.26]).at(0, 2.66, 0.12),
      arms(2, (side) =>
        group(
          ball(SKIN, 0.38).at(side * 0.9, 1.95, 0),
          beam(SKIN, [side * 0.98, 1.9, 0], [side * 1.02, 1.35, 0.3], 0.27, 0.24),
          beam(SKIN, [side * 1.02, 1.38, 0.26], [side * 0.3 - 0.3, 1.1, 0.85], 0.25, 0.19),
          ...(side < 0 ? [caber.at(-0.42, 1.05, 0.9).as('load')] : []),
        ),
      ),
    ).turning(),
  );
}

export function chieftain(): Model {
  const claymore = group(
    beam(LEATHER, [0, 0, -0.3], [0, 0, 0.25], 0.05, 0.05, 4),
    gem(BRASS, 0.09).at(0, 0, -0.33),
    both((side) => beam(BRASS, [0, 0, 0.22], [side * 0.36, 0, 0.38], 0.06, 0.05, 4)),
    slab(STEEL, 0.06, [-0.12, 0.25], [0.12, 0.25], [0.1, 1.75], [0, 2.05], [-0.1, 1.75]).turned(Math.PI / 2),
  );
  const targe = group(drum(BRASS, 0.5, 0.5, 0.08), drum(TINT, 0.42, 0.4, 0.14), gem(STEEL, 0.13, 0.22, 0.13));
  const feather = (index: number): Model =>
    group(gem(LINEN, 0.1, 0.42, 0.04).at(0, 0.4, 0), gem(SOOT, 0.07, 0.14, 0.05).at(0, 0.72, 0)).turned(
      -0.25,
      0,
      (index - 1) * 0.4,
    );
  return group(
    kilted(),
    group(
      chest(IRON).scaled(1.08, 1, 1.08),
      plaid().scaled(1.08, 1, 1.08),
      ball(0x8a6a4c, 0.72, 0.24, 0.5).rough(0.1).at(0, 1.62, -0.1),
      slab(TARTAN, 0.08, [-0.85, 0.3], [0.85, 0.3], [0.55, 1.6], [-0.55, 1.6])
        .at(0, -1.6, 0)
        .turned(0.3)
        .at(0, 1.6, -0.45)
        .fluttering(0, 1.6, -0.45),
      bearded(0xf2ece0, 0.8).at(0, 1.92, 0.06),
      bonnet().at(0, 2.2, 0),
      gem(BRASS, 0.12, 0.12, 0.06).at(0.16, 2.36, 0.44),
      row(3, feather).at(0.16, 2.36, 0.32).fluttering(0.16, 2.36, 0.32),
      arms(1.5, (side) =>
        group(
          arm(side, IRON),
          side < 0
            ? claymore.turned(-0.7).at(-0.71, 1, 0.05)
            : targe.turned(Math.PI / 2, 0.9).at(0.86, 1.1, 0.2),
        ),
      ),
    ).turning(),
  ).scaled(1.35);
}
