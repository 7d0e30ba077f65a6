import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { WebSocket } from 'ws';
import type { ServerEvents } from '../../shared/protocol/room-events.ts';
import { socketParser } from '../../shared/protocol/socket-parser.ts';
import { HANDSHAKE_MS, MAX_MESSAGE_BYTES } from '../config/limits.ts';

type Untrusted = Record<string, (...args: unknown[]) => void>;
export type Client = Socket<Untrusted, ServerEvents>;
export type Clients = Server<Untrusted, ServerEvents>;

/**
 * The WebSocket under an engine.io connection. This is not a public API of engine.io; the relay tests fail if it
 * moves.
 */
export const webSocketOf = (connection: Client['conn']): WebSocket =>
  (connection.transport as unknown as { socket: WebSocket }).socket;

/** Attaches socket.io, over WebSocket only. Call it after the HTTP server has its request listener, which socket.io wraps. */
export function createSocketServer(http: HttpServer): Clients {
  return new Server(http, {
    parser: socketParser,
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: 2 * MAX_MESSAGE_BYTES,
    connectTimeout: HANDSHAKE_MS,
    pingInterval: 5000,
    pingTimeout: 10_000,
    // engine.io only half-closes an unknown upgrade, which lets the client keep it open. See `refuseOtherUpgrades`.
    destroyUpgrade: false,
  });
}

/** Closes upgrades to any other path, unless something else, such as Vite, already handles upgrades on this port. */
export function refuseOtherUpgrades(http: HttpServer): void {
  if (http.listenerCount('upgrade') === 0)
    http.on('upgrade', ({ url }, socket) => url?.startsWith('/socket.io/') || socket.destroy());
}
