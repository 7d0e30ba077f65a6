import { install, run } from './set-up.js';

await install();

/** @type {[title: string, ...command: string[]][]} */
const CHECKS = [
  ['Format', 'prettier', '--check', '.'],
  ['Lint', 'eslint', '--max-warnings', '0', '.'],
  ['Types: shared', 'tsc', '-p', 'shared'],
  ['Types: game', 'tsc', '-p', 'game'],
  ['Types: signaling', 'tsc', '-p', 'signaling'],
  ['Types: scripts and benchmarks', 'tsc', '-p', '.'],
  ['Import rules', 'depcruise', 'shared', 'game', 'signaling'],
  ['Unused code', 'knip'],
  ['Unit tests', 'vitest', 'run'],
  ['End-to-end tests', 'node', 'scripts/e2e.js'],
];
for (const [title, command, ...args] of CHECKS) {
  console.log(`\n== ${title}`);
  run(command, args);
}
