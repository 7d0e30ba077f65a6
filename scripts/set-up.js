// Plain JavaScript with no dependencies: this runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { fingerprint, ROOT } from './fingerprints.js';

/**
 * Runs a program of the project's or the system's, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} [stdio]
 * @returns {void}
 */
export function run(command, args, stdio = 'inherit') {
  const PATH = `${join(ROOT, 'node_modules', '.bin')}${delimiter}${process.env.PATH ?? ''}`;
  const shell = process.platform === 'win32';
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio,
    shell,
    env: { ...process.env, PATH },
  });
  if (status === 0) return;
  console.error(`Failed: ${[command, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}

/**
 * Calls `make` unless `stamp` shows that it has already been called on these very sources.
 * @param {string} stamp
 * @param {string[]} sources
 * @param {() => void | Promise<void>} make
 * @returns {Promise<void>}
 */
async function keepFresh(stamp, sources, make) {
  const file = join(ROOT, stamp);
  const wanted = fingerprint(sources);
  if (existsSync(file) && readFileSync(file, 'utf8') === wanted) return;
  await make();
  writeFileSync(file, wanted);
}

/** @returns {Promise<void>} */
export const install = () =>
  keepFresh('node_modules/.glenhold-stamp', ['package-lock.json'], () => {
    console.error('Installing dependencies...');
    run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], ['ignore', 2, 2]);
  });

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

const BUILT_FROM = [
  'game',
  'shared',
  'signaling',
  'scripts',
  'vite.config.ts',
  'package.json',
  'package-lock.json',
];

/** @returns {Promise<void>} */
export async function build() {
  await install();
  await keepFresh('dist/.stamp', BUILT_FROM, async () => {
    console.error('Building...');
    const vite = await import('vite');
    /** @type {import('vite').InlineConfig} */
    const common = { configFile: join(ROOT, 'vite.config.ts'), logLevel: 'warn' };
    await vite.build(common);
    await vite.build({ ...common, build: { ssr: 'signaling/glenhold.ts' } });
    compress(join(ROOT, 'dist/game'));
    chmodSync(join(ROOT, 'dist/server/glenhold.js'), 0o755);
  });
}
