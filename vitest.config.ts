import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { defineConfig } from 'vitest/config';

const PLAYS_MATCHES =
  /\/(shared\/(sim|master|bots|replica|protocol|records|terrain)|bench|masters)\/.*\.test\.ts$|bot-matches\.test/;
const REACHES_INTO_MODULES = /import \* as|import\(|vi\.mock\(/;

/**
 * Vitest makes each use of an import a call to a getter, which halves the simulation's speed. So such a test is
 * bundled with the source that it imports, as the game is, unless it spies on a module or loads one late.
 */
const bundleTests: Plugin = {
  name: 'bundle-tests',
  enforce: 'pre',
  async load(id) {
    if (!PLAYS_MATCHES.test(id) || REACHES_INTO_MODULES.test(readFileSync(id, 'utf8'))) return null;
    const rolldownOptions: Rolldown.RolldownOptions = {
      // These find the project from where they lie.
      external: /\/scripts\/support\/[\w-]+\.js$/,
      output: { topLevelVar: false, sourcemapPathTransform: (path, map) => resolve(dirname(map), path) },
    };
    const built = await build({
      configFile: false,
      logLevel: 'error',
      build: { ssr: id, write: false, sourcemap: 'hidden', rolldownOptions },
    });
    const [{ code, map, moduleIds }] = (built as Rolldown.RolldownOutput).output;
    for (const file of moduleIds) if (file !== id && !file.startsWith('\0')) this.addWatchFile(file);
    return { code, map };
  },
};

export default defineConfig({
  plugins: [bundleTests],
  test: {
    include: ['{shared,game,signaling,bench,scripts,compatibility}/**/*.test.ts'],
    testTimeout: 180_000,
    maxWorkers: '100%',
  },
});
