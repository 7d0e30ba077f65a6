import type { Pong, ServerEvents } from '../../shared/protocol/room-events.ts';

export type ClientEvents = Omit<ServerEvents, 'datagram' | 'ping'>;

/** How a room sends to one client, whose socket may be on this node or on another. */
export interface ClientChannel {
  emit<Name extends keyof ClientEvents>(name: Name, ...args: Parameters<ClientEvents[Name]>): void;
  /** The first byte is the sender's seat. */
  relay(frame: Uint8Array): void;
  /** Resolves to null if the client does not answer within `ms`. */
  ping(ms: number): Promise<Pong | null>;
  /** Whether the client's machine answers within `ms`, even if its page does not. Absent or null if that cannot be asked. */
  reach?(ms: number): Promise<boolean> | null;
  disconnect(): void;
}
