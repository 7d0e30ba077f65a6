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

test.each([
  '\u3164',
  '\u115f\u1160',
  '\uffa0 \u200b',
  '\u2800',
  '\u0301\u0301',
  '\ufe0f\u2060',
  `${'\u3164'.repeat(24)}A`,
])('a name that shows nothing is no name: %j', (name) => expect(cleanName(name)).toBe(''));
