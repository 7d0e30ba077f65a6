import { expect, test } from 'vitest';
import { Selection } from './selection.ts';

test("a selection never passes to a slot's next occupant", () => {
  const list = { alive: Uint16Array.of(1, 1, 1), generation: Uint16Array.of(1, 1, 1) };
  const selection = new Selection();
  selection.set(list, [0, 1, 2]);
  list.alive[0] = 0;
  list.generation[1] = 2;
  expect(selection.slots(list)).toEqual([2]);
});
