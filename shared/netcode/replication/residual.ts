import { NUMBER, type RangeCoder } from '../codec/range-coder.ts';

/**
 * A residual is how far a unit is from its predicted position. Above tolerance 0 it is rounded to a lattice, whose
 * spacing is scaled by this. Every other row is shifted by half a cell. That makes it hexagonal, which needs the fewest
 * points for a given error.
 */
const SCALES = [0, 1, 3, 9, 27];
const LATTICE_WIDTH = 16;
const LATTICE_DEPTH = 14;
/** No position is farther than this from a lattice point, so a prediction that is this near needs no residual. */
const LATTICE_RADIUS = 9.5;

/** How many contexts one class of residual uses. */
export const RESIDUAL = 1 + 5 * NUMBER;

/** `x` and `z` are in steps, and `size` in lattice points. */
export interface Residual {
  x: number;
  z: number;
  size: number;
}

export function isCloseEnough(tolerance: number, dx: number, dz: number): boolean {
  const radius = LATTICE_RADIUS * SCALES[tolerance];
  return dx * dx + dz * dz <= radius * radius;
}

/** Codes a residual, exactly at tolerance 0 and else to the nearest lattice point. `residual` receives what the reader gets. */
export function codeResidual(
  coder: RangeCoder,
  context: number,
  tolerance: number,
  dx: number,
  dz: number,
  residual: Residual,
): void {
  if (coder.flag(context, coder.isWriter && isCloseEnough(tolerance, dx, dz))) {
    residual.x = residual.z = residual.size = 0;
    return;
  }
  const width = tolerance === 0 ? 1 : LATTICE_WIDTH * SCALES[tolerance];
  const depth = tolerance === 0 ? 1 : LATTICE_DEPTH * SCALES[tolerance];
  const half = width >> 1;
  let row = dz;
  let column = Math.abs(dx);
  if (tolerance > 0 && coder.isWriter) {
    // The nearest point is in one of the two rows on either side: the even one, or the odd.
    const above = Math.floor(dz / depth) | 0;
    const even = above + (above & 1);
    const odd = above + 1 - (above & 1);
    const halves = (column / half) | 0;
    const evenColumn = (halves + 1) >> 1;
    const oddColumn = halves >> 1;
    const evenError = squared(column - evenColumn * width, dz - even * depth);
    const isOdd = (squared(column - oddColumn * width - half, dz - odd * depth) - evenError) >> 31;
    row = even + ((odd - even) & isOdd);
    column = evenColumn + ((oddColumn - evenColumn) & isOdd);
  }

  const rows = coder.number(context + 1, Math.abs(row));
  // A large residual on one axis makes one on the other likely. In row 0 it cannot be in column 0.
  const min = rows === 0 ? 1 : 0;
  const scale = rows < 2 ? rows : rows < 6 ? 2 : 3;
  column = min + coder.number(context + 1 + (1 + scale) * NUMBER, column - min);
  const across = Math.imul(column, width) + (half & -(rows & 1));
  // The sign of each component that is not zero, Z's first.
  const hasX = across === 0 ? 0 : 1;
  const signs = coder.raw(1 - min + hasX, ((row >>> 31) << hasX) | ((dx >>> 31) & hasX));
  residual.x = Math.imul(across, 1 - 2 * (signs & hasX));
  residual.z = Math.imul(rows, depth * (1 - 2 * (signs >> hasX)));
  residual.size = (rows + column) | 0;
}

const squared = (x: number, z: number): number => Math.imul(x, x) + Math.imul(z, z);
