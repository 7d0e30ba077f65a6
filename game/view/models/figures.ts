import type { BufferGeometry } from 'three';
import type { UnitName } from '../../../shared/rules/units.ts';
import { ball, both, box, cone, drum, gem, Joint, jointed, legs, model, piece, TARTAN, TINT } from './kit.ts';

const SKIN = 0xf0b58f;
const GINGER = 0xd9692a;
const LINEN = 0xf3ead3;
const IRON = 0x4b4f58;

const scotsman = (): BufferGeometry =>
  model(
    legs(0.8, (side) => piece(box(0.26, 0.7, 0.32), LINEN, [side * 0.22, 0.35, 0.02])),
    piece(drum(0.44, 0.66, 0.62), TARTAN, [0, 0.82, 0]),
    piece(box(0.86, 0.6, 0.56), LINEN, [0, 1.38, 0]),
    piece(box(0.3, 0.95, 0.64), TARTAN, [0.05, 1.38, 0], [0, 0, -0.65]),
    piece(box(0.5, 0.42, 0.48), SKIN, [0, 1.86, 0.03]),
    piece(gem(0.36, 0.4, 0.24), GINGER, [0, 1.66, 0.28]),
    piece(drum(0.36, 0.46, 0.2), TINT, [0.04, 2.14, 0], [0, 0, -0.2]),
    piece(gem(0.13), LINEN, [0.07, 2.3, 0]),
    jointed(Joint.rightLeg, 1.6, piece(box(0.22, 0.66, 0.24), SKIN, [0.55, 1.3, 0])),
    jointed(Joint.arm, 1.6, piece(box(0.22, 0.7, 0.24), SKIN, [-0.55, 1.28, 0])),
  );

const redcap = (): BufferGeometry =>
  model(
    legs(0.45, (side) => piece(box(0.24, 0.42, 0.34), IRON, [side * 0.19, 0.21, 0.03])),
    piece(drum(0.3, 0.44, 0.55, 5), 0x4a3b33, [0, 0.62, 0], [0.25, 0, 0]),
    piece(gem(0.46, 0.3, 0.36), 0xa9b08a, [0, 1, 0.16]),
    piece(cone(0.4, 0.85), 0xe01e28, [0, 1.45, 0], [-0.35, 0, 0]),
    jointed(
      Joint.arm,
      0.85,
      piece(box(0.09, 0.09, 1.2), 0x6b4a2b, [-0.42, 0.6, 0.3]),
      piece(gem(0.07, 0.16, 0.28), 0xd5dae0, [-0.42, 0.6, 1]),
    ),
  );

const bogle = (): BufferGeometry =>
  model(
    legs(0.7, (side) => piece(box(0.14, 0.6, 0.18), 0x2b2433, [side * 0.18, 0.3, 0])),
    piece(drum(0.22, 0.6, 1.1, 5), 0x453a5e, [0, 0.95, 0]),
    piece(ball(0.42, 0.36, 0.4), 0xcfe39a, [0, 1.7, 0.1]),
    both((side) => piece(gem(0.1), 0x1a1420, [side * 0.17, 1.76, 0.44])),
    both((side) => piece(cone(0.11, 0.55, 3), 0x2b2433, [side * 0.3, 2.1, 0], [0, 0, -side * 0.5])),
    jointed(Joint.arm, 1.4, piece(box(0.14, 0.9, 0.14), 0xcfe39a, [-0.45, 1, 0.05])),
  );

function giant(): BufferGeometry {
  const stone = 0x8b8d92;
  const arm = (side: number): BufferGeometry =>
    model(
      piece(ball(0.5, 1.15, 0.55), stone, [side * 1.6, 2.8, 0]),
      piece(ball(0.58), 0x74767d, [side * 1.7, 1.65, 0.15]),
    );
  return model(
    legs(1.8, (side) => piece(drum(0.5, 0.62, 1.9, 5), 0x74767d, [side * 0.66, 0.95, 0])),
    piece(ball(1.5, 1.45, 1.15), stone, [0, 3, 0]),
    piece(ball(1.25, 0.45, 0.95), 0x6d8a3c, [0.1, 4, -0.25]),
    piece(ball(0.62), 0x9b9da1, [0, 4.5, 0.5]),
    both((side) => piece(gem(0.13), 0xffc94a, [side * 0.24, 4.58, 1.02])),
    jointed(Joint.rightLeg, 3.7, arm(1)),
    jointed(Joint.arm, 3.7, arm(-1)),
  );
}

const piper = (): BufferGeometry =>
  model(
    legs(0.8, (side) => piece(box(0.26, 0.7, 0.32), LINEN, [side * 0.22, 0.35, 0.02])),
    piece(drum(0.44, 0.66, 0.62), TARTAN, [0, 0.82, 0]),
    piece(box(0.8, 0.62, 0.54), 0x22382c, [0, 1.38, 0]),
    piece(box(0.48, 0.42, 0.46), SKIN, [0, 1.86, 0.03]),
    piece(drum(0.34, 0.3, 0.62), 0x1c1c22, [0, 2.35, 0]),
    piece(gem(0.08, 0.3, 0.08), TINT, [0.32, 2.55, 0]),
    piece(ball(0.42, 0.34, 0.44), TARTAN, [0.42, 1.35, 0.3]),
    ...[0.15, 0.5, 0.85].map((lean) =>
      piece(
        drum(0.09, 0.05, 1.7, 4),
        0xf3ead3,
        [0.45 + lean * 0.6, 2.15 - lean * 0.3, -0.1],
        [-0.3, 0, -lean],
      ),
    ),
    jointed(Joint.arm, 1.5, piece(drum(0.05, 0.08, 0.9, 4), 0x3a2a1c, [0, 1.1, 0.5], [-0.4, 0, 0])),
  );

