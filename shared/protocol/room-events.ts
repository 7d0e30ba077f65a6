import type { Signal } from './room-requests.ts';
import type { RoomState } from './room-state.ts';

export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}

/**
 * Why the server refuses a client. Sent as a `connect_error`'s message, as a JoinError, or just before a disconnect.
 */
export const CONNECTION_ERRORS = [
  'origin',
  'busy',
  'tooManyConnections',
  'tooManyRooms',
  'tooManyGuesses',
  'tooFast',
  'tooLarge',
  'idle',
  'restarting',
] as const;
export type ConnectionError = (typeof CONNECTION_ERRORS)[number];

export type JoinError =
  | 'unknown'
  | 'closed'
  | 'full'
  | 'spectatorsFull'
  | 'seatInUse'
  | 'password'
  | 'kicked'
  | 'malformed'
  | Extract<ConnectionError, 'busy' | 'tooManyRooms' | 'tooManyGuesses'>;

/** The reply to a successful `host` or `join`. */
export interface Admission {
  seat: number;
  token: string;
  room: RoomState;
  iceServers: IceServer[];
  /** For a player on the server's own machine: the addresses that others on its networks can use, the likeliest first. */
  lanAddresses: { host: string; name: string }[];
}

export type JoinReply = Admission | { error: JoinError };

/** The reply to a client's `ping`. */
export interface ServerHealth {
  /** This node has lost Redis, so players on other nodes may be cut off. */
  isDegraded: boolean;
}

/** Why a lobby request had no effect, in cases that the sender could not have checked beforehand. */
export type LobbyError = 'crowded' | 'sideFull';

/** A page's answer to the server's `ping`. */
export interface Pong {
  hearsMaster: boolean;
}

export interface ServerEvents {
  /** With the receiver's own seat, which may change in the lobby. */
  room(state: RoomState, seat: number): void;
  /** The server has replaced `seat` with the sender's seat. */
  signal(signal: Signal): void;
  /** The first byte is the sender's seat. */
  datagram(frame: Uint8Array): void;
  /** To the owner, with each `room`. Null if the server has only its hash. */
  password(text: string | null): void;
  /** Another tab has taken this seat. */
  replaced(): void;
  kicked(): void;
  /** To a spectator: the last player has left. */
  closed(): void;
  /** The server is about to disconnect. Reconnecting at once is useful only after `restarting`. */
  connectionError(reason: ConnectionError): void;
  lobbyError(reason: LobbyError): void;
  said(line: { name: string; text: string }): void;
  /** The sender's claim was not granted, since the master may have a newer copy. It may insist. */
  claimDeferred(): void;
  ping(answer: (pong: Pong) => void): void;
}

/** The message of the `connect_error` that a page of another version gets. */
export const WRONG_VERSION = 'wrong version';
