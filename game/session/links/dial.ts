import { io, type Socket } from 'socket.io-client';
import type { Clock } from '../../../shared/netcode/clock.ts';
import {
  CONNECTION_ERRORS,
  WRONG_VERSION,
  type ConnectionError,
  type ServerEvents,
} from '../../../shared/protocol/room-events.ts';
import { socketParser } from '../../../shared/protocol/socket-parser.ts';
import { randomWord } from '../../address.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;
export const wireVersion = WIRE_VERSION;

/** How long the first transport is tried alone. */
const HEAD_START_MS = 600;
/** How long a socket that has connected by long-polling waits for the WebSocket beside it. */
const WEBSOCKET_WAIT_MS = 400;

export type Transport = 'websocket' | 'polling';
export type Failure = ConnectionError | 'wrongVersion' | 'unreachable';
export type ClientSocket = Socket<ServerEvents, Record<string, (...args: unknown[]) => void>>;

export interface DialOptions {
  /** In the order in which they are started. A WebSocket is preferred whichever is first. */
  transports: Transport[];
  timeoutMs: number;
  now: Clock;
  connected(socket: ClientSocket, transport: Transport): void;
  failed(reason: Failure): void;
}

/** One attempt to reach the server, over a WebSocket and long-polling side by side. It ends in one of the callbacks. */
export class Dial {
  private readonly sockets = new Map<Transport, ClientSocket>();
  private readonly untried: Transport[];
  private readonly startedAt: number;
  private pollingSince = Infinity;

  constructor(private readonly options: DialOptions) {
    this.untried = [...options.transports];
    this.startedAt = options.now();
    this.startNext();
  }

  poll(): void {
    const { now, timeoutMs } = this.options;
    const ageMs = now() - this.startedAt;
    if (this.sockets.get('polling')?.connected) {
      if (!this.sockets.has('websocket') || now() - this.pollingSince > WEBSOCKET_WAIT_MS)
        this.succeed('polling');
    } else if (ageMs > timeoutMs) {
      this.fail('unreachable');
    } else if (ageMs > HEAD_START_MS) {
      this.startNext();
    }
  }

  cancel(): void {
    this.untried.length = 0;
    for (const socket of this.sockets.values()) {
      const { engine } = socket.off().io;
      // engine.io would leave a pending handshake open, and a browser makes only one at a time to each server.
      if (engine.readyState === 'opening') engine.transport.close();
      socket.disconnect();
    }
    this.sockets.clear();
  }

  private startNext(): void {
    const transport = this.untried.shift();
    if (!transport) return;
    const socket: ClientSocket = io(location.origin, {
      path: new URL('socket.io', location.href).pathname,
      transports: [transport],
      // All of a long-polling socket's requests must reach one node. A balancer can hash this: see deploy/nginx.conf.
      query: { dial: randomWord().toString(36) },
      parser: socketParser,
      auth: { version: wireVersion },
      forceNew: true,
      reconnection: false,
    });
    this.sockets.set(transport, socket);
    socket.io.on('open', () => transport === 'polling' && this.startNext());
    socket.on('connect', () => {
      if (transport === 'websocket') this.succeed(transport);
      else this.pollingSince = this.options.now();
    });
    socket.on('connect_error', (error) => this.onError(transport, error));
  }

  /** For a request that failed, `description` is its HTTP status. */
  private onError(transport: Transport, { message, description }: Error & { description?: unknown }): void {
    const refusal =
      message === WRONG_VERSION ? 'wrongVersion' : CONNECTION_ERRORS.find((each) => each === message);
    this.sockets.get(transport)?.off().disconnect();
    this.sockets.delete(transport);
    const isRefusedByProxy = typeof description === 'number' && description >= 400 && description < 500;
    if (!refusal && (transport === 'websocket' || isRefusedByProxy)) this.startNext();
    if (this.sockets.size === 0) this.fail(refusal ?? 'unreachable');
  }

  private succeed(transport: Transport): void {
    const socket = this.sockets.get(transport)?.off() as ClientSocket;
    this.sockets.delete(transport);
    this.cancel();
    this.options.connected(socket, transport);
  }

  private fail(reason: Failure): void {
    this.cancel();
    this.options.failed(reason);
  }
}
