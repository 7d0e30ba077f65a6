/** Corners (x, y, z each), and triangles that index them, wound to face out. */
export interface Shape {
  points: number[];
  faces: number[];
}

/** A ring of a turned shape. A radius of zero is a point. */
export type Ring = readonly [radius: number, y: number];

/** Rings, from the bottom up, turned about Y with a flat side to +Z. */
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

/** The same with four sides or fewer, and only its ends and its widest ring. */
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

/** An outline in X and Y, anticlockwise and all in sight of its first corner, given a thickness along Z. */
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
