import { fourLegs } from '../../view/models/animals.ts';
import { DARK_STONE, LAMP, LINEN, PLANK, SOOT } from '../../view/models/colours.ts';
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
  slab,
  TINT,
  type Model,
} from '../../view/models/kit.ts';
import { blades, bush, fir, PROPS, STILL, TUFT, type Prop } from '../../view/models/props.ts';

const [SNOW, TAR, FALU] = [0xf6fbff, 0x3a2c28, 0xa8382c];

const snowyFir = (): Model =>
  group(
    fir(),
    row(3, (tier) =>
      drum(SNOW, 1.3 - tier * 0.3, 0, 1.75 - tier * 0.1, 7)
        .turned(0, tier)
        .at(0, 3.08 + tier * 1.3, 0),
    ),
  ).scaled(0.85, 1.15, 0.85);

const bareBirch = (): Model =>
  group(
    beam(LINEN, [0, -0.6, 0], [0.1, 4, 0], 0.18, 0.05, 4),
    row(6, (index) =>
      beam(TINT, [0, 1.5 + index * 0.35, 0], [0, 3 + index * 0.35, 1.2 - index * 0.1], 0.08, 0, 3).turned(
        0,
        index * 2.4,
      ),
    ),
  );

const iceSpikes = (): Model =>
  row(4, (index) =>
    gem(TINT, 0.5, 2.2 - index * 0.4)
      .turned(index * 0.2)
      .at(0, 0.5, index * 0.3)
      .turned(0, index * 2.2),
  );

const cappedRock = (): Model =>
  group(ball(TINT, 1, 0.8, 0.85, 5).rough(0.2).at(0, 0.2, 0), ball(SNOW, 0.85, 0.35, 0.72, 5).at(0, 0.75, 0));

const pitched = (colour: number, half: number, height: number, length: number): Model =>
  slab(colour, length, [-half, 0], [half, 0], [0, height]);

/** A stave hall: roof upon roof, with dragons' heads on the gables. */
const staveHall = (): Model =>
  group(
    row(3, (tier) =>
      group(
        box(TAR, 6 - tier * 1.8, 5, 8 - tier * 2.2).at(0, -1, 0),
        pitched(0x5a4034, 3.9 - tier, 2.7, 9 - tier * 2.3).at(0, 1.4, 0),
        pitched(SNOW, 2.6 - tier * 0.7, 1.9, 9.1 - tier * 2.3).at(0, 2.35, 0),
        both((end) =>
          beam(FALU, [0, 3.9, end * (4.3 - tier * 1.1)], [0, 5.3, end * (5.6 - tier * 1.1)], 0.25, 0.08, 4),
        ),
      ).at(0, 1 + tier * 3, 0),
    ),
    drum(TAR, 0.8, 0, 4, 4).at(0, 12.5, 0),
    box(LAMP, 1, 1.6, 0.2).at(0, 1, 4.05).glowing(),
  );

export const cabin = (): Model =>
  group(
    box(DARK_STONE, 5.6, 4, 3.8).at(0, -1.7, 0),
    box(FALU, 5.2, 2.2, 3.4).at(0, 1.2, 0),
    pitched(SNOW, 2.3, 1.9, 5.9)
      .turned(0, Math.PI / 2)
      .at(0, 2.2, 0),
    box(DARK_STONE, 0.8, 4.6, 1, 0.75).at(2.4, 2.3, 0),
    box(LINEN, 0.9, 1.5, 0.2).at(0, 1, 1.7),
    both((side) =>
      box(LAMP, 0.7, 0.6, 0.2)
        .at(side * 1.5, 1.4, 1.68)
        .glowing(),
    ),
  );

export const reindeer = (): Model =>
  group(
    fourLegs(0x5a4638, 0.22, 0.5, 0.85, 0.07),
    ball(0x8a705a, 0.42, 0.42, 0.85).at(0, 1.1, 0),
    group(
      beam(LINEN, [0, 1.1, 0.55], [0, 1.6, 0.95], 0.28, 0.16),
      ball(0x8a705a, 0.17, 0.18, 0.34, 5).at(0, 1.68, 1.1),
      both((side) =>
        row(3, (tine) =>
          beam(
            PLANK,
            [side * 0.1, 1.8 + tine * 0.15, 0.95],
            [side * (0.35 + tine * 0.12), 2.2 + tine * 0.2, 1.25 - tine * 0.4],
            0.05,
            0,
            3,
          ),
        ),
      ),
    ).moving('swing', RIGHT, [0, 1.1, 0.5]),
  );

export const iceBear = (): Model =>
  group(
    fourLegs(LINEN, 0.38, 0.6, 0.7, 0.22),
    ball(LINEN, 0.7, 0.65, 1.2).at(0, 1.05, 0),
    group(ball(LINEN, 0.34, 0.32, 0.5).at(0, 1.2, 1.35), gem(SOOT, 0.1).at(0, 1.18, 1.85)).moving(
      'swing',
      RIGHT,
      [0, 1, 0.7],
    ),
  );

// prettier-ignore
export const FJORD_PROPS: Record<string, Prop> = {
  snowyFir: { ...PROPS.fir, model: snowyFir, lowDetailPieces: 5, tints: [0x173f42, 0x2b5d55] },
  bareBirch: { model: bareBirch, lowDetailPieces: 3, sway: 0.03, shadeMetres: 0.9, tints: [0x5a4a52, 0xd8e4ee] },
  iceSpikes: { ...STILL, model: iceSpikes, lowDetailPieces: 2, shadeMetres: 1, tints: [0x7fc8ee, 0xd4f3ff] },
  floe: { ...STILL, model: () => drum(SNOW, 1.6, 1.4, 0.9, 5).rough(0.2).at(0, 0.3, 0), lowDetailPieces: 1 },
  boulder: { ...PROPS.boulder, model: cappedRock, lowDetailPieces: 2, tints: [0x4d566a, 0x737d90] },
  stack: { ...PROPS.stack, tints: [0x4d566a, 0x7b869a] },
  sedge: { ...TUFT, model: () => blades(4, 0.55, 0.25, 0.05), tints: [0x8f7f62, 0xc0b08a] },
  lingon: { ...TUFT, model: () => group(bush(), around(4, () => gem(0xe3242b, 0.08).at(0, 0.42, 0.3))), tints: [0x2f5248, 0x4c6f5c] },
  ruin: { ...PROPS.ruin, model: staveHall },
};
