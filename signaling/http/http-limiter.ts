import type { IncomingMessage, RequestListener, Server } from 'node:http';
import type { Socket } from 'node:net';
import { addressKey, type Trust } from '../addresses/client-address.ts';
import {
  httpConnectionsPerAddress,
  MAX_WAITING_REQUESTS,
  STALLED_DOWNLOAD_MS,
  type Limits,
} from '../config/limits.ts';
import type { Metrics } from './metrics.ts';

const REFUSAL = 'Too many connections come from your address.\n';
const TOO_MANY = [
  'HTTP/1.1 429 Too Many Requests',
  'Connection: close',
  'Content-Type: text/plain',
  `Content-Length: ${REFUSAL.length}`,
  '',
  REFUSAL,
].join('\r\n');

export interface HttpLimiterOptions {
  limits: Limits;
  trust: Trust;
  /** By default, `STALLED_DOWNLOAD_MS`. */
  stalledDownloadMs?: number;
}

/** Serves plain HTTP so that no caller can hoard sockets or open files. WebSockets are the Gate's to count. */
export function serveHttp(
  http: Server,
  answer: RequestListener,
  { limits, trust, stalledDownloadMs = STALLED_DOWNLOAD_MS }: HttpLimiterOptions,
  metrics: Metrics,
): void {
  const held = new Map<string, Set<Socket>>();
  const addresses = new WeakMap<Socket, string>();
  const waiting = new WeakMap<Socket, number>();

  function hold(socket: Socket): void {
    // A proxy's connections are everybody's.
    if (!socket.remoteAddress || trust(socket.remoteAddress, 0)) return;
    const address = addressKey(socket.remoteAddress);
    const sockets = held.get(address) ?? new Set();
    if (sockets.size >= httpConnectionsPerAddress(limits)) {
      metrics.countRefusal('tooManyDownloads', address);
      socket.write(TOO_MANY);
      return socket.destroySoon();
    }
    held.set(address, sockets.add(socket));
    addresses.set(socket, address);
    socket.once('close', () => release(socket));
  }

  function release(socket: Socket): void {
    const address = addresses.get(socket) ?? '';
    const sockets = held.get(address);
    if (sockets?.delete(socket) && sockets.size === 0) held.delete(address);
  }

  const count = (socket: Socket, change: number): unknown =>
    waiting.set(socket, (waiting.get(socket) ?? 0) + change);

  http.setTimeout(stalledDownloadMs);
  http.on('connection', hold);
  http.on('upgrade', ({ socket }: IncomingMessage) => release(socket));
  http.on('request', (request, response) => {
    const { socket } = request;
    // Node goes on parsing what it has already read.
    if (!socket.writable) return;
    if (waiting.get(socket) === MAX_WAITING_REQUESTS) {
      metrics.countRefusal('tooManyDownloads', addresses.get(socket));
      return void socket.destroy();
    }
    count(socket, 1);
    response.once('close', () => count(socket, -1));
    answer(request, response);
  });
}
