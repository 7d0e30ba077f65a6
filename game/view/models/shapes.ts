/** Vertices (x, y, z each), and indexed triangles that are wound to face outwards. */
export interface Shape {
  points: number[];
  faces: number[];
}

/** One ring of a lathe shape. A radius of zero is a point. */
export type Ring = readonly [radius: number, y: number];

/** A surface of revolution around Y, from rings listed bottom up. One flat side faces +Z. */
export function latheShape(rings: readonly Ring[], sides: number, isOpenBelow = false): Shape {
  const [points, faces]: number[][] = [[], []];
  const corners = rings.map(([radius, y]) => {
    const first = points.length / 3;
    for (let side = 0; side < (radius > 0 ? sides : 1); side++) {
      const angle = ((side + 0.5) * 2 * Math.PI) / sides;
      points.push(Math.sin(angle) * radius, y, Math.cos(angle) * radius);
    }
    return (side: number): number => first + (radius > 0 ? side % sides : 0);
  });
  const face = (a: number, b: number, c: number): unknown => a !== b && b !== c && faces.push(a, b, c);
  const [bottom, top] = [corners[0], corners[corners.length - 1]];
  for (let side = 0; side < sides; side++) {
    corners.slice(1).forEach((upper, index) => {
      face(corners[index](side), corners[index](side + 1), upper(side + 1));
      face(corners[index](side), upper(side + 1), upper(side));
    });
    if (side === sides - 1) continue;
    face(top(0), top(side), top(side + 1));
    if (!isOpenBelow) face(bottom(side + 1), bottom(side), bottom(0));
  }
  return { points, faces };
}

/** A `latheShape` with at most four sides, and only its end rings and its widest ring. */
export function lowDetailLatheShape(rings: readonly Ring[], sides: number): Shape {
  const widest = rings.reduce((best, ring) => (ring[0] > best[0] ? ring : best));
  const kept = [...new Set([rings[0], widest, rings[rings.length - 1]])];
  const swell = sides > 4 ? 1.16 : 1;
  return latheShape(
    kept.map(([radius, y]) => [radius * swell, y]),
    Math.min(sides, 4),
    true,
  );
}

/** Extrudes an XY outline along Z. It must be anticlockwise, and form a triangle fan from its first vertex. */
export function slabShape(outline: readonly (readonly [x: number, y: number])[], thickness: number): Shape {
  const points = [1, -1].flatMap((side) => outline.flatMap(([x, y]) => [x, y, (side * thickness) / 2]));
  const back = outline.length;
  const faces = outline.flatMap((_, corner) => {
    const next = (corner + 1) % back;
    const edge = [corner, back + corner, back + next, corner, back + next, next];
    return corner > 0 && next > 0 ? [...edge, 0, corner, next, back, back + next, back + corner] : edge;
  });
  return { points, faces };
}
