import { createServer, type RequestListener, type Server as HttpServer } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Clock } from '../shared/netcode/clock.ts';
import { isStarted } from '../shared/protocol/room-state.ts';
import { Cluster } from './cluster/cluster.ts';
import { HANDSHAKE_MS, roomsPerAddress } from './config/limits.ts';
import type { Options } from './config/options.ts';
import { serveHttp, type HttpLimiterOptions } from './http/http-limiter.ts';
import { listen, urlsOf } from './http/listen.ts';
import { Metrics } from './http/metrics.ts';
import { routes } from './http/routes.ts';
import { startIce } from './ice/ice-service.ts';
import { LocalMasters } from './masters/local-masters.ts';
import { listenForWebRtc, type WebRtcListener } from './masters/webrtc-listener.ts';
import { Credentials } from './rooms/credentials.ts';
import { RoomRegistry } from './rooms/room-registry.ts';
import { RoomTable } from './rooms/room-table.ts';
import { sweepRooms } from './rooms/sweep.ts';
import { ConnectionLimiter } from './sockets/connection-limiter.ts';
import { SocketHandler } from './sockets/socket-handler.ts';
import { createSocketServer, refuseOtherUpgrades } from './sockets/socket-server.ts';
import type { CheckpointStore } from './store/checkpoint-store.ts';
import { MemoryStore } from './store/memory-store.ts';
import { RedisPair } from './store/redis-pair.ts';
import { RedisStore } from './store/redis-store.ts';

export interface ServerOptions extends Options, HttpLimiterOptions {
  secret: string;
  /** A page built with a different protocol or rules is told to reload. */
  wireVersion: string;
  /** Creates the handler of every request that socket.io and http/routes.ts do not answer. */
  pages(http: HttpServer, options: Options): RequestListener | Promise<RequestListener>;
  /** What each dedicated master's thread runs: masters/master.thread.ts, bundled. */
  masterScript: URL;
  /** Where dedicated masters keep their checkpoints. By default, in the store. */
  checkpoints?: CheckpointStore;
  /** By default, `Date.now`. */
  now?: Clock;
  log: Logger;
  /** From `collectProcessMetrics`. */
  processMetrics: Registry;
}

export interface RunningServer {
  port: number;
  /** The URL for this machine first, then those for the local network. */
  addresses: string[];
  turnPort: number | null;
  webRtcPort: number | null;
  /** Refuses new connections, warns the players, waits up to `seconds` for their matches to end, and closes. */
  drain(seconds: number): Promise<void>;
  close(): Promise<void>;
}

const SWEEP_EVERY_MS = 1000;
/** Long enough for the last messages to be sent. */
const FLUSH_MS = 100;

/** Null if it is turned off, or cannot be had. */
async function startWebRtc(
  { webRtcPort, publicIps, log }: ServerOptions,
  bound: string,
): Promise<WebRtcListener | null> {
  if (webRtcPort === null) return null;
  try {
    return await listenForWebRtc(bound, webRtcPort, publicIps);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const problem =
      syscall === 'bind'
        ? `UDP port ${webRtcPort} cannot be used (${code}; see --webrtc-port)`
        : 'The optional package node-datachannel cannot be loaded';
    log.warn(`${problem}, so dedicated masters have no WebRTC. Their players use the socket.`);
    return null;
  }
}

/** Starts one node: the game's files, rooms, the relay, dedicated masters, and STUN and TURN. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { caps, limits, wireVersion, redisUrl, log, masterScript: script, now = Date.now } = options;
  const redis = redisUrl ? await RedisPair.connect(redisUrl, log) : null;
  const store = redis ? await RedisStore.open(redis) : new MemoryStore();
  const rooms = new RoomTable(new Credentials(options.secret, now), now);
  const { checkpoints = store.checkpoints } = options;
  const warn = (line: string): void => log.warn(line);
  let webRtc: WebRtcListener | null = null;
  const registry = new RoomRegistry({
    rooms,
    store,
    log,
    roomsPerAddress: roomsPerAddress(limits),
    makeMasters: (callbacks) =>
      new LocalMasters(callbacks, {
        caps,
        mastersPerAddress: limits.mastersPerAddress,
        warn,
        script,
        checkpoints,
        now,
        webRtc: () => webRtc,
      }),
  });
  const { notifier } = registry;
  const cluster = redis && new Cluster(store.node, wireVersion, redis, registry, now);
  const metrics = new Metrics(log, options.processMetrics);
  const handlers = new Set<SocketHandler>();

  const http = createServer({ headersTimeout: HANDSHAKE_MS, requestTimeout: HANDSHAKE_MS });
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const pages = await options.pages(http, options);
  refuseOtherUpgrades(http);
  const listener = routes({
    pages,
    store,
    metrics,
    rooms,
    masters: notifier.masters,
    isDraining: (): boolean => !limiter.isAccepting,
    socketStats: () => ({
      connections: handlers.size,
      routes: [...handlers].filter(({ channel }) => channel.seatInfo).map(({ route }) => route),
      peers: cluster?.peers.count ?? 0,
    }),
  });
  serveHttp(http, listener, options, metrics);
  const clients = createSocketServer(http);
  const limiter = new ConnectionLimiter(clients, { ...options, store, metrics, now }, (client, address) => {
    const handler = new SocketHandler(services, client, address);
    handlers.add(handler);
    client.on('disconnect', () => handlers.delete(handler));
    return handler;
  });
  const bound = await listen(http, options);
  const ice = await startIce(options, bound, (reason) => metrics.countDrop(reason));
  webRtc = await startWebRtc(options, bound.address);
  const services = { registry, cluster, store, metrics, now, networkInfo: ice.networkInfo };
  limiter.isAccepting = true;
  const sweeper = setInterval(() => {
    if (!store.isReachable) rooms.outageAt = now();
    notifier.masters.setOutage(!store.isReachable);
    sweepRooms(rooms, notifier);
    for (const handler of handlers) handler.sweep();
  }, SWEEP_EVERY_MS);

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    clearInterval(sweeper);
    ice.close();
    await notifier.masters.close();
    // Before the sockets close, so that another node can take over a room as soon as its players reconnect.
    await store.shutDown();
    cluster?.close();
    const closed = clients.close();
    // A client that has stopped reading would never complete the closing handshake.
    const forceClose = setTimeout(() => sockets.forEach((socket) => socket.destroy()), FLUSH_MS);
    await closed;
    clearTimeout(forceClose);
    webRtc?.close();
    if (redis) await sleep(FLUSH_MS);
    redis?.close();
  }

  return {
    port: bound.port,
    addresses: await urlsOf(bound),
    turnPort: ice.turnPort,
    webRtcPort: webRtc?.port ?? null,
    close: () => (closing ??= close()),
    async drain(seconds) {
      limiter.isAccepting = false;
      log.info({ connections: handlers.size }, 'Draining.');
      for (const { channel } of handlers) channel.emit('connectionError', 'restarting');
      // If another node can take over the matches, waiting would only delay that.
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
