import { expect, test } from 'vitest';
import { readRoomCode } from './room-code.ts';

test.each([
  'KM4T7X',
  'km4t7x',
  '  KM4 T7X\n',
  'k-m-4-t-7-x',
  '"KM4T7X".',
  '“km4–t7x”!',
  'ＫＭ４Ｔ７Ｘ',
  '\u200bKM4T7X\u00a0',
  'https://glen.example/?join=KM4T7X',
  '<http://192.168.1.5:3000/play/?name=Ailsa&join=km4t7x&route=relay#top>',
  'Join me: https://glen.example/?join=KM4T7X, quick!',
  'https://mail.example/out?url=https%3A%2F%2Fglen.example%2F%3Fjoin%3DKM4T7X',
  'the code is KM4T7X',
])('finds the code in %j', (typed) => {
  expect(readRoomCode(typed)).toBe('KM4T7X');
});

test.each(['', 'KM4T7', 'KM4T7XX', 'KM4T7O', 'https://glen.example/', '?join='])(
  'finds none in %j',
  (typed) => {
    expect(readRoomCode(typed)).toBeNull();
  },
);
