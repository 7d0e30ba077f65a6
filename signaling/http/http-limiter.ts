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

interface HttpConnection {
  /** The address that it counts against, or undefined if it is not counted. */
  address: string | undefined;
  pendingRequests: number;
}

/** Serves plain HTTP, limiting the sockets and open files of each client. ConnectionLimiter counts WebSockets. */
export function serveHttp(
  http: Server,
  listener: RequestListener,
  { limits, trust, stalledDownloadMs = STALLED_DOWNLOAD_MS }: HttpLimiterOptions,
  metrics: Metrics,
): void {
  const connections = new Map<Socket, HttpConnection>();
  const countByAddress = new Map<string, number>();

  function track(socket: Socket): void {
    // A trusted proxy's connections carry many clients, so they are not counted.
    const { remoteAddress } = socket;
    const address = remoteAddress && !trust(remoteAddress, 0) ? addressKey(remoteAddress) : undefined;
    if (address !== undefined) {
      const count = countByAddress.get(address) ?? 0;
      if (count >= httpConnectionsPerAddress(limits)) {
        metrics.countRefusal('tooManyDownloads', address);
        socket.write(TOO_MANY);
        return socket.destroySoon();
      }
      countByAddress.set(address, count + 1);
    }
    connections.set(socket, { address, pendingRequests: 0 });
    socket.once('close', () => untrack(socket));
  }

  function untrack(socket: Socket): void {
    const address = connections.get(socket)?.address;
    connections.delete(socket);
    if (address === undefined) return;
    const count = countByAddress.get(address) ?? 0;
    if (count > 1) countByAddress.set(address, count - 1);
    else countByAddress.delete(address);
  }

  http.setTimeout(stalledDownloadMs);
  http.on('connection', track);
  http.on('upgrade', ({ socket }: IncomingMessage) => untrack(socket));
  http.on('request', (request, response) => {
    const { socket } = request;
    const connection = connections.get(socket);
    // After a socket is refused or closed, Node still parses the requests that it has already read.
    if (!connection || !socket.writable) return;
    if (connection.pendingRequests === MAX_WAITING_REQUESTS) {
      metrics.countRefusal('tooManyDownloads', connection.address);
      return void socket.destroy();
    }
    connection.pendingRequests++;
    response.once('close', () => connection.pendingRequests--);
    listener(request, response);
  });
}
