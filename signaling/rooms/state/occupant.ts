import type { Member } from '../../../shared/protocol/room-state.ts';
import type { ClientChannel } from '../client-channel.ts';

/** A player or a spectator. */
export interface Occupant extends Member {
  /** The random id in the seat's token. It is not secret: only the token's signature proves ownership. */
  holder: string;
  /** Null while disconnected. */
  channel: ClientChannel | null;
  absentSince: number;
  /** With `ready`, in a match: the seats of those whom it wants in the rematch. */
  rematchWith?: number[];
  /** The ids of its last lines of chat, which may be sent twice. */
  lastSaid?: number[];
  /** The last lines of chat that were said while it was disconnected. */
  missed?: { name: string; text: string }[];
}

/** How long a lobby keeps the seat of a guest who is absent. */
export const LOBBY_GRACE_MS = 8000;

export const absentMs = ({ channel, absentSince }: Occupant, now: number): number =>
  channel ? 0 : now - absentSince;
