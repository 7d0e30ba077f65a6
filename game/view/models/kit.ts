import {
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  Euler,
  IcosahedronGeometry,
  Matrix4,
  OctahedronGeometry,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { rgb } from '../light.ts';

type Triple = [number, number, number];

/** How the vertex shader moves a piece: legs and arms swing about X at a height, a turret turns about Y. */
export const Joint = { none: 0, leftLeg: 1, rightLeg: 2, arm: 3, turret: 4 } as const;

/** In place of a colour: the instance's own, plain or woven into its tartan. */
export const TINT = -1;
export const TARTAN = -2;

export const box = (x: number, y: number, z: number): BufferGeometry => new BoxGeometry(x, y, z);
export const drum = (top: number, bottom: number, height: number, sides = 6): BufferGeometry =>
  new CylinderGeometry(top, bottom, height, sides);
export const cone = (radius: number, height: number, sides = 5): BufferGeometry =>
  drum(0, radius, height, sides);
export const ball = (x: number, y = x, z = x): BufferGeometry => new IcosahedronGeometry(1).scale(x, y, z);
export const gem = (x: number, y = x, z = x): BufferGeometry => new OctahedronGeometry(1).scale(x, y, z);
/** A gabled roof with its ridge along X, standing on y = 0. */
export const roof = (length: number, height: number, depth: number): BufferGeometry =>
  new CylinderGeometry(1, 1, length, 3)
    .rotateX(-Math.PI / 2)
    .rotateY(Math.PI / 2)
    .translate(0, 0.5, 0)
    .scale(1, height / 1.5, depth / Math.sqrt(3));

/** One flat-shaded shape in one colour. Models stand on the origin and face +Z. */
export function piece(
  shape: BufferGeometry,
  colour: number,
  at: Triple,
  turn: Triple = [0, 0, 0],
): BufferGeometry {
  const flat = shape.index ? shape.toNonIndexed() : shape;
  flat.applyMatrix4(new Matrix4().makeRotationFromEuler(new Euler(...turn)).setPosition(...at));
  flat.deleteAttribute('uv');
  flat.computeVertexNormals();
  fill(flat, 'paint', colour < 0 ? [1, 1, 1, -colour] : [...rgb(colour), 0]);
  fill(flat, 'joint', [Joint.none, 0]);
  return flat;
}

function fill(shape: BufferGeometry, name: string, value: number[]): void {
  const size = value.length;
  const cells = new Float32Array(shape.attributes.position.count * size).map(
    (_, index) => value[index % size],
  );
  shape.setAttribute(name, new BufferAttribute(cells, size));
}

export const model = (...pieces: BufferGeometry[]): BufferGeometry => mergeGeometries(pieces);

export function jointed(joint: number, pivotY: number, ...pieces: BufferGeometry[]): BufferGeometry {
  const limb = model(...pieces);
  fill(limb, 'joint', [joint, pivotY]);
  return limb;
}

/** Makes a part for the left (1) and for the right (-1). */
export const both = (make: (side: number) => BufferGeometry): BufferGeometry => model(make(1), make(-1));

export const legs = (hipY: number, make: (side: number) => BufferGeometry): BufferGeometry =>
  both((side) => jointed(side > 0 ? Joint.leftLeg : Joint.rightLeg, hipY, make(side)));

/** Makes a part at each corner of a square. */
export const corners = (make: (x: number, z: number) => BufferGeometry): BufferGeometry =>
  both((x) => both((z) => make(x, z)));
