import { execFile, spawn } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { install, spawning } from './set-up.js';

/** @typedef {[title: string, ...command: string[]]} Step */

/** @type {Step[]} */
const CHECKS = [
  ['Format', 'prettier', '--check', '.'],
  ['Types: shared', 'tsc', '-p', 'shared'],
  ['Types: game', 'tsc', '-p', 'game'],
  ['Types: signaling', 'tsc', '-p', 'signaling'],
  ['Types: scripts and benchmarks', 'tsc', '-p', '.'],
  ['Lint', 'oxlint'],
  ['Import rules', 'depcruise', 'shared', 'game', 'signaling'],
  ['Unused code', 'knip'],
];

/** @type {Step[]} */
const SUITES = [
  ['Unit tests', 'vitest', 'run'],
  ['End-to-end tests', 'node', 'scripts/e2e.js'],
];

/** @type {string[]} */
const failed = [];

/**
 * Runs in the time that the suites spend waiting, and speaks only when it is done.
 * @param {Step} step
 * @returns {Promise<void>}
 */
const check = ([title, command, ...args]) =>
  new Promise((done) => {
    const { pid } = execFile(command, args, spawning(), (error, stdout, stderr) => {
      console.log(error ? `== ${title}: failed\n${stdout + stderr || error.message}` : `== ${title}: passed`);
      if (error) failed.push(title);
      done();
    });
    if (pid) setPriority(pid, constants.priority.PRIORITY_LOW);
  });

/**
 * @param {Step} step
 * @returns {Promise<void>}
 */
const suite = ([title, command, ...args]) =>
  new Promise((done) => {
    console.log(`== ${title}`);
    spawn(command, args, { ...spawning(), stdio: 'inherit' })
      .on('error', ({ message }) => console.error(message))
      .on('close', (status) => {
        if (status !== 0) failed.push(title);
        done();
      });
  });

/**
 * @param {Step[]} steps
 * @param {(step: Step) => Promise<void>} take
 * @returns {Promise<void>}
 */
async function inTurn(steps, take) {
  for (const step of steps) if (failed.length === 0) await take(step);
}

install();
await Promise.all([inTurn(CHECKS, check), inTurn(SUITES, suite)]);
console.log(failed.length > 0 ? `Failed: ${failed.join(', ')}` : 'All passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
