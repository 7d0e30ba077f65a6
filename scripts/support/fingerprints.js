import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string} path A file or folder of the project.
 * @returns {string[]}
 */
function sourcesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(join(ROOT, path))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => sourcesIn(`${path}/${name}`));
}

/**
 * A hash of some sources, excluding tests. It is the same on every system.
 * @param {string[]} paths
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(sourcesIn)) {
    hash.update(`${file}\0${readFileSync(join(ROOT, file), 'latin1').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * Peers must agree on the wire and, since a successor replays the match, on the rules. Both are in
 * `shared/`, so its hash is the version, and nobody has to remember to raise it.
 * @returns {string}
 */
export const wireVersion = () => fingerprint(['shared']);

/**
 * What the scripts read of a package.json, a lock file, or an entry in one.
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string} [license]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, Manifest>} [packages]
 * @property {boolean} [dev]
 * @property {boolean} [devOptional]
 * @property {boolean} [optional]
 */

/**
 * @param {string} file
 * @returns {Manifest}
 */
export function readManifest(file) {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(file, 'utf8'));
  return /** @type {Manifest} */ (manifest);
}

/** @returns {string} */
export const packageVersion = () => readManifest(join(ROOT, 'package.json')).version;
