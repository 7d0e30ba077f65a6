import { expect, test } from 'vitest';
import { KeyedBuckets } from './keyed-buckets.ts';

test('a flood of keys neither grows the table nor refills a key that is in use', () => {
  const buckets = new KeyedBuckets([1, 2], 100, () => 0);
  const granted = [];
  for (let other = 0; other < 10_000; other++) {
    expect(buckets.of(`other ${other}`).spend()).toBe(true);
    if (other % 40 === 0 && buckets.of('busy').spend()) granted.push(other);
  }
  expect(granted).toEqual([0, 40]);
  expect(buckets.size).toBeLessThanOrEqual(100);
});
