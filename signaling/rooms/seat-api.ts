import type { Admission, JoinError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';

/** The requests that are a room's business, once a player is in it. */
export type RoomRequests = Omit<Requests, 'host' | 'join' | 'ping' | 'route'>;

/** How one player reaches their room, which may be on this node or on another. Requests are parsed already. */
export interface SeatApi {
  /** `done` is told whether it was in order, after all that it caused has been sent. */
  request<Name extends keyof RoomRequests>(
    name: Name,
    request: RoomRequests[Name],
    done: (isValid: boolean) => void,
  ): void;
  /** The first byte is the seat to send to. False if it was out of place. */
  relay(frame: Uint8Array): boolean;
  /** The line is gone. */
  close(): void;
}

/** `holder` names the seat to the TURN server. */
export type SeatAssignment = Pick<Admission, 'seat' | 'token' | 'room'> & { holder: string };

export type JoinResult = { seatApi: SeatApi; assignment: SeatAssignment } | JoinError;
