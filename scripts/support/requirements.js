// What some suites need of a machine. Outside CI a suite whose need is unmet is skipped, and `npm test` says so.
import { spawnSync } from 'node:child_process';
import { findFirefox, findProgram, findRedis } from './programs.js';

/** @returns {boolean} */
export const canMakeNamespaces = () =>
  process.getuid?.() === 0 && !!findProgram('ip') && spawnSync('unshare', ['--net', 'true']).status === 0;

/** @type {(...names: string[]) => boolean} */
const hasAll = (...names) => names.every((name) => findProgram(name));

export const REQUIREMENTS = {
  redis: {
    suite: 'Several nodes',
    needs: 'Redis 7 or later (apt install redis-server)',
    isMet: () => !!findRedis(),
  },
  firefox: { suite: 'Firefox', needs: 'Firefox (apt install firefox-esr)', isMet: () => !!findFirefox() },
  webkit: {
    suite: 'WebKit',
    needs: 'WebKitGTK and a virtual display (apt install webkit2gtk-driver xvfb xauth)',
    isMet: () => hasAll('WebKitWebDriver', 'xvfb-run', 'xauth'),
  },
  nginx: {
    suite: 'The nginx sample',
    needs: 'nginx and OpenSSL (apt install nginx openssl)',
    isMet: () => hasAll('nginx', 'openssl'),
  },
  turn: {
    suite: 'TURN',
    needs: 'Linux, root and network namespaces (apt install iproute2)',
    isMet: canMakeNamespaces,
  },
  lab: {
    suite: 'The NAT lab',
    needs: 'Linux, root, network namespaces and more (apt install iproute2 nftables coturn openssl squid)',
    isMet: () => canMakeNamespaces() && hasAll('nft', 'turnserver', 'openssl', 'squid'),
  },
};

/**
 * In CI nothing is skipped, so a missing program fails its tests.
 * @param {keyof typeof REQUIREMENTS} name
 * @returns {boolean}
 */
export const isSkipped = (name) => !process.env.CI && !REQUIREMENTS[name].isMet();

/**
 * The last lines of a run in which nothing failed.
 * @param {(keyof typeof REQUIREMENTS)[]} names The requirements of the suites that it ran.
 * @param {string} [passed] What to say if none was skipped.
 * @returns {string}
 */
export function summary(names, passed = 'All passed.') {
  const skipped = names.filter(isSkipped).map((name) => REQUIREMENTS[name]);
  if (skipped.length === 0) return passed;
  return [
    'Nothing failed, but these suites were skipped:',
    ...skipped.map(({ suite, needs }) => `  ${suite}: needs ${needs}`),
  ].join('\n');
}
