// `npm test` runs every step. `npm run check` passes --quick, and runs those that suit the time between commits.
import { REQUIREMENTS, summary } from './support/requirements.js';
import { install, run } from './support/set-up.js';

/** @typedef {[title: string, ...command: string[]]} Step */

const isQuick = process.argv.includes('--quick');
/** Unit tests that mostly wait on threads, servers and the real clock. */
const SLOW_FOLDERS = ['signaling/masters', 'signaling/cluster', 'bench'];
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
  ['Unit tests', 'vitest', 'run', ...(isQuick ? SLOW_FOLDERS.map((folder) => `--exclude=${folder}/**`) : [])],
];

/** @type {Step[]} */
const SLOW = [
  ['Unused code', 'knip'],
  ['End-to-end tests', 'node', 'scripts/e2e.js'],
];

install();
for (const [title, command, ...args] of isQuick ? QUICK : [...QUICK, ...SLOW]) {
  console.log(`== ${title}`);
  run(command, args);
}
if (isQuick)
  console.log(
    `Left to npm test: unused code, the browser tests, and the tests in ${SLOW_FOLDERS.join(', ')}.`,
  );
console.log(
  isQuick
    ? summary(['redis'], 'The quick checks passed.')
    : summary(/** @type {(keyof typeof REQUIREMENTS)[]} */ (Object.keys(REQUIREMENTS))),
);
