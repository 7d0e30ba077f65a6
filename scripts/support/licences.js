import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, ROOT } from './fingerprints.js';

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license = 'see below' } = readManifest(join(folder, 'package.json'));
  const file = readdirSync(folder).find((each) => /^(licen[cs]e|copying)/i.test(each));
  const text = file ? readFileSync(join(folder, file), 'utf8').trim() : 'Its package has no licence file.';
  return `== ${name} ${version} (${license})\n\n${text}\n`;
}

/**
 * The licences of every package that a build took code or a font from.
 * @param {import('vite').Rolldown.RolldownOutput[]} builds
 * @returns {string}
 */
export function licencesOf(builds) {
  const sources = builds
    .flatMap(({ output }) => output)
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames));
  const names = sources.flatMap((path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const folders = new Set(names.map((name) => join(ROOT, 'node_modules', name)));

  // simple-peer comes as a bundle, with what it depends on already inside.
  const inside = new Set([join(ROOT, 'node_modules/simple-peer')]);
  for (const folder of inside) {
    folders.add(folder);
    for (const name of Object.keys(readManifest(join(folder, 'package.json')).dependencies ?? {})) {
      const own = join(folder, 'node_modules', name);
      inside.add(existsSync(own) ? own : join(ROOT, 'node_modules', name));
    }
  }
  const glenhold = readFileSync(join(ROOT, 'LICENSE'), 'utf8');
  return [`== Glenhold\n\n${glenhold}`, ...[...folders].sort().map(noticeOf)].join('\n');
}
