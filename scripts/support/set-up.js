// Plain JavaScript with no dependencies: this runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { fingerprint, readManifest, ROOT } from './fingerprints.js';
import { licencesOf } from './licences.js';

/**
 * The options for starting a program from node_modules/.bin or PATH.
 * @returns {{ cwd: string, shell: boolean, env: NodeJS.ProcessEnv }}
 */
function spawnOptions() {
  const PATH = `${join(ROOT, 'node_modules', '.bin')}${delimiter}${process.env.PATH ?? ''}`;
  return { cwd: ROOT, shell: process.platform === 'win32', env: { ...process.env, PATH } };
}

/**
 * Runs a program, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} [stdio]
 * @returns {void}
 */
export function run(command, args, stdio = 'inherit') {
  const { status, error } = spawnSync(command, args, { ...spawnOptions(), stdio });
  if (status === 0) return;
  console.error(`Failed: ${[command, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}

/**
 * Whether an install has finished, by whatever command, and brought all that the lock file asks for.
 * @param {boolean} needsDev Whether the tools for building and testing count.
 * @returns {boolean}
 */
function isInstalled(needsDev) {
  const { packages = {} } = readManifest(join(ROOT, 'package-lock.json'));
  return (
    existsSync(join(ROOT, 'node_modules/.package-lock.json')) &&
    Object.entries(packages).every(([path, { version, optional, dev, devOptional }]) => {
      const file = join(ROOT, path, 'package.json');
      return (
        !path ||
        optional ||
        (!needsDev && (dev || devOptional)) ||
        (existsSync(file) && readManifest(file).version === version)
      );
    })
  );
}

/**
 * Vite needs `require` of ES modules, which Node 21 and early 22 lack.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  const [major, minor] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}

/** @returns {void} */
export function install() {
  if (!isSupportedNode(process.versions.node)) {
    console.error(`Glenhold needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
    process.exit(1);
  }
  if (isInstalled(true)) return;
  console.error('Installing dependencies...');
  // Called by `npm install --global` or `npm pack --dry-run`, this npm would inherit their flags.
  const here = ['--global=false', '--dry-run=false'];
  run(
    'npm',
    ['ci', ...here, '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'],
    ['ignore', 2, 2],
  );
}

/**
 * Puts compressed copies beside the game's text files, for the server to pick from.
 * @param {string} folder
 * @returns {void}
 */
function compress(folder) {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!/\.(js|css|html|svg)$/.test(name)) continue;
    const content = readFileSync(join(folder, name));
    writeFileSync(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
    writeFileSync(join(folder, `${name}.br`), brotliCompressSync(content));
  }
}

export const MASTER_THREAD = 'signaling/masters/master.thread.ts';

const BUILT_FROM = [
  'game',
  'shared',
  'signaling',
  'scripts',
  'vite.config.ts',
  'package.json',
  'package-lock.json',
];

/**
 * Builds `dist/` if it is stale. A host may remove the development packages after a build, and that build still runs.
 * @returns {Promise<void>}
 */
export async function build() {
  const stamp = join(ROOT, 'dist/.stamp');
  const sources = fingerprint(BUILT_FROM);
  const isBuilt = existsSync(stamp) && readFileSync(stamp, 'utf8') === sources;
  if (!isBuilt || !isInstalled(false)) install();
  if (isBuilt) return;
  console.error('Building...');
  const vite = await import('vite');
  /** @type {import('vite').InlineConfig} */
  const common = { configFile: join(ROOT, 'vite.config.ts'), logLevel: 'warn' };
  const builds = [
    await vite.build(common),
    await vite.build({ ...common, build: { ssr: 'signaling/glenhold.ts' } }),
    await vite.build({ ...common, build: { ssr: MASTER_THREAD, emptyOutDir: false } }),
  ];
  const licences = licencesOf(/** @type {import('vite').Rolldown.RolldownOutput[]} */ (builds));
  writeFileSync(join(ROOT, 'dist/game/licences.txt'), licences);
  compress(join(ROOT, 'dist/game'));
  chmodSync(join(ROOT, 'dist/server/glenhold.js'), 0o755);
  writeFileSync(stamp, sources);
}
