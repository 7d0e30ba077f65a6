import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { packageVersion, wireVersion } from './scripts/fingerprints.js';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// A top-level `const` lets the engine fold it into hot loops, which the default `var` does not.
const rolldownOptions = { output: { topLevelVar: false } };

export default defineConfig(({ isSsrBuild }) => ({
  root: inProject(isSsrBuild ? '.' : 'game'),
  // Relative addresses let a proxy serve the game under any path.
  base: './',
  define: { VERSION: JSON.stringify(packageVersion()), WIRE_VERSION: JSON.stringify(wireVersion()) },
  // simple-peer's own entry expects Node's globals; its bundle brings them along.
  resolve: { alias: [{ find: /^simple-peer$/, replacement: 'simple-peer/simplepeer.min.js' }] },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: inProject(isSsrBuild ? 'dist/server' : 'dist/game'),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions,
    chunkSizeWarningLimit: 1000,
  },
}));
