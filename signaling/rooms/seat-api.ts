import type { Admission, JoinError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';

/** The requests that a room handles, once the client has joined it. */
export type RoomRequests = Omit<Requests, 'host' | 'join' | 'ping' | 'route'>;

/** Why a request or a datagram was dropped; null if it was not. */
export type Dropped = 'malformed' | 'rateLimited' | null;

/**
 * How one client acts on its room, which may be on this node or on another. Requests are already validated against
 * their schemas.
 */
export interface SeatApi {
  /** `done` is called after every event that the request caused has been sent. */
  request<Name extends keyof RoomRequests>(
    name: Name,
    request: RoomRequests[Name],
    done: (dropped: Dropped) => void,
  ): void;
  /** The first byte is the recipient's seat. */
  relay(frame: Uint8Array): Dropped;
  /** Call when the client's socket has closed. */
  close(): void;
}

/** `holder` identifies the seat to the TURN server. */
export type SeatAssignment = Pick<Admission, 'seat' | 'token' | 'room'> & { holder: string };

export type JoinResult = { seatApi: SeatApi; assignment: SeatAssignment } | JoinError;
