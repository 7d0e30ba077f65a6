import { afterEach, expect, test, vi } from 'vitest';
import { summary } from './requirements.js';

vi.mock('./programs.js', () => ({ findRedis: () => undefined, findFirefox: () => '/bin/firefox' }));
afterEach(() => vi.unstubAllEnvs());

test('a run that skipped a suite names it and its remedy, and does not say that all passed', () => {
  vi.stubEnv('CI', '');
  expect(summary(['firefox'])).toBe('All passed.');
  expect(summary(['firefox', 'redis'])).toMatch(
    /^Nothing failed.*\n +Several nodes: .*apt install redis-server\)$/,
  );
});
