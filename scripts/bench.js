import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runBundled } from './support/bundled.js';
import { ROOT } from './support/fingerprints.js';
import { install } from './support/set-up.js';

const names = readdirSync(join(ROOT, 'bench')).filter((name) =>
  existsSync(join(ROOT, 'bench', name, 'main.ts')),
);
const name = process.argv[2];
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- ${names.join('|')} [--json] [--quick | --write]`);
  process.exit(1);
}
install();
await runBundled(`bench/${name}/main.ts`);
