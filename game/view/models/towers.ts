import {
  BRASS,
  DARK_STONE,
  FLAME,
  HARL,
  ICE,
  IRON,
  LEATHER,
  LINEN,
  PALE_STONE,
  PLANK,
  PORRIDGE,
  STEEL,
  STONE,
  WOOD,
} from './colours.ts';
import { casement, curlingStone, footing, masonry, neep, pennant, sack, someStone } from './fittings.ts';
import {
  around,
  ball,
  beam,
  both,
  box,
  corners,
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

// A tower's operator stands at the centre of its deck, and its weapon turns around him. A pose's `right` is the recoil.

export const recoiling = (model: Model, metres: number): Model =>
  model.moving('slide', RIGHT, [0, 0, -metres]);

/** Hangs in the XY plane from y = 0. */
const banner = (width: number, drop: number): Model =>
  slab(
    TARTAN,
    0.08,
    [0, -drop],
    [width / 2, -drop * 0.75],
    [width / 2, 0],
    [-width / 2, 0],
    [-width / 2, -drop * 0.75],
  );

export const slingerBase = (): Model =>
  group(
    footing(3.2),
    corners((x, z) => beam(WOOD, [x * 1.45, 0, z * 1.45], [x * 1.15, 4.7, z * 1.15], 0.24, 0.18)),
    around(4, () =>
      group(
        both((side) => beam(PLANK, [side * 1.35, 0.5, 1.38], [-side * 1.2, 2.9, 1.25], 0.09, 0.09, 4)),
        row(3, (index) => banner(1.05, 0.95).at(index * 1.05 - 1.05, 3.85, 1.62)),
        box(STONE, 3.1, 1.5, 0.4, 0.94).at(0, 0.9, 1.42).as('upgrade'),
        box(IRON, 3.3, 0.16, 0.16).at(0, 4.05, 1.62).as('upgrade'),
      ),
    ),
    row(6, (index) => box(index % 2 ? PLANK : 0xc08d52, 0.53, 0.22, 3.3).at(index * 0.54 - 1.35, 3.89, 0)),
    row(3, (index) =>
      neep()
        .turned(0.4, index * 2)
        .at(index * 0.55 - 0.5, 0.5, 0.5 - (index % 2) * 0.6),
    ),
    pennant().at(-1.3, 4, -1.3).as('upgrade'),
  );

export function slinger(): Model {
  const fork = (side: number): [number, number, number] => [side * 0.85, 6.1, 1.35];
  return group(
    slingerBase(),
    group(
      beam(WOOD, [0, 4, 1.25], [0, 5, 1.3], 0.22, 0.19),
      both((side) =>
        group(
          beam(WOOD, [0, 4.85, 1.3], [side * 0.7, 5.4, 1.33], 0.18, 0.15),
          beam(WOOD, [side * 0.68, 5.32, 1.33], fork(side), 0.16, 0.13),
          gem(BRASS, 0.2)
            .at(...fork(side))
            .as('upgrade'),
          beam(LEATHER, [side * 0.84, 5.95, 1.33], [side * 0.15, 5.6, 0.75], 0.05, 0.08, 4),
        ),
      ),
      recoiling(neep().at(0, 5.62, 0.95), -0.8).as('load'),
      drum(0xb98a52, 0.34, 0.46, 0.45, 6).at(1, 4.22, -0.5),
      neep().at(1, 4.55, -0.5),
    ).turning(),
  );
}

export const mortarBase = (): Model =>
  group(
    footing(3.5),
    lathe(STONE, 10, [1.95, 0.1], [1.7, 1.9], [1.98, 2.15], [1.98, 2.44]),
    around(10, (index) =>
      group(
        box(someStone(index), 0.62, 0.3, 0.2).at(0, 0.5 + ((index * 0.618) % 1) * 1.1, 1.72),
        box(PALE_STONE, 0.66, 0.42, 0.34).at(0, 2.62, 1.72),
        box(BRASS, 0.72, 0.12, 0.4).at(0, 2.88, 1.72).as('upgrade'),
      ),
    ),
    drum(PLANK, 1.55, 1.55, 0.1, 10).at(0, 2.46, 0),
    around(4, () => banner(0.95, 1.5).at(0, 2.3, 1.97)).turned(0, Math.PI / 4),
    box(IRON, 0.95, 0.85, 0.3, 0.8).at(0, 0.62, 1.76),
    box(FLAME, 0.65, 0.55, 0.3, 0.8).at(0, 0.58, 1.8).glowing(),
    pennant().at(-1.25, 2.5, -1.25).as('upgrade'),
  );

export function mortar(): Model {
  const cauldron = group(
    lathe(IRON, 9, [0.4, -0.7], [0.88, -0.25], [0.88, 0.25], [0.68, 0.62], [0.84, 0.8]),
    drum(BRASS, 0.92, 0.92, 0.22, 9).as('upgrade'),
    ball(PORRIDGE, 0.72, 0.24, 0.72).at(0, 0.8, 0).as('load'),
    gem(PORRIDGE, 0.2, 0.42, 0.12).at(0.1, 0.52, 0.78),
  );
  return group(
    mortarBase(),
    group(
      both((side) =>
        slab(WOOD, 0.18, [-0.55, 0], [0.55, 0], [0, 1.15])
          .turned(0, Math.PI / 2)
          .at(side * 0.92, 2.5, 1.05),
      ),
      cauldron.turned(0.55).at(0, 3.5, 1.2).moving('slide', RIGHT, [0, -0.45, -0.3]),
      both((side) => sack().at(side * 0.7, 2.5, -0.95)),
    ).turning(),
  );
}

export const launcherBase = (): Model =>
  group(
    footing(3.6),
    box(STONE, 3.5, 2.1, 3.5, 0.9).at(0, 1.2, 0),
    around(4, () => group(masonry(3.1, 2, 5).at(0, 0, 1.66), banner(1.1, 1.6).at(0, 2.35, 1.84))),
    box(WOOD, 3.7, 0.3, 3.7).at(0, 2.38, 0),
    drum(PLANK, 1.7, 1.7, 0.12, 10).at(0, 2.56, 0),
    corners((x, z) =>
      group(
        drum(DARK_STONE, 0.42, 0.36, 2.8, 6).at(x * 1.58, 1.4, z * 1.58),
        drum(BRASS, 0.42, 0, 0.6, 6)
          .at(x * 1.58, 3.1, z * 1.58)
          .as('upgrade'),
      ),
    ),
    pennant().at(-1.58, 2.8, -1.58).as('upgrade'),
  );

export function launcher(): Model {
  const caber = group(
    beam(PLANK, [0, 0, -1.5], [0, 0, 2], 0.22, 0.22, 6),
    beam(STEEL, [0, 0, 2], [0, 0, 2.7], 0.3, 0, 4),
  );
  const bow = both((side) =>
    group(
      beam(WOOD, [0, 0, 1.5], [side * 1.1, 0.05, 1.35], 0.2, 0.17, 4),
      beam(IRON, [side * 1.05, 0.05, 1.37], [side * 1.9, 0.1, 0.7], 0.16, 0.08, 4),
      beam(LINEN, [side * 1.88, 0.1, 0.7], [0, 0.25, -1.2], 0.035, 0.035, 3),
      gem(BRASS, 0.22)
        .at(side * 1.9, 0.1, 0.7)
        .as('upgrade'),
    ),
  );
  return group(
    launcherBase(),
    group(
      box(WOOD, 0.6, 0.9, 1.3, 0.7).at(0.9, 3, 0.3),
      recoiling(
        group(box(WOOD, 0.5, 0.26, 3.2), bow, caber.at(0, 0.34, 0).as('load'))
          .turned(-0.07)
          .at(0.9, 3.55, 0.3),
        0.6,
      ),
      row(2, (index) =>
        beam(PLANK, [-0.85 - index * 0.4, 2.8, -1], [-0.85 - index * 0.4, 2.8, 0.9], 0.19, 0.19, 6),
      ),
    ).turning(),
  );
}

export const chuteBase = (): Model =>
  group(
    footing(3.1),
    lathe(HARL, 8, [1.55, 0.1], [1.15, 2.6]),
    drum(TARTAN, 1.43, 1.32, 0.8).at(0, 1.3, 0),
    around(4, () => casement(0.3, 0.36).at(0, 2.12, 1.14)),
    lathe(0x3d6f9e, 8, [1.15, 2.55], [1.55, 2.8], [1.55, 2.96]),
    drum(ICE, 1.38, 1.38, 0.06).at(0, 2.98, 0),
    around(8, () => beam(ICE, [0, 2.75, 1.36], [0, 2.2, 1.38], 0.11, 0, 3)).turned(0, Math.PI / 8),
    group(drum(BRASS, 1.62, 1.62, 0.12).at(0, 2.86, 0), pennant().at(-1, 3, -1)).as('upgrade'),
  );

/** The ice slope that a stone leaves by. */
export function slide(): Model {
  const bends = [
    [0.7, 3.05],
    [1.5, 2.5],
    [2.05, 1.3],
    [2.5, 0.6],
    [3.2, 0.3],
  ];
  return row(bends.length - 1, (index) => {
    const [[fromZ, fromY], [toZ, toY]] = [bends[index], bends[index + 1]];
    const metres = Math.hypot(toZ - fromZ, toY - fromY) + 0.1;
    return group(
      box(ICE, 1.2, 0.14, metres),
      both((side) => box(WOOD, 0.14, 0.4, metres).at(side * 0.66, 0.08, 0)),
    )
      .turned(Math.atan2(fromY - toY, toZ - fromZ))
      .at(0, (fromY + toY) / 2, (fromZ + toZ) / 2);
  });
}

export function chute(): Model {
  return group(
    chuteBase(),
    group(
      slide(),
      curlingStone().scaled(0.8).at(0, 3.36, 0.95).as('load'),
      both((side) =>
        curlingStone()
          .scaled(0.7)
          .at(side * 0.85, 3.3, -0.45),
      ),
      beam(WOOD, [0.2, 3, -1], [0.3, 4.3, -1.25], 0.04, 0.04, 4),
      drum(0xdfb455, 0.07, 0.24, 0.55, 5).at(0.32, 4.5, -1.29),
    ).turning(),
  );
}
