import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { randomAt } from '../../../shared/netcode/random.ts';
import { latheShape, lowDetailLatheShape, slabShape, type Ring, type Shape } from './shapes.ts';

// The primitives that every model is built from. Models stand on the origin and face +Z, so +X is their left.

export type Triple = readonly [number, number, number];

/** Placeholders for a colour: the owner's plain colour, and the owner's tartan. */
export const [TINT, TARTAN] = [-1, -2];

/** How the vertex shader moves a piece: about X or Z through a pivot, along a direction, or in the wind. */
export const Motion = { swing: 0, spin: 1, slide: 2, flutter: 3 } as const;

/** Bit flags for optional pieces. A pose's `gear` says which are visible. */
export const Gear = { weapon: 1, load: 2, hammer: 4, sickle: 8, upgrade: 16 } as const;

/** How much of a pose's `stride`, `left` and `right` a piece follows. */
export const [STRIDE, BACK_STRIDE, LEFT, RIGHT]: Triple[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export interface Piece {
  near: Shape;
  far: Shape;
  matrix: Matrix4;
  colour: number;
  glows: boolean;
  motion: number;
  weights: Triple;
  /** For a slide, its direction. */
  pivot: Vector3;
  /** Whether it rotates with a pose's `turn`, as a torso or a turret does. */
  turns: boolean;
  gear: number;
}

/** An immutable list of pieces. Each method returns a changed copy. */
export class Model {
  constructor(readonly pieces: readonly Piece[]) {}

  at(x: number, y: number, z: number): Model {
    return this.through(new Matrix4().makeTranslation(x, y, z));
  }

  turned(x: number, y = 0, z = 0): Model {
    return this.through(new Matrix4().makeRotationFromEuler(new Euler(x, y, z, 'YXZ')));
  }

  scaled(x: number, y = x, z = x): Model {
    return this.through(new Matrix4().makeScale(x, y, z));
  }

  through(matrix: Matrix4): Model {
    return this.with((piece) => ({
      matrix: matrix.clone().multiply(piece.matrix),
      pivot: piece.motion === Motion.slide ? piece.pivot : piece.pivot.clone().applyMatrix4(matrix),
    }));
  }

  /** Displaces each vertex at random, by up to `share` of its distance from the centre. */
  rough(share: number, seed = 1): Model {
    const knock = ({ points, faces }: Shape): Shape => ({
      points: points.map((value, index) => value * (1 + (randomAt(seed, index) * 2 - 1) * share)),
      faces,
    });
    return this.with(({ near, far }) => ({ near: knock(near), far: knock(far) }));
  }

  moving(motion: keyof typeof Motion, weights: Triple, pivot: Triple): Model {
    return this.with(() => ({ motion: Motion[motion], weights, pivot: new Vector3(...pivot) }));
  }

  /** Moves in the wind, more with distance from `tiedAt`. */
  fluttering(...tiedAt: Triple): Model {
    return this.moving('flutter', [0, 0, 0], tiedAt);
  }

  turning(): Model {
    return this.with(() => ({ turns: true }));
  }

  glowing(): Model {
    return this.with(() => ({ glows: true }));
  }

  as(gear: keyof typeof Gear): Model {
    return this.with(() => ({ gear: Gear[gear] }));
  }

  private with(change: (piece: Piece) => Partial<Piece>): Model {
    return new Model(this.pieces.map((piece) => ({ ...piece, ...change(piece) })));
  }
}

function piece(colour: number, near: Shape, far: Shape): Model {
  const still = { motion: Motion.swing, weights: [0, 0, 0] as const, pivot: new Vector3(), turns: false };
  return new Model([{ near, far, colour, matrix: new Matrix4(), glows: false, gear: 0, ...still }]);
}

export const lathe = (colour: number, sides: number, ...rings: Ring[]): Model =>
  piece(colour, latheShape(rings, sides), lowDetailLatheShape(rings, sides));

/** A cylinder or cone. Like `box`, `ball` and `gem`, it is centred on the origin. */
export const drum = (colour: number, bottom: number, top: number, height: number, sides = 8): Model =>
  lathe(colour, sides, [bottom, -height / 2], [top, height / 2]);

export const box = (colour: number, x: number, y: number, z: number, taper = 1): Model =>
  drum(colour, Math.SQRT1_2, Math.SQRT1_2 * taper, 1, 4).scaled(x, y, z);

export const ball = (colour: number, x: number, y = x, z = x, sides = 7): Model =>
  lathe(colour, sides, [0, -1], [0.72, -0.68], [1, 0], [0.72, 0.68], [0, 1]).scaled(x, y, z);

export const gem = (colour: number, x: number, y = x, z = x): Model =>
  lathe(colour, 4, [0, -1], [1.2, 0], [0, 1]).scaled(x, y, z);

export const slab = (colour: number, thickness: number, ...outline: [x: number, y: number][]): Model =>
  piece(colour, slabShape(outline, thickness), slabShape(outline, thickness));

/** A limb, a pole or a spike, from one point to another. */
export function beam(
  colour: number,
  from: Triple,
  to: Triple,
  radius: number,
  end = radius,
  sides = 5,
): Model {
  const along = new Vector3(...to).sub(new Vector3(...from));
  const rings: Ring[] = [
    [radius, 0],
    [end, along.length()],
  ];
  const lie = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
  return piece(colour, latheShape(rings, sides), latheShape(rings, 3, true))
    .through(new Matrix4().makeRotationFromQuaternion(lie))
    .at(...from);
}

export const group = (...models: Model[]): Model => new Model(models.flatMap(({ pieces }) => pieces));

/** Makes one part for the left (1) and one for the right (-1). */
export const both = (make: (side: number) => Model): Model => group(make(1), make(-1));

export const corners = (make: (x: number, z: number) => Model): Model => both((x) => both((z) => make(x, z)));

export const row = (count: number, make: (index: number) => Model): Model =>
  group(...Array.from({ length: count }, (_, index) => make(index)));

/** Copies spaced evenly around the Y axis. */
export const around = (count: number, make: (index: number) => Model): Model =>
  row(count, (index) => make(index).turned(0, (index * 2 * Math.PI) / count));

export const legs = (hipY: number, make: (side: number) => Model): Model =>
  both((side) => make(side).moving('swing', side > 0 ? STRIDE : BACK_STRIDE, [0, hipY, 0]));

export const arms = (shoulderY: number, make: (side: number) => Model): Model =>
  both((side) => make(side).moving('swing', side > 0 ? LEFT : RIGHT, [0, shoulderY, 0]));
