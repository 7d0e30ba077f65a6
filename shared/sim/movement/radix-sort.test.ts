import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RadixSort } from './radix-sort.ts';

test('it sorts as a stable sort does, however often it is reused', () => {
  const sorter = new RadixSort(64);
  const key = fc.oneof(fc.nat(0xffff), fc.nat(3));
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.nat(0xffff)), { maxLength: 64 }), (entries) => {
      sorter.clear();
      for (const [key, value] of entries) sorter.add(key, value);
      sorter.sort();
      expect(entries.map((_, index) => [sorter.keys[index], sorter.values[index]])).toEqual(
        entries.toSorted(([a], [b]) => a - b),
      );
      expect(sorter.keys[entries.length]).toBeGreaterThan(0xffff);
    }),
  );
});
