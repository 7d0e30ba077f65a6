import type { Member } from '../../../shared/protocol/room-state.ts';
import type { ClientChannel } from '../client-channel.ts';

/** A player or a spectator. */
export interface Occupant extends Member {
  /** The random id in the seat's token. It is not secret: only the token's signature proves ownership. */
  holder: string;
  /** Null while disconnected. */
  channel: ClientChannel | null;
  absentSince: number;
}

/** How long a lobby keeps the seat of a page that closed, or of a guest whose socket dropped. */
export const LOBBY_GRACE_MS = 8000;

export const absentMs = ({ channel, absentSince }: Occupant, now: number): number =>
  channel ? 0 : now - absentSince;
