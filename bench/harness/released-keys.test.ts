import { expect, test } from 'vitest';
import { assertReleasedKeys, missingKeys } from './released-keys.ts';

test('finds missing keys at any depth, and in any element of an array', () => {
  const keys = ['a', { b: ['c'], list: ['d'], none: ['e'] }];
  expect(missingKeys({ a: 0, b: { c: null }, list: [{ d: 1 }], none: null, added: 1 }, keys)).toEqual([]);
  expect(missingKeys({ a: undefined, b: 3, list: [{ d: 1 }, {}, {}] }, keys)).toEqual([
    'a',
    'b.c',
    'list.d',
    'none',
  ]);
});

test('a benchmark fails if it omits a released key, unless it was asked to', () => {
  const json = { minutes: [10], megabytes: { 256: [4] } };
  expect(() => assertReleasedKeys('memory', json)).toThrow('megabytes.2560');
  expect(() => assertReleasedKeys('memory', json, ['megabytes.2560'])).not.toThrow();
});
