// The server's part of host migration. Only the server raises the epoch, so of several claims on one epoch, one wins.

/** How long the players have to answer the server's ping before a claim is decided without them. */
export const PING_TIMEOUT_MS = 2000;
/** How long the master's machine has to answer a WebSocket ping, which a browser does however busy its page is. */
export const REACH_TIMEOUT_MS = 1000;

/**
 * How long a master must have been silent before an unanswered ping counts against it. A machine that cannot be reached
 * has vanished, and one that can is only slow. Null is for a socket that cannot tell.
 */
export const patienceMs = (isReachable: boolean | null): number =>
  isReachable === null ? 4000 : isReachable ? 8000 : 0;

/** After an outage of the server, how long the master has to reconnect before a claim can be granted. */
const OUTAGE_GRACE_MS = 10_000;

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
  /** Other players are connected, and may still be hearing the master over WebRTC. */
  hasWitnesses: boolean;
  /** The master has reported that it played on without the claimant. */
  isBehind: boolean;
  /** The claimant has chosen to go on from its own copy, knowing that the master may have a newer one. */
  insists: boolean;
  /** The time since the server restarted or was cut off from its other nodes; Infinity if it never was. */
  sinceOutageMs: number;
  /** After the ping: whether the master answered or reconnected, or a witness still hears it. */
  isMasterAlive?: boolean;
}

/**
 * `ping` means: ping the master and the witnesses, then decide again with the outcome. `defer` is a refusal that the
 * claimant may overrule.
 */
export type ClaimDecision = 'grant' | 'ping' | 'defer' | 'refuse';

/** A master that anyone still hears is never replaced, and one that may be running is not replaced by an older copy. */
export function decideClaim(claim: Claim): ClaimDecision {
  const { master, isMasterAlive } = claim;
  if (!claim.canMigrate || claim.claimedEpoch !== claim.epoch) return 'refuse';
  if (master === 'gone') return 'grant';
  if (isMasterAlive) return 'refuse';
  if (isMasterAlive === undefined && (master === 'connected' || claim.hasWitnesses)) return 'ping';
  const mayBeAhead = claim.isBehind || claim.sinceOutageMs <= OUTAGE_GRACE_MS;
  return mayBeAhead && !claim.insists ? 'defer' : 'grant';
}
