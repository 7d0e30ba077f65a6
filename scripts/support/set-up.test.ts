import { expect, test } from 'vitest';
import { isSupportedNode } from './set-up.js';

test('Node 21 to 22.11 is refused, like 20.18', () => {
  const versions = ['18.20.8', '20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '24.0.0'];
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0']);
});
