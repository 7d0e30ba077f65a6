import { expect, test } from 'vitest';
import { cleanName } from './names.ts';

test.each(['Ailsa', 'Ròs NicDhòmhnaill', '山田 太郎', 'ليلى', '<b>&amp;</b>', '👨‍👩‍👧'])(
  'keeps %s as it is',
  (name) => {
    expect(cleanName(name)).toBe(name);
  },
);

test('cuts at 24 characters as a reader counts them', () => {
  expect(cleanName('x'.repeat(30))).toBe('x'.repeat(24));
  expect(cleanName('👍🏽'.repeat(30))).toBe('👍🏽'.repeat(24));
});

test('drops what would break a line or turn it round', () => {
  expect(cleanName(' Ai\r\nlsa\u202e\0 ')).toBe('Ai lsa');
});
