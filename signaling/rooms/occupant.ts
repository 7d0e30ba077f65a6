import type { Member } from '../../shared/protocol/room-state.ts';
import type { ClientChannel } from './client-channel.ts';

/** A player or a spectator. */
export interface Occupant extends Member {
  /** What the seat's token names. It is no secret: only the signature on a token proves anything. */
  holder: string;
  /** The socket, while there is one. */
  channel: ClientChannel | null;
  absentSince: number;
}

/** How long a lobby keeps the seat of a page that closed, or of a guest whose socket dropped. */
export const LOBBY_GRACE_MS = 8000;

export const absentMs = ({ channel, absentSince }: Occupant, now: number): number =>
  channel ? 0 : now - absentSince;
