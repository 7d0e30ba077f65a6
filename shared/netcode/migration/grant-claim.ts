// The server's part of host migration. Only the server raises the epoch, so of several claims on one epoch, one wins.

/** How long a master has to answer the server's ping before a claim against it is granted. */
export const PING_TIMEOUT_MS = 2000;
/** After a server restart, how long the master has to reconnect before a claim can be granted. */
const RESTORE_GRACE_MS = 5000;

/** A player's claim to become the master, and what the server knows of the room. */
export interface Claim {
  /** The epoch whose master the claimant has lost. */
  claimedEpoch: number;
  /** The room's current epoch. */
  epoch: number;
  /** A match is running, and its master is a player rather than the server. */
  canMigrate: boolean;
  /** `disconnected` has lost its socket, but may still be running the match. `gone` has left, closed or reloaded. */
  master: 'connected' | 'disconnected' | 'gone';
  /** The time since the room was restored after a server restart; Infinity if it never was. */
  sinceRestoreMs: number;
  /** The outcome of pinging the master for this claim, once there is one. */
  ping?: { isAnswered: boolean; hasReconnected: boolean };
}

/** `ping` means: ping the master, then decide again with the outcome. */
export type ClaimDecision = 'grant' | 'ping' | 'refuse';

/** A master that still answers the server is never replaced. */
export function decideClaim({
  claimedEpoch,
  epoch,
  canMigrate,
  master,
  sinceRestoreMs,
  ping,
}: Claim): ClaimDecision {
  if (!canMigrate || claimedEpoch !== epoch) return 'refuse';
  if (ping) return ping.isAnswered || ping.hasReconnected ? 'refuse' : 'grant';
  if (master === 'connected') return 'ping';
  return master === 'gone' || sinceRestoreMs > RESTORE_GRACE_MS ? 'grant' : 'refuse';
}