const tosser = (): BufferGeometry =>
  model(
    legs(0.9, (side) => piece(box(0.38, 0.8, 0.42), SKIN, [side * 0.3, 0.4, 0.02])),
    piece(drum(0.62, 0.86, 0.7), TARTAN, [0, 0.98, 0]),
    piece(box(1.3, 0.85, 0.8), SKIN, [0, 1.72, 0]),
    piece(box(0.36, 1.3, 0.88), TARTAN, [0.05, 1.7, 0], [0, 0, -0.65]),
    piece(box(0.54, 0.46, 0.52), SKIN, [0, 2.36, 0.06]),
    piece(gem(0.44, 0.55, 0.3), 0x6b3a1e, [0, 2.05, 0.38]),
    piece(drum(0.36, 0.46, 0.18), TINT, [0, 2.66, 0.04]),
    jointed(Joint.rightLeg, 2, piece(box(0.36, 0.95, 0.38), SKIN, [0.85, 1.6, 0])),
    jointed(
      Joint.arm,
      2,
      piece(box(0.36, 0.95, 0.38), SKIN, [-0.85, 1.6, 0]),
      piece(drum(0.2, 0.16, 3.4), 0x9a6b3c, [-0.85, 2.7, 0.3]),
    ),
  );

const trow = (): BufferGeometry =>
  model(
    legs(0.55, (side) => piece(box(0.34, 0.55, 0.42), 0x3d4438, [side * 0.28, 0.27, 0])),
    piece(ball(0.7, 0.62, 0.6), 0x6f7d5c, [0, 1.05, -0.1]),
    piece(ball(0.36), 0x8b9873, [0, 1.62, 0.15]),
    both((side) => piece(gem(0.3, 0.1, 0.08), 0x8b9873, [side * 0.5, 1.7, 0.1])),
    piece(drum(0.82, 0.82, 0.14, 8), 0x7a4e2a, [0.1, 0.95, 0.66], [Math.PI / 2 - 0.2, 0, 0]),
    piece(gem(0.26), 0xd5dae0, [0.1, 0.98, 0.76]),
    jointed(Joint.arm, 1.3, piece(drum(0.2, 0.08, 1.2, 4), 0x4a3b33, [-0.8, 1.3, 0.3], [0.6, 0, 0])),
  );

/** A horse's body of some size, on four legs that trot. */
function horse(size: number, hide: number, mane: number): BufferGeometry {
  const leg = (joint: number, x: number, z: number): BufferGeometry =>
    jointed(
      joint,
      size * 1.1,
      piece(box(0.18, 1.1, 0.22).scale(size, size, size), hide, [x * size, size * 0.55, z * size]),
    );
  return model(
    leg(Joint.leftLeg, 0.26, 0.55),
    leg(Joint.rightLeg, -0.26, 0.55),
    leg(Joint.rightLeg, 0.26, -0.6),
    leg(Joint.leftLeg, -0.26, -0.6),
    model(
      piece(ball(0.5, 0.46, 1.1), hide, [0, 1.3, 0]),
      piece(box(0.3, 0.95, 0.4), hide, [0, 1.85, 0.8], [0.5, 0, 0]),
      piece(box(0.3, 0.32, 0.75), hide, [0, 2.2, 1.25], [0.4, 0, 0]),
      piece(gem(0.12, 0.7, 0.34), mane, [0, 2.05, 0.55], [0.5, 0, 0]),
      piece(gem(0.14, 0.6, 0.2), mane, [0, 1.2, -1.25], [0.5, 0, 0]),
      both((side) => piece(gem(0.07), 0xfff3a0, [side * 0.17, 2.32, 1.2])),
    ).scale(size, size, size),
  );
}

const kelpie = (): BufferGeometry => horse(1, 0x1f4f5c, 0x7fe0c0);

const nuckelavee = (): BufferGeometry =>
  model(
    horse(2.1, 0xa8323a, 0x2a1418),
    piece(drum(0.95, 0.55, 2, 5), 0xc2464a, [0, 4.3, -0.2]),
    piece(ball(0.7, 0.8, 0.7), 0xd9a48c, [0, 5.7, 0.1]),
    piece(gem(0.26), 0xffe14a, [0, 5.8, 0.72]),
    jointed(Joint.rightLeg, 5, piece(box(0.34, 3.8, 0.34), 0xc2464a, [1.25, 3.2, 0])),
    jointed(
      Joint.arm,
      5,
      piece(box(0.34, 3.8, 0.34), 0xc2464a, [-1.25, 3.2, 0]),
      piece(gem(0.3, 0.7, 0.5), 0xf3ead3, [-1.25, 1.1, 0.1]),
    ),
  );

export const FIGURES: Record<UnitName, () => BufferGeometry> = {
  scotsman,
  piper,
  tosser,
  redcap,
  bogle,
  trow,
  kelpie,
  giant,
  nuckelavee,
};
