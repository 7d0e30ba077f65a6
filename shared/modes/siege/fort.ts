import { BuildingKind, type BuildingName } from '../../rules/buildings.ts';
import { MAP_MIDDLE } from '../../rules/scale.ts';
import type { Point } from '../../terrain/mesh.ts';

// The plan of a fort: two rings of wall, each with towers behind it. The last night starts with it, and bots build it.

/** One order to build: a wall from one point to another, or one building. */
export interface FortPiece extends Point {
  kind: number;
  to?: Point;
}

export interface Ring {
  walls: FortPiece[];
  towers: FortPiece[];
}

/** Offsets from the middle, each turned to the four points of the compass. */
const onAllSides = (dx: number, dz: number): Point[] =>
  [
    [dx, dz],
    [-dx, -dz],
    [-dz, dx],
    [dz, -dx],
  ].map(([x, z]) => ({ x: MAP_MIDDLE + x, z: MAP_MIDDLE + z }));

/** A square with its corners cut, and a gate in each side. `half` is the distance to a side, and `straight` half its length. */
function wallsOf(half: number, straight: number): FortPiece[] {
  const lines = (from: Point[], to: Point[]): FortPiece[] =>
    from.map((start, side) => ({ ...start, kind: BuildingKind.dyke, to: to[side] }));
  return [
    ...onAllSides(1, half).map((place) => ({ ...place, kind: BuildingKind.gate })),
    ...lines(onAllSides(-straight, half), onAllSides(straight, half)),
    ...lines(onAllSides(straight, half), onAllSides(half, straight)),
  ];
}

const towersOf = (...rows: [name: BuildingName, dx: number, dz: number][]): FortPiece[] =>
  rows.flatMap(([name, dx, dz]) =>
    onAllSides(dx, dz).map((place) => ({ ...place, kind: BuildingKind[name] })),
  );

export const KEEP: Ring = {
  walls: wallsOf(19, 19),
  towers: towersOf(['mortar', 6, 14], ['chute', -6, 14], ['mortar', 14, 14]),
};

export const CURTAIN: Ring = {
  walls: wallsOf(31, 27),
  towers: towersOf(
    ['slinger', 6, 26],
    ['launcher', -6, 26],
    ['chute', 14, 26],
    ['mortar', -14, 26],
    ['slinger', 24, 24],
  ),
};
