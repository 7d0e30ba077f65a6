import { expect, test } from 'vitest';
import { LabelStack } from './label-stack.ts';

test('labels that would overlap go above each other, and the rest stay where they are', () => {
  const stack = new LabelStack(20);
  const wanted = [
    [100, 300],
    [120, 305],
    [90, 295],
    [200, 300],
    [100, 330],
  ];
  expect(wanted.map(([x, y]) => stack.place(x, y, 60))).toEqual([300, 280, 260, 300, 330]);
});
