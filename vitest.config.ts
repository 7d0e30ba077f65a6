import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{shared,game,signaling,bench}/**/*.test.ts'], testTimeout: 180_000, maxWorkers: '100%' },
});
