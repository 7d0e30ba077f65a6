import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { ServerEvents } from '../../shared/protocol/room-events.ts';
import { socketParser } from '../../shared/protocol/socket-parser.ts';
import { HANDSHAKE_MS, MAX_MESSAGE_BYTES } from '../config/limits.ts';

type Untrusted = Record<string, (...args: unknown[]) => void>;
export type Client = Socket<Untrusted, ServerEvents>;
export type Clients = Server<Untrusted, ServerEvents>;

/**
 * Refuses two things that engine.io offers. A session that moved to a WebSocket would not be metered there, so a page
 * moves up by joining again on a new socket. JSONP is a script tag's request, which has no Origin to check.
 */
function refuseUnmetered(
  { url = '', headers }: IncomingMessage,
  _: unknown,
  next: (error?: Error) => void,
): void {
  const query = new URLSearchParams(url.slice(url.indexOf('?')));
  const isRefused = query.has('j') || (query.has('sid') && headers.upgrade !== undefined);
  next(isRefused ? new Error('Unsupported request.') : undefined);
}

/** Attaches socket.io. Call it after the HTTP server has its request listener, which socket.io wraps. */
export function createSocketServer(http: HttpServer): Clients {
  const clients: Clients = new Server(http, {
    parser: socketParser,
    transports: ['websocket', 'polling'],
    allowUpgrades: false,
    // Datagrams do not compress.
    httpCompression: false,
    serveClient: false,
    maxHttpBufferSize: 2 * MAX_MESSAGE_BYTES,
    connectTimeout: HANDSHAKE_MS,
    pingInterval: 5000,
    pingTimeout: 10_000,
    // engine.io only half-closes an unknown upgrade, which lets the client keep it open. See `refuseOtherUpgrades`.
    destroyUpgrade: false,
  });
  clients.engine.use(refuseUnmetered);
  return clients;
}

/** Closes upgrades to any other path, unless something else, such as Vite, already handles upgrades on this port. */
export function refuseOtherUpgrades(http: HttpServer): void {
  if (http.listenerCount('upgrade') === 0)
    http.on('upgrade', ({ url }, socket) => url?.startsWith('/socket.io/') || socket.destroy());
}
