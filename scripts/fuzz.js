import { randomInt } from 'node:crypto';
import { install, run } from './support/set-up.js';

install();
const [runs = '20000', seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
if (!/^\d+$/.test(runs + seed)) {
  console.error('Usage: npm run fuzz -- [RUNS] [SEED]');
  process.exit(1);
}
console.log(`${runs} inputs for each decoder, from seed ${seed}.`);
Object.assign(process.env, { RUNS: runs, SEED: seed });
run('vitest', ['run', '--testTimeout', '0', 'fuzz.test.ts']);
