import { expect, test } from 'vitest';
import { activityBetween, assertFighting } from './workload.ts';

const army = (size, x, health) => Array.from({ length: size }, (_, id) => ({ id, x, z: 0, health }));
const check = (after) => () => assertFighting(10, activityBetween(army(10, 0, 9), after));

test('a battle must have units alive, moving and being hurt', () => {
  expect(check(army(10, 2, 8))).not.toThrow();
  expect(check(army(5, 2, 8))).toThrow('alive');
  expect(check(army(10, 0, 8))).toThrow('moving');
  expect(check(army(10, 2, 9))).toThrow('hurt');
});
