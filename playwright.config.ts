import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // Most of a test is waiting for a match to move on, but more than two would starve a small machine.
  workers: 2,
  retries: 0,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: 'list',
  projects: [
    // These add addresses to the suite's namespace, which no browser should find there.
    { name: 'turn', testMatch: 'turn.spec.ts' },
    // Seven pages in one match fill two cores by themselves.
    { name: 'crowd', testMatch: 'skirmish.spec.ts', dependencies: ['turn'] },
    {
      name: 'browsers',
      testMatch: '*.spec.ts',
      testIgnore: /(turn|skirmish)\.spec/,
      dependencies: ['crowd'],
    },
  ],
});
