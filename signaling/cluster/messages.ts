import type { JoinError, Pong } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { ClientEvents } from '../rooms/client-channel.ts';
import type { Dropped, RoomRequests, SeatAssignment } from '../rooms/seat-api.ts';

// Messages between a client's node and its room's node. The client's node assigns each socket a `channelId`.

export type ToRoom = { channelId: number } & (
  | { type: 'join'; address: string; request: Requests['join'] }
  | { type: 'request'; name: keyof RoomRequests; request: RoomRequests[keyof RoomRequests] }
  | { type: 'relay'; frame: Uint8Array }
  | { type: 'pong'; pong: Pong }
  | { type: 'gone' }
);

/** Each `request` gets one `done`, in order. A null `assignment` means that the room is not on that node. */
export type ToPlayer = { channelId: number } & (
  | { type: 'seated'; assignment: SeatAssignment | JoinError | null }
  | { type: 'done'; dropped: Dropped }
  | { type: 'emit'; name: keyof ClientEvents; args: Parameters<ClientEvents[keyof ClientEvents]> }
  | { type: 'frame'; frame: Uint8Array }
  | { type: 'ping'; ms: number }
  | { type: 'disconnect' }
);

export type Message = { toRoom: ToRoom } | { toPlayer: ToPlayer };
