import type { RawData } from 'ws';
import type { Clock } from '../../shared/netcode/transport/link.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import { WRONG_VERSION, type ConnectionError } from '../../shared/protocol/room-events.ts';
import { clientAddress, isOwnOrigin, type Trust } from '../addresses/client-address.ts';
import { BYTE_RATE, MAX_MESSAGE_BYTES, MESSAGE_RATE, type Limits } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { Store } from '../store/store.ts';
import { terminateIfStalled, webSocketOf, type Client, type Clients } from './socket-channel.ts';

/** One who is refused has this long to read why. */
const CLOSE_DELAY_MS = 1000;

export interface ConnectionLimiterOptions {
  limits: Limits;
  trust: Trust;
  origins: readonly string[];
  wireVersion: string;
  store: Store;
  metrics: Metrics;
  now: Clock;
}

/** What serves a caller who has been let in. */
export interface FrameHandler {
  /** How many players' worth of traffic it may send. */
  readonly rateMultiplier: number;
  onDatagram(frame: Uint8Array): void;
  refuse(reason: ConnectionError): void;
}

interface TrackedConnection {
  address: string;
  refusal: Promise<ConnectionError | null>;
  handler: FrameHandler | null;
}

/** Decides who may connect, and meters every frame from the first, before anything parses it. */
export class ConnectionLimiter {
  /** Not while the server starts, or drains. */
  isAccepting = false;
  private readonly connections = new WeakMap<Client['conn'], TrackedConnection>();
  /** Those who were refused, and are only reading why, take nobody's place. */
  private admitted = 0;

  constructor(
    clients: Clients,
    private readonly options: ConnectionLimiterOptions,
    receive: (client: Client, address: string) => FrameHandler,
  ) {
    // engine.io would move a session to any new WebSocket that names it, and leave the meter on the old one.
    clients.engine.use(
      ({ _query }: { _query: { sid?: string } }, _: unknown, next: (error?: Error) => void) =>
        next(_query.sid ? new Error('A session keeps its WebSocket.') : undefined),
    );
    // Before socket.io's own listener, which would start reading.
    clients.engine.prependListener('connection', (connection: Client['conn']) =>
      this.onConnection(connection),
    );
    clients.use((client, next) => {
      void this.connections.get(client.conn)?.refusal.then((error) => {
        const isStale = client.handshake.auth.version !== options.wireVersion;
        if (isStale && !error) options.metrics.countRefusal('wrongVersion');
        next(error || isStale ? new Error(error ?? WRONG_VERSION) : undefined);
      });
    });
    clients.on('connection', (client) => {
      const tracked = this.connections.get(client.conn) as TrackedConnection;
      // One connection is one visit, whatever it asks of socket.io.
      if (tracked.handler) client.disconnect(true);
      else tracked.handler = receive(client, tracked.address);
    });
  }

  private onConnection(connection: Client['conn']): void {
    const { trust, metrics } = this.options;
    const address = clientAddress(connection.request, trust);
    const tracked: TrackedConnection = { address, refusal: this.admit(connection, address), handler: null };
    this.connections.set(connection, tracked);
    this.meter(connection, tracked);
    void tracked.refusal.then((error) => {
      if (!error) return;
      metrics.countRefusal(error, address);
      setTimeout(() => webSocketOf(connection).terminate(), CLOSE_DELAY_MS).unref();
    });
  }

  private async admit(connection: Client['conn'], address: string): Promise<ConnectionError | null> {
    const { store, limits, origins } = this.options;
    const closed = new Promise((resolve) => connection.once('close', resolve));
    if (!this.isAccepting) return 'restarting';
    if (!isOwnOrigin(connection.request, origins)) return 'origin';
    if (this.admitted >= limits.connections) return 'busy';
    if (!(await store.consume('connections', address))) return 'tooManyConnections';
    if (!(await store.acquire('connections', address, limits.connectionsPerAddress)))
      return 'tooManyConnections';
    void closed.then(() => store.release('connections', address));
    // Others may have come in while the store was asked.
    if (this.admitted >= limits.connections) return 'busy';
    this.admitted++;
    void closed.then(() => this.admitted--);
    return null;
  }

  /** Datagrams go from the WebSocket straight to the visitor. Only text is worth socket.io's time. */
  private meter(connection: Client['conn'], tracked: TrackedConnection): void {
    const { metrics, now } = this.options;
    const [messages, bytes] = [new TokenBucket(...MESSAGE_RATE, now), new TokenBucket(...BYTE_RATE, now)];
    const webSocket = webSocketOf(connection);
    const [toEngine] = webSocket.listeners('message') as ((data: RawData, isBinary: boolean) => void)[];
    let isRefused = false;
    const admits = ({ length }: Buffer): boolean => {
      if (isRefused) return false;
      const shares = tracked.handler?.rateMultiplier ?? 1;
      const isTooFast = !messages.spend(1 / shares) || !bytes.spend(length / shares);
      if (!isTooFast && length <= MAX_MESSAGE_BYTES) return true;
      const error = isTooFast ? 'tooFast' : 'tooLarge';
      // Nothing more of it is even read.
      isRefused = true;
      webSocket.pause();
      metrics.countRefusal(error, tracked.address);
      tracked.handler?.refuse(error);
      setTimeout(() => webSocket.terminate(), CLOSE_DELAY_MS).unref();
      return false;
    };
    // socket.io answers some frames by itself, whether or not its answers are being read.
    webSocket.removeAllListeners('message').on('message', (data: Buffer, isBinary) => {
      if (!admits(data)) return;
      if (isBinary) tracked.handler?.onDatagram(data);
      else if (!terminateIfStalled(connection, metrics)) toEngine(data, false);
    });
    webSocket.on('ping', admits).on('pong', admits);
  }
}
