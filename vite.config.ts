import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { OLDEST_BROWSERS } from './scripts/support/browsers.js';
import { packageVersion, wireVersion } from './scripts/support/fingerprints.js';
import { listFiles, serviceWorker, workersShareChunks } from './scripts/support/vite-plugins.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// A top-level `const` lets the engine fold it into hot loops, which the default `var` does not.
const rolldownOptions = { output: { topLevelVar: false } };

export default defineConfig(({ isSsrBuild }) => ({
  root: inProject(isSsrBuild ? '.' : 'game'),
  // Relative addresses let a proxy serve the game under any path.
  base: './',
  plugins: [workersShareChunks, listFiles, serviceWorker],
  define: { VERSION: JSON.stringify(packageVersion()), WIRE_VERSION: JSON.stringify(wireVersion()) },
  // simple-peer's own entry expects Node's globals; its bundle brings them along.
  resolve: { alias: [{ find: /^simple-peer$/, replacement: 'simple-peer/simplepeer.min.js' }] },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  // The master's thread needs it, and the installed package does not bring it along.
  ssr: { noExternal: ['simplex-noise'] },
  worker: { format: 'es' },
  build: {
    outDir: inProject(isSsrBuild ? 'dist/server' : 'dist/game'),
    target: isSsrBuild ? 'node20.19' : Object.entries(OLDEST_BROWSERS).map((entry) => entry.join('')),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions,
    chunkSizeWarningLimit: 1500,
  },
}));
