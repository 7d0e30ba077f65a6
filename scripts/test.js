// `npm test` runs every step. `npm run check` passes --quick, and runs those that suit the time between commits.
import { REQUIREMENTS, summary } from './support/requirements.js';
import { install, run } from './support/set-up.js';

/** @typedef {[title: string, ...command: string[]]} Step */

const CACHE = 'node_modules/.cache/glenhold';

/** @type {Step[]} */
const QUICK = [
  ['Format', 'prettier', '--check', '--cache', '.'],
  ['Lint', 'oxlint'],
  ...['shared', 'game', 'signaling', '.'].map(
    /** @returns {Step} */
    (project) => [
      `Types: ${project}`,
      'tsc',
      '-p',
      project,
      '--incremental',
      '--tsBuildInfoFile',
      `${CACHE}/${project}/types.json`,
    ],
  ),
  ['Import rules', 'depcruise', 'shared', 'game', 'signaling'],
  ['Unit tests', 'vitest', 'run'],
];

/** @type {Step[]} */
const SLOW = [
  ['Unused code', 'knip'],
  ['End-to-end tests', 'node', 'scripts/e2e.js'],
];

const isQuick = process.argv.includes('--quick');
install();
for (const [title, command, ...args] of isQuick ? QUICK : [...QUICK, ...SLOW]) {
  console.log(`== ${title}`);
  run(command, args);
}
console.log(
  summary(isQuick ? ['redis'] : /** @type {(keyof typeof REQUIREMENTS)[]} */ (Object.keys(REQUIREMENTS))),
);
