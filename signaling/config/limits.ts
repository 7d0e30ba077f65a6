// What one client may ask of the server. docs/hosting.md states each, beside what real play takes.

/** A larger message is refused by name. At twice this, the socket closes before it is even read. */
export const MAX_MESSAGE_BYTES = 32 * 1024;

/** For each socket: so much a second, and in a burst. A browser master gets this for each of its guests too. */
export const MESSAGE_RATE = [300, 1200] as const;
export const BYTE_RATE = [150_000, 600_000] as const;

/** With this much unsent to a slow reader, what can be spared is dropped; and with that much, it is hung up on. */
export const BACKLOG_BYTES = { drop: 32 * 1024, close: 512 * 1024 };
export const MAX_BACKLOG_EVENTS = 256;

/** A connection that has not said what it wants by now is closed. */
export const HANDSHAKE_MS = 10_000;
/** So is a download that has not moved for this long. */
export const STALLED_DOWNLOAD_MS = 30_000;
/** And one with more requests unanswered than this, each of which holds a file open. Browsers send one at a time. */
export const MAX_WAITING_REQUESTS = 4;

/** For each address: so many in so many seconds. A guess is a join with a wrong code or password. */
export const RATES = {
  connections: { points: 1000, duration: 60 },
  rooms: { points: 1000, duration: 60 },
  guesses: { points: 60, duration: 60 },
};

/** A room from which no request has come for this long is closed. A match on WebRTC has no need to make any. */
export const IDLE_MS = { lobby: 3600_000, match: 12 * 3600_000 };

/** The operator's own, by flags. */
export interface Limits {
  connections: number;
  connectionsPerAddress: number;
  /** Of this node's dedicated masters. */
  mastersPerAddress: number;
}

/** A room takes two. */
export const roomsPerAddress = ({ connectionsPerAddress }: Limits): number =>
  Math.ceil(connectionsPerAddress / 2);

/** Plain HTTP connections. A browser opens up to six, and a WebSocket begins as one more. */
export const httpConnectionsPerAddress = ({ connectionsPerAddress }: Limits): number =>
  8 * connectionsPerAddress;
