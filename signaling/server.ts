import { once } from 'node:events';
import { createServer, type RequestListener, type Server as HttpServer } from 'node:http';
import { isIPv4, type AddressInfo } from 'node:net';
import { Server } from 'socket.io';
import { WRONG_VERSION } from '../shared/protocol/room.ts';
import { socketParser } from '../shared/protocol/socket-parser.ts';
import { hostnameOf, isLoopback, isWildcard, lanAddresses } from './addresses.ts';
import { iceServersFor } from './ice.ts';
import { UsageError, type Options } from './options.ts';
import { Rooms } from './rooms.ts';
import { newSecret } from './secret.ts';
import { announce, serveLine, type Line, type Lines, type Switchboard } from './switchboard.ts';
import { startTurn, type Turn } from './turn.ts';

export interface ServerOptions extends Options {
  secret: string;
  /** Pages built from other wire or rules are told to reload. */
  wireVersion: string;
  /** Makes the handler for everything but `/healthz`, `/rooms` and the socket. */
  pages(http: HttpServer): RequestListener | Promise<RequestListener>;
  warn(line: string): void;
}

export interface RunningServer {
  port: number;
  /** The one for this machine first, then those for the local network. */
  addresses: string[];
  turnPort: number | null;
  close(): Promise<void>;
}

const MAX_MESSAGE_BYTES = 64 * 1024;
const SWEEP_EVERY_MS = 1000;

async function listen(http: HttpServer, { port, host }: Options): Promise<AddressInfo> {
  try {
    await once(http.listen(port, host), 'listening');
    return http.address() as AddressInfo;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new UsageError(`Port ${port} is taken. Choose another with --port.`);
    throw new UsageError(`Cannot listen on port ${port}${host ? ` of ${host}` : ''}: ${message}`);
  }
}

/** One process: the game's files, its rooms, the relay, and STUN and TURN. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const http = createServer();
  const pages = await options.pages(http);
  const rooms = new Rooms<Line>(options.secret, Date.now);
  const counts = { malformed: 0 };
  const answers: Record<string, (() => unknown) | undefined> = {
    '/healthz': () => ({ status: 'ok', rooms: rooms.count, malformed: counts.malformed }),
    '/rooms': () => rooms.list(),
  };
  http.on('request', (request, response) => {
    const answer = request.url?.startsWith('/') ? answers[request.url.split('?')[0]] : undefined;
    if (!answer) return pages(request, response);
    response.writeHead(200, {
      'Content-Type': 'application/json',
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(JSON.stringify(answer()));
  });
  const { address: bound, port } = await listen(http, options);
  const lan = lanAddresses(bound);

  const turnSecret = options.turn && 'secret' in options.turn ? options.turn.secret : newSecret();
  let turn: Turn | null = null;
  if (options.turn && 'port' in options.turn) {
    const bind = isIPv4(bound) ? bound : isLoopback(bound) ? '127.0.0.1' : '0.0.0.0';
    const relayAddress = options.publicIp ?? lan.at(0) ?? '127.0.0.1';
    const turnPort = options.turn.port;
    const onMalformed = (): void => void counts.malformed++;
    turn = await startTurn({ bind, port: turnPort, relayAddress, secret: turnSecret, onMalformed }).catch(
      ({ code }: NodeJS.ErrnoException) => {
        const trouble = code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${code ?? 'unknown error'})`;
        options.warn(
          `UDP port ${turnPort} ${trouble}, so there is no STUN or TURN. Serving on without it; see --turn-port.`,
        );
        return null;
      },
    );
  }

  const directions: Switchboard['directions'] = (line, holder) => {
    const reached = hostnameOf(line.handshake.headers.host) ?? 'localhost';
    const isLocal = isLoopback(reached) && isLoopback(line.handshake.address);
    const turnHost = options.publicIp ?? (/^(localhost|\[::1\])$/.test(reached) ? '127.0.0.1' : reached);
    const embedded = turn ? [`turn:${turnHost}:${turn.port}?transport=udp`] : [];
    const urls = options.turn && 'urls' in options.turn ? options.turn.urls : embedded;
    return {
      iceServers: urls.length > 0 ? iceServersFor(urls, turnSecret, holder, Date.now()) : [],
      lanAddress: isLocal && lan.length > 0 ? `${lan[0]}:${port}` : null,
    };
  };

  const lines: Lines = new Server(http, {
    parser: socketParser,
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    pingInterval: 5000,
    pingTimeout: 10_000,
    // Other WebSockets on this port, such as Vite's, are not ours to end.
    destroyUpgrade: http.listenerCount('upgrade') === 0,
  });
  lines.use((line, next) =>
    next(line.handshake.auth.version === options.wireVersion ? undefined : new Error(WRONG_VERSION)),
  );
  lines.on('connection', (line) => serveLine({ rooms, counts, directions }, line));
  const sweeper = setInterval(() => rooms.sweep().forEach((room) => announce(rooms, room)), SWEEP_EVERY_MS);

  const own = isWildcard(bound) ? 'localhost' : isIPv4(bound) ? bound : `[${bound}]`;
  return {
    port,
    addresses: [...new Set([own, ...lan])].map((host) => `http://${host}:${port}/`),
    turnPort: turn?.port ?? null,
    async close() {
      clearInterval(sweeper);
      turn?.close();
      const closed = lines.close();
      http.closeAllConnections();
      await closed;
    },
  };
}
