import { once } from 'node:events';
import { createServer, type RequestListener, type Server as HttpServer } from 'node:http';
import { isIPv4, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Server } from 'socket.io';
import type { Clock } from '../shared/netcode/transport/link.ts';
import { isStarted } from '../shared/protocol/room-state.ts';
import { socketParser } from '../shared/protocol/socket-parser.ts';
import { isWildcard, lanAddresses } from './addresses/server-addresses.ts';
import { Cluster } from './cluster/cluster.ts';
import { HANDSHAKE_MS, MAX_MESSAGE_BYTES, roomsPerAddress } from './config/limits.ts';
import { UsageError, type Options } from './config/options.ts';
import { serveHttp, type HttpLimiterOptions } from './http/http-limiter.ts';
import { Metrics } from './http/metrics.ts';
import { routes } from './http/routes.ts';
import { startIce } from './ice/ice-service.ts';
import { LocalMasters } from './masters/local-masters.ts';
import { RoomRegistry } from './rooms/room-registry.ts';
import { RoomTable } from './rooms/room-table.ts';
import { ConnectionLimiter } from './sockets/connection-limiter.ts';
import type { Clients } from './sockets/socket-channel.ts';
import { SocketHandler } from './sockets/socket-handler.ts';
import type { CheckpointStore } from './store/checkpoint-store.ts';
import { MemoryStore } from './store/memory-store.ts';
import { RedisStore } from './store/redis-store.ts';
import { connectRedis } from './store/redis.ts';

export interface ServerOptions extends Options, HttpLimiterOptions {
  secret: string;
  /** Pages built from other wire or rules are told to reload. */
  wireVersion: string;
  /** Makes the handler for everything but the socket and what `routes.ts` answers. */
  pages(http: HttpServer): RequestListener | Promise<RequestListener>;
  /** What each dedicated master's thread runs: masters/master.thread.ts, bundled. */
  masterScript: URL;
  /** Where dedicated masters keep their checkpoints. By default, in the store. */
  checkpoints?: CheckpointStore;
  /** By default, `Date.now`. */
  now?: Clock;
  log: Logger;
}

export interface RunningServer {
  port: number;
  /** The one for this machine first, then those for the local network. */
  addresses: string[];
  turnPort: number | null;
  /** Takes nobody new, tells the players, waits up to some seconds for their matches, and closes. */
  drain(seconds: number): Promise<void>;
  close(): Promise<void>;
}

const SWEEP_EVERY_MS = 1000;
/** Long enough for a last word to leave. */
const FLUSH_MS = 100;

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

/** One node: the game's files, its rooms, the relay, dedicated masters, and STUN and TURN. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { caps, limits, wireVersion, redisUrl, log, masterScript: script, now = Date.now } = options;
  const redis = redisUrl
    ? { publisher: await connectRedis(redisUrl, log), subscriber: await connectRedis(redisUrl, log) }
    : null;
  const store = redis ? await RedisStore.open(redis.publisher) : new MemoryStore();
  const rooms = new RoomTable(options.secret, now);
  const { checkpoints = store.checkpoints } = options;
  const warn = (line: string): void => log.warn(line);
  const registry = new RoomRegistry({
    rooms,
    store,
    log,
    roomsPerAddress: roomsPerAddress(limits),
    makeMasters: (callbacks) =>
      new LocalMasters(callbacks, {
        caps,
        mastersPerAddress: limits.mastersPerAddress,
        wireVersion,
        warn,
        script,
        checkpoints,
        now,
      }),
  });
  const { notifier } = registry;
  const cluster = redis && new Cluster(store.node, wireVersion, redis, registry, now);
  const metrics = new Metrics(log);
  const handlers = new Set<SocketHandler>();

  const http = createServer({ headersTimeout: HANDSHAKE_MS, requestTimeout: HANDSHAKE_MS });
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const pages = await options.pages(http);
  const isDraining = (): boolean => !limiter.isAccepting;
  // Other WebSockets on this port, such as Vite's, are not ours to end.
  if (http.listenerCount('upgrade') === 0)
    http.on('upgrade', ({ url }, socket) => url?.startsWith('/socket.io/') || socket.destroy());
  const answer = routes({
    pages,
    store,
    metrics,
    rooms,
    masters: notifier.masters,
    handlers,
    cluster,
    isDraining,
  });
  serveHttp(http, answer, options, metrics);
  const clients: Clients = new Server(http, {
    parser: socketParser,
    transports: ['websocket'],
    serveClient: false,
    maxHttpBufferSize: 2 * MAX_MESSAGE_BYTES,
    connectTimeout: HANDSHAKE_MS,
    pingInterval: 5000,
    pingTimeout: 10_000,
    // It would only half close them, which leaves the rest to the caller.
    destroyUpgrade: false,
  });
  const limiter = new ConnectionLimiter(clients, { ...options, store, metrics, now }, (client, address) => {
    const handler = new SocketHandler(services, client, address);
    handlers.add(handler);
    client.on('disconnect', () => handlers.delete(handler));
    return handler;
  });
  const bound = await listen(http, options);
  const { turn, networkInfo } = await startIce(options, bound, () => metrics.totals.malformed++);
  const services = { registry, cluster, store, metrics, networkInfo };
  limiter.isAccepting = true;
  const sweeper = setInterval(() => notifier.sweep(), SWEEP_EVERY_MS);

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    clearInterval(sweeper);
    turn?.close();
    // First, so that the players who are hung up on find their rooms free for another node to take.
    await store.shutDown();
    cluster?.close();
    const closed = clients.close();
    // One who has stopped reading would never answer the goodbye.
    const lastCall = setTimeout(() => sockets.forEach((socket) => socket.destroy()), FLUSH_MS);
    await closed;
    clearTimeout(lastCall);
    await notifier.masters.close();
    if (redis) await sleep(FLUSH_MS);
    for (const connection of Object.values(redis ?? {})) connection.destroy();
  }

  const own = isWildcard(bound.address)
    ? 'localhost'
    : isIPv4(bound.address)
      ? bound.address
      : `[${bound.address}]`;
  return {
    port: bound.port,
    addresses: [...new Set([own, ...lanAddresses(bound.address)])].map(
      (host) => `http://${host}:${bound.port}/`,
    ),
    turnPort: turn?.port ?? null,
    close: () => (closing ??= close()),
    async drain(seconds) {
      limiter.isAccepting = false;
      log.info({ connections: handlers.size }, 'Draining.');
      for (const { channel } of handlers) channel.emit('connectionError', 'restarting');
      // Where another node can carry the matches on, waiting would only delay it.
      const mustWait = (): boolean =>
        !cluster?.peers.count &&
        rooms.all.some((room) => isStarted(room) && room.members.some(({ channel }) => channel));
      const giveUpAt = Date.now() + seconds * 1000;
      do await sleep(FLUSH_MS);
      while (mustWait() && Date.now() < giveUpAt);
      await (closing ??= close());
    },
  };
}
