import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './fingerprints.js';
import { install } from './set-up.js';

const names = readdirSync(join(ROOT, 'bench')).filter((name) =>
  existsSync(join(ROOT, 'bench', name, 'main.ts')),
);
const name = process.argv[2];
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- ${names.join('|')} [--json]`);
  process.exit(1);
}
await install();

// Bundled as the game is, since a loader that compiles on the fly adds costs of its own to every call.
const vite = await import('vite');
const outDir = join(ROOT, 'node_modules/.cache/glenhold', name);
await vite.build({
  configFile: join(ROOT, 'vite.config.ts'),
  logLevel: 'warn',
  build: { ssr: `bench/${name}/main.ts`, outDir },
});
process.chdir(ROOT);
await import(pathToFileURL(join(outDir, 'main.js')).href);
