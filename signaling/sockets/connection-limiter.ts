import type { RawData } from 'ws';
import type { Clock } from '../../shared/netcode/transport/link.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import { WRONG_VERSION, type ConnectionError } from '../../shared/protocol/room-events.ts';
import { addressOf, isOwnOrigin, type Trust } from '../addresses/client-address.ts';
import { BYTE_ALLOWANCE, MAX_MESSAGE_BYTES, MESSAGE_ALLOWANCE, type Limits } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { Store } from '../store/store.ts';
import { endIfStalled, webSocketOf, type Client, type Clients } from './socket-channel.ts';

/** One who is refused has this long to read why. */
const PARTING_MS = 1000;

export interface GateOptions {
  limits: Limits;
  trust: Trust;
  origins: readonly string[];
  wireVersion: string;
  store: Store;
  metrics: Metrics;
  now: Clock;
}

/** What serves a caller who has been let in. */
export interface Visitor {
  /** How many players' worth of traffic it may send. */
  readonly shares: number;
  datagram(frame: Uint8Array): void;
  rebuff(reason: ConnectionError): void;
}

interface Caller {
  address: string;
  verdict: Promise<ConnectionError | null>;
  visitor: Visitor | null;
}

/** Decides who may connect, and meters every frame from the first, before anything parses it. */
export class Gate {
  /** Not while the server starts, or drains. */
  isOpen = false;
  private readonly callers = new WeakMap<Client['conn'], Caller>();
  /** Those who were refused, and are only reading why, take nobody's place. */
  private admitted = 0;

  constructor(
    clients: Clients,
    private readonly options: GateOptions,
    receive: (client: Client, address: string) => Visitor,
  ) {
    // engine.io would move a session to any new WebSocket that names it, and leave the meter on the old one.
    clients.engine.use(
      ({ _query }: { _query: { sid?: string } }, _: unknown, next: (error?: Error) => void) =>
        next(_query.sid ? new Error('A session keeps its WebSocket.') : undefined),
    );
    // Before socket.io's own listener, which would start reading.
    clients.engine.prependListener('connection', (connection: Client['conn']) => this.meet(connection));
    clients.use((client, next) => {
      void this.callers.get(client.conn)?.verdict.then((rebuff) => {
        const isStale = client.handshake.auth.version !== options.wireVersion;
        if (isStale && !rebuff) options.metrics.refuse('wrongVersion');
        next(rebuff || isStale ? new Error(rebuff ?? WRONG_VERSION) : undefined);
      });
    });
    clients.on('connection', (client) => {
      const caller = this.callers.get(client.conn) as Caller;
      // One connection is one visit, whatever it asks of socket.io.
      if (caller.visitor) client.disconnect(true);
      else caller.visitor = receive(client, caller.address);
    });
  }

  private meet(connection: Client['conn']): void {
    const { trust, metrics } = this.options;
    const address = addressOf(connection.request, trust);
    const caller: Caller = { address, verdict: this.judge(connection, address), visitor: null };
    this.callers.set(connection, caller);
    this.meter(connection, caller);
    void caller.verdict.then((rebuff) => {
      if (!rebuff) return;
      metrics.refuse(rebuff, address);
      setTimeout(() => webSocketOf(connection).terminate(), PARTING_MS).unref();
    });
  }

  private async judge(connection: Client['conn'], address: string): Promise<ConnectionError | null> {
    const { store, limits, origins } = this.options;
    const closed = new Promise((resolve) => connection.once('close', resolve));
    if (!this.isOpen) return 'restarting';
    if (!isOwnOrigin(connection.request, origins)) return 'origin';
    if (this.admitted >= limits.connections) return 'busy';
    if (!(await store.spend('dials', address))) return 'tooManyConnections';
    if (!(await store.hold('connections', address, limits.connectionsPerAddress)))
      return 'tooManyConnections';
    void closed.then(() => store.release('connections', address));
    // Others may have come in while the store was asked.
    if (this.admitted >= limits.connections) return 'busy';
    this.admitted++;
    void closed.then(() => this.admitted--);
    return null;
  }

  /** Datagrams go from the WebSocket straight to the visitor. Only text is worth socket.io's time. */
  private meter(connection: Client['conn'], caller: Caller): void {
    const { metrics, now } = this.options;
    const [messages, bytes] = [
      new TokenBucket(...MESSAGE_ALLOWANCE, now),
      new TokenBucket(...BYTE_ALLOWANCE, now),
    ];
    const webSocket = webSocketOf(connection);
    const [toEngine] = webSocket.listeners('message') as ((data: RawData, isBinary: boolean) => void)[];
    let isRefused = false;
    const admits = ({ length }: Buffer): boolean => {
      if (isRefused) return false;
      const shares = caller.visitor?.shares ?? 1;
      const isTooFast = !messages.spend(1 / shares) || !bytes.spend(length / shares);
      if (!isTooFast && length <= MAX_MESSAGE_BYTES) return true;
      const rebuff = isTooFast ? 'tooFast' : 'tooLarge';
      // Nothing more of it is even read.
      isRefused = true;
      webSocket.pause();
      metrics.refuse(rebuff, caller.address);
      caller.visitor?.rebuff(rebuff);
      setTimeout(() => webSocket.terminate(), PARTING_MS).unref();
      return false;
    };
    // socket.io answers some frames by itself, whether or not its answers are being read.
    webSocket.removeAllListeners('message').on('message', (data: Buffer, isBinary) => {
      if (!admits(data)) return;
      if (isBinary) caller.visitor?.datagram(data);
      else if (!endIfStalled(connection, metrics)) toEngine(data, false);
    });
    webSocket.on('ping', admits).on('pong', admits);
  }
}
