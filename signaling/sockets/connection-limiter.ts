import type { Clock } from '../../shared/netcode/clock.ts';
import { WRONG_VERSION, type ConnectionError } from '../../shared/protocol/room-events.ts';
import { clientAddress, type Trust } from '../addresses/client-address.ts';
import type { Limits } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { Store } from '../store/store.ts';
import { transportOf } from './client-transport.ts';
import { meterFrames, terminateSoon, type FrameHandler, type MeteredClient } from './frame-meter.ts';
import { isOwnOrigin } from './origin.ts';
import type { Client, Clients } from './socket-server.ts';

export interface ConnectionLimiterOptions {
  limits: Limits;
  trust: Trust;
  origins: readonly string[];
  wireVersion: string;
  store: Store;
  metrics: Metrics;
  now: Clock;
}

interface TrackedConnection extends MeteredClient {
  /** Resolves to null if the connection is admitted. */
  refusal: Promise<ConnectionError | null>;
}

/** Decides who may connect, and starts metering each connection before its first frame. */
export class ConnectionLimiter {
  /** False while the server is starting or draining. */
  isAccepting = false;
  private readonly connections = new Map<Client['conn'], TrackedConnection>();
  /** Does not count refused connections that are still open to read the reason. */
  private admitted = 0;

  constructor(
    clients: Clients,
    private readonly options: ConnectionLimiterOptions,
    createHandler: (client: Client, address: string) => FrameHandler,
  ) {
    // Must run before socket.io's own listener, which starts reading.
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
      const tracked = this.connections.get(client.conn);
      // A connection gets one handler, however often it repeats the socket.io handshake.
      if (!tracked || tracked.handler) client.disconnect(true);
      else tracked.handler = createHandler(client, tracked.address);
    });
  }

  private onConnection(connection: Client['conn']): void {
    const { trust, metrics, now } = this.options;
    const address = clientAddress(connection.request, trust);
    const tracked: TrackedConnection = {
      address,
      transport: transportOf(connection),
      refusal: this.admit(connection, address),
      handler: null,
    };
    this.connections.set(connection, tracked);
    connection.once('close', () => this.connections.delete(connection));
    meterFrames(tracked, metrics, now);
    void tracked.refusal.then((error) => {
      if (!error) return;
      metrics.countRefusal(error, address);
      terminateSoon(tracked.transport);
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
    // Other connections may have been admitted while waiting for the store.
    if (this.admitted >= limits.connections) return 'busy';
    this.admitted++;
    void closed.then(() => this.admitted--);
    return null;
  }
}
