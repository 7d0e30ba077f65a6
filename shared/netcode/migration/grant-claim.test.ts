import { expect, test } from 'vitest';
import { decideClaim } from './grant-claim.ts';

const claim = { claimedEpoch: 3, epoch: 3, canMigrate: true, master: 'gone', sinceRestoreMs: Infinity };
const timedOut = { isAnswered: false, hasReconnected: false };

test.each([
  ['the master has gone', 'grant', {}],
  ['the master has lost its socket', 'grant', { master: 'disconnected' }],
  ['the master is connected', 'ping', { master: 'connected' }],
  [
    'the master answered the ping',
    'refuse',
    { master: 'connected', ping: { ...timedOut, isAnswered: true } },
  ],
  ['the ping timed out', 'grant', { master: 'connected', ping: timedOut }],
  [
    'the master reconnected during the ping',
    'refuse',
    { master: 'connected', ping: { ...timedOut, hasReconnected: true } },
  ],
  ['another claim was granted first', 'refuse', { epoch: 4 }],
  ['another claim was granted during the ping', 'refuse', { epoch: 4, ping: timedOut }],
  ['no player is running a match', 'refuse', { canMigrate: false }],
  [
    'the master has yet to reconnect to a restarted server',
    'refuse',
    { master: 'disconnected', sinceRestoreMs: 5000 },
  ],
  [
    'the master is late reconnecting to a restarted server',
    'grant',
    { master: 'disconnected', sinceRestoreMs: 5001 },
  ],
  ['the master has gone just after a restart', 'grant', { sinceRestoreMs: 0 }],
])('when %s, the decision is %s', (_, decision, changes) => {
  expect(decideClaim({ ...claim, ...changes })).toBe(decision);
});
