import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './fingerprints.js';

/**
 * Bundles a module for Node as the game is bundled. A loader that compiles on the fly adds calls of its own to every
 * function, which slows a benchmark and breaks a function that is sent to a page; and it does not reach into threads.
 * @param {string} entry
 * @param {string} [folder] Its name in the cache. Concurrent bundles of one entry need different folders.
 * @returns {Promise<URL>}
 */
export async function bundle(entry, folder = entry) {
  const vite = await import('vite');
  const outDir = join(ROOT, 'node_modules/.cache/glenhold', folder);
  await vite.build({
    configFile: join(ROOT, 'vite.config.ts'),
    logLevel: 'warn',
    build: { ssr: entry, outDir },
  });
  return pathToFileURL(join(outDir, `${basename(entry, '.ts')}.js`));
}

/**
 * @param {string} entry
 * @returns {Promise<void>}
 */
export async function runBundled(entry) {
  const { href } = await bundle(entry);
  process.chdir(ROOT);
  await import(href);
}
