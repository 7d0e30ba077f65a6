import { expect, test } from 'vitest';
import { seededRandom } from '../netcode/random.ts';
import { Barriers } from './barriers.ts';
import { CELLS } from './mesh.ts';

const SIDES = [-1, 1, -CELLS, CELLS];
const square = (first, size) =>
  Array.from({ length: size * size }, (_, each) => first + Math.floor(each / size) * CELLS + (each % size));

function floodFinds(free, cells) {
  const isOpen = (cell) => free[cell] && !cells.includes(cell);
  const beside = cells.flatMap((cell) => SIDES.map((side) => cell + side)).filter(isOpen);
  const reached = new Set(beside.slice(0, 1));
  for (const cell of reached) for (const side of SIDES) if (isOpen(cell + side)) reached.add(cell + side);
  return beside.some((cell) => !reached.has(cell));
}

test('it finds exactly the buildings that a flood fill finds to disconnect the ground', () => {
  const random = seededRandom(1);
  const below = (count) => Math.floor(random() * count);
  const answers = [];
  for (let map = 0; map < 40; map++) {
    const free = new Uint8Array(CELLS * CELLS);
    for (const cell of square(CELLS + 1, 20)) free[cell] = Number(random() > map / 150);
    const barriers = new Barriers(free);
    for (let attempt = 0; attempt < 200; attempt++) {
      const cells = square((1 + below(20)) * CELLS + 1 + below(20), 1 + below(3));
      if (cells.some((cell) => !free[cell])) continue;
      answers.push(floodFinds(free, cells));
      expect(barriers.wouldDisconnect(cells)).toBe(answers.at(-1));
      if (!answers.at(-1)) barriers.block(cells);
    }
  }
  for (const answer of [true, false])
    expect(answers.filter((each) => each === answer).length).toBeGreaterThan(200);
});
