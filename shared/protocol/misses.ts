import { NUMBER, SIGNED, type RangeCoder } from './range-coder.ts';

/**
 * For each grain, how many steps apart the places are that a unit may be rounded to. Every other row
 * is shifted by half, like bricks, which covers the ground with the fewest places for a given error.
 */
const SCALES = [0, 1, 3, 9, 27];
const BRICK_WIDTH = 16;
const BRICK_DEPTH = 14;

/** How many contexts one sort of miss uses. */
export const MISS = 1 + SIGNED + 4 * NUMBER;

/** What the last `codeMiss` came to, in steps, and how far that is in places of its grain. */
export const miss = { x: 0, z: 0, size: 0 };

/** Codes how far a unit is from where it was expected: exactly at grain 0, and else to the nearest place. */
export function codeMiss(coder: RangeCoder, context: number, grain: number, dx: number, dz: number): void {
  const width = grain === 0 ? 1 : BRICK_WIDTH * SCALES[grain];
  const depth = grain === 0 ? 1 : BRICK_DEPTH * SCALES[grain];
  let row = dz;
  let column = Math.abs(dx);
  if (grain > 0 && coder.isWriter) {
    // The nearest place is in one of the two rows on either side: the even one, or the odd.
    const above = Math.floor(dz / depth);
    const even = above + (above & 1);
    const odd = above + 1 - (above & 1);
    const evenColumn = Math.round(column / width);
    const oddColumn = Math.floor(column / width);
    const isEven =
      squared(column - evenColumn * width, dz - even * depth) <=
      squared(column - (oddColumn + 0.5) * width, dz - odd * depth);
    row = isEven ? even : odd;
    column = isEven ? evenColumn : oddColumn;
  }

  if (coder.flag(context, row === 0 && column === 0)) {
    miss.x = miss.z = miss.size = 0;
    return;
  }
  row = coder.signed(context + 1, row);
  const rows = Math.abs(row);
  // A unit that surprised us along one axis probably did along the other. In row 0 it cannot be in column 0.
  const least = rows === 0 ? 1 : 0;
  const scale = rows < 2 ? rows : rows < 6 ? 2 : 3;
  column = least + coder.number(context + 1 + SIGNED + scale * NUMBER, column - least);
  const across = column * width + (grain > 0 && (row & 1) === 1 ? width >> 1 : 0);
  miss.x = across > 0 && coder.raw(1, dx < 0 ? 1 : 0) === 1 ? -across : across;
  miss.z = row * depth;
  miss.size = rows + column;
}

const squared = (x: number, z: number): number => x * x + z * z;
