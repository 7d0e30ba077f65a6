import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { OLDEST_BROWSERS } from './scripts/support/browsers.js';
import { packageVersion, wireVersion } from './scripts/support/fingerprints.js';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// A top-level `const` lets the engine fold it into hot loops, which the default `var` does not.
const rolldownOptions = { output: { topLevelVar: false } };

/** Tells the loading bar what there is to fetch, and how large each file is. See game/boot.ts. */
const listFiles: Plugin = {
  name: 'list-files',
  transformIndexHtml: {
    order: 'post',
    handler(html, { bundle = {} }) {
      const files = Object.values(bundle)
        .filter(({ fileName }) => /\.(js|css|woff2)$/.test(fileName) && !html.includes(fileName))
        .map(
          (file) => `${file.fileName}:${Buffer.byteLength(file.type === 'chunk' ? file.code : file.source)}`,
        );
      return html.replace('data-files=""', `data-files="${files.join(' ')}"`);
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  root: inProject(isSsrBuild ? '.' : 'game'),
  // Relative addresses let a proxy serve the game under any path.
  base: './',
  plugins: [listFiles],
  define: { VERSION: JSON.stringify(packageVersion()), WIRE_VERSION: JSON.stringify(wireVersion()) },
  // simple-peer's own entry expects Node's globals; its bundle brings them along.
  resolve: { alias: [{ find: /^simple-peer$/, replacement: 'simple-peer/simplepeer.min.js' }] },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  // The master's thread needs it, and the installed package does not bring it along.
  ssr: { noExternal: ['simplex-noise'] },
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: inProject(isSsrBuild ? 'dist/server' : 'dist/game'),
    target: isSsrBuild ? 'node20.19' : Object.entries(OLDEST_BROWSERS).map((entry) => entry.join('')),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions,
    chunkSizeWarningLimit: 1500,
  },
}));
