import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three';
import { randomAt } from '../../../shared/netcode/random.ts';
import { rgb } from '../scene/lighting.ts';
import { Gear, Model, type Piece } from './kit.ts';

export type Distance = 'near' | 'far';

/** A piece's material, passed to the shader in `paint.w`. */
export const Finish = { plain: 0, tint: 1, tartan: 2, glow: 3 } as const;

export function cornersOf(piece: Piece, distance: Distance): Vector3[] {
  const { points } = piece[distance];
  return Array.from({ length: points.length / 3 }, (_, index) =>
    new Vector3().fromArray(points, index * 3).applyMatrix4(piece.matrix),
  );
}

function areaOf(piece: Piece): number {
  const [corners, { faces }] = [cornersOf(piece, 'near'), piece.near];
  let area = 0;
  for (let at = 0; at < faces.length; at += 3)
    area += new Triangle()
      .setFromPointsAndIndices(corners, faces[at], faces[at + 1], faces[at + 2])
      .getArea();
  return area;
}

/** A low-detail model: only the largest pieces. Pieces in the owner's colour count double, so that it stays visible. */
export function largestOf({ pieces }: Model, count: number): Model {
  const weighed = pieces
    .filter(({ gear }) => gear !== Gear.hammer && gear !== Gear.sickle)
    .map((piece) => ({ piece, weight: areaOf(piece) * (piece.colour < 0 ? 2 : 1) }));
  return new Model(
    weighed
      .sort((a, b) => b.weight - a.weight)
      .slice(0, count)
      .map(({ piece }) => piece),
  );
}

/**
 * Builds the geometry that `InstancedModel` draws. Faces share vertices, which leaves a sixth as many to
 * transform. The fragment shader derives each face's normal, so `normal` here only points out of the piece.
 */
export function bake({ pieces }: Model, distance: Distance): BufferGeometry {
  const [position, paint, weights, pivot, part, index]: number[][] = [[], [], [], [], [], []];
  pieces.forEach((piece, number) => {
    const corners = cornersOf(piece, distance);
    const footY = Math.min(...corners.map(({ y }) => y));
    const { colour, glows } = piece;
    index.push(...piece[distance].faces.map((corner) => corner + position.length / 3));
    for (const corner of corners) {
      position.push(corner.x, corner.y, corner.z);
      paint.push(...(colour < 0 ? [1, 1, 1, -colour] : [...rgb(colour), glows ? Finish.glow : Finish.plain]));
      weights.push(...piece.weights, Number(piece.turns));
      pivot.push(...piece.pivot.toArray(), piece.motion);
      part.push(footY, randomAt(7, number), piece.gear);
    }
  });
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, cells] of Object.entries({ position, paint, weights, pivot, part }))
    geometry.setAttribute(
      name,
      new BufferAttribute(new Float32Array(cells), (cells.length * 3) / position.length || 3),
    );
  geometry.computeVertexNormals();
  return geometry;
}
