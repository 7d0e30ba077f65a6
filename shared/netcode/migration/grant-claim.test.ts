import { expect, test } from 'vitest';
import { decideClaim } from './grant-claim.ts';

const claim = {
  claimedEpoch: 3,
  epoch: 3,
  canMigrate: true,
  master: 'disconnected',
  sinceOutageMs: Infinity,
};

test.each([
  ['the master has gone', 'grant', { master: 'gone', hasWitnesses: true, isBehind: true, sinceOutageMs: 0 }],
  ['the master has lost its socket', 'grant', {}],
  ['the master is connected', 'ping', { master: 'connected' }],
  ['someone else may still hear the master', 'ping', { hasWitnesses: true }],
  ['the master is alive', 'refuse', { master: 'connected', isMasterAlive: true, insists: true }],
  ['the ping timed out', 'grant', { master: 'connected', isMasterAlive: false }],
  ['another claim was granted first', 'refuse', { epoch: 4 }],
  ['another claim was granted during the ping', 'refuse', { epoch: 4, isMasterAlive: false }],
  ['no player is running a match', 'refuse', { canMigrate: false }],
  ['the master played on without the claimant', 'defer', { isBehind: true }],
  ['such a claimant insists', 'grant', { isBehind: true, insists: true }],
  ['the master has yet to reconnect after an outage', 'defer', { sinceOutageMs: 10_000 }],
  [
    'an outage kept the ping from the master',
    'defer',
    { master: 'connected', isMasterAlive: false, sinceOutageMs: 0 },
  ],
  ['the master is late reconnecting after an outage', 'grant', { sinceOutageMs: 10_001 }],
])('when %s, the decision is %s', (_, decision, changes) => {
  expect(decideClaim({ ...claim, ...changes })).toBe(decision);
});
