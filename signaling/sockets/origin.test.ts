import { expect, test } from 'vitest';
import { isOwnOrigin } from './origin.ts';

test.each([
  [undefined, { host: 'glen.example' }, true],
  ['https://glen.example', { host: 'glen.example' }, true],
  ['https://glen.example', { host: 'Glen.Example:443' }, true],
  ['https://glen.example:8443', { host: 'glen.example' }, true],
  ['https://glen.example', { host: '127.0.0.1:3000', 'x-forwarded-host': 'glen.example' }, true],
  ['https://friend.example', { host: 'glen.example' }, true],
  ['http://localhost:8080', { host: 'localhost:3000' }, false],
  ['https://glen.example.evil.example', { host: 'glen.example' }, false],
  ['null', { host: 'glen.example' }, false],
  ['file:///', {}, false],
])('a page at %s, with %j, may connect: %s', (origin, headers, expected) => {
  expect(isOwnOrigin({ headers: { origin, ...headers } }, ['https://friend.example'])).toBe(expected);
});
