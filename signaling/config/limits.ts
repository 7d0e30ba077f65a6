// Limits on what one client may ask of the server. docs/hosting.md lists each beside what real play uses.

/** A larger message is refused with `tooLarge`. At twice this size, the socket is closed without reading it. */
export const MAX_MESSAGE_BYTES = 32 * 1024;

/** For each socket: per second, and in a burst. A browser master gets the same again for each of its guests. */
export const MESSAGE_RATE = [300, 1200] as const;
export const BYTE_RATE = [150_000, 600_000] as const;

/**
 * Bytes waiting for a slow reader. Past `drop`, datagrams, signals and chat are dropped; at `close`, the socket is
 * closed. The gap keeps another player's messages from getting a socket closed.
 */
export const BACKLOG_BYTES = { drop: 32 * 1024, close: 512 * 1024 };
/** The same in events. Between two long-polling requests, the replies to a whole burst may wait. */
export const MAX_BACKLOG_EVENTS = { drop: 128, close: 256, closePolling: 2048 };

/** A connection that has not completed its request or handshake in this time is closed. */
export const HANDSHAKE_MS = 10_000;
/** A socket that has had no seat for this long is closed. */
export const UNSEATED_MS = 20_000;
/** A download that makes no progress for this long is closed. */
export const STALLED_DOWNLOAD_MS = 30_000;
/** A connection with more pending requests is closed, since each holds a file open. Browsers send one at a time. */
export const MAX_WAITING_REQUESTS = 4;

/** For each address: `points` in `duration` seconds. A guess is a join with a wrong code. */
export const RATES = {
  connections: { points: 1000, duration: 60 },
  rooms: { points: 1000, duration: 60 },
  guesses: { points: 60, duration: 60 },
};

/** Wrong passwords for one room from one address: per second, and in a burst. */
export const PASSWORD_GUESS_RATE = [1, 60] as const;

/** A room that gets no request for this long is closed. A match on WebRTC may make none, so it gets longer. */
export const IDLE_MS = { lobby: 3600_000, match: 12 * 3600_000 };

/** The limits that the operator sets with flags. */
export interface Limits {
  connections: number;
  connectionsPerAddress: number;
  /** Counted on this node only. */
  mastersPerAddress: number;
}

/** A room normally has at least two connections. */
export const roomsPerAddress = ({ connectionsPerAddress }: Limits): number =>
  Math.ceil(connectionsPerAddress / 2);

/** A browser opens up to six plain HTTP connections, and its WebSocket begins as one more. */
export const httpConnectionsPerAddress = ({ connectionsPerAddress }: Limits): number =>
  8 * connectionsPerAddress;

export const TURN_LIMITS = {
  /** A browser makes an allocation for each network interface, for each peer, in each attempt. */
  allocationsPerUser: 32,
  allocations: 4096,
  channelsPerAllocation: 16,
  /** Eight times the 256 kbit/s that a match may use for one guest. */
  bytesPerSecondPerUser: 256_000,
  /**
   * Replies to one address without a login: per second, and in a burst. The address may be forged, so this bounds what
   * a victim is sent. A player needs a few for each attempt at WebRTC, and one every ten seconds.
   */
  anonymousReplies: [100, 1000],
  /** How many addresses are counted at once. */
  anonymousSources: 16_384,
} as const;
