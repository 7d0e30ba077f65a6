import { expect, test } from 'vitest';
import { cleanName } from './names.ts';

test.each(['Ailsa', 'Ròs NicDhòmhnaill', '山田 太郎', 'ليلى', '<b>&amp;</b>', '👨‍👩‍👧'])(
  'keeps %s as it is',
  (name) => {
    expect(cleanName(name)).toBe(name);
  },
);

test('truncates to 24 graphemes', () => {
  expect(cleanName('x'.repeat(30))).toBe('x'.repeat(24));
  expect(cleanName('👍🏽'.repeat(30))).toBe('👍🏽'.repeat(24));
});

test('removes line breaks and bidirectional controls', () => {
  expect(cleanName(' Ai\r\nlsa\u202e\0 ')).toBe('Ai lsa');
});
