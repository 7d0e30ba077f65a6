import type { ServerEvents } from '../../shared/protocol/room-events.ts';

export type ClientEvents = Omit<ServerEvents, 'datagram' | 'ping'>;

/** How a room reaches one player, whose socket may be on this node or on another. */
export interface ClientChannel {
  emit<Name extends keyof ClientEvents>(name: Name, ...args: Parameters<ClientEvents[Name]>): void;
  /** The first byte is the sender's seat. */
  relay(frame: Uint8Array): void;
  /** Whether the player answers within some milliseconds. */
  ping(ms: number): Promise<boolean>;
  disconnect(): void;
}
