import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { BACKLOG_BYTES, MAX_BACKLOG_EVENTS } from '../config/limits.ts';
import type { Client } from './socket-server.ts';

// The only code that reaches into engine.io: a WebSocket transport's `socket`, a connection's `writeBuffer`, and the
// listeners that feed it. None is public, so package.json pins the version, and limits.test.ts runs on both transports.

type Connection = Client['conn'];
interface Packet {
  type: string;
  data?: string | Buffer;
}

/** Sees each frame before engine.io parses it. */
export interface FrameFilter {
  /** False drops the frame. */
  allows: (bytes: number) => boolean;
  onDatagram: (frame: Buffer) => void;
  /** False keeps a text frame from engine.io. */
  passesText: () => boolean;
}

/** What the limits and the relay need of a client's WebSocket, or of its long-polling requests. */
export interface ClientTransport {
  /** So much is waiting for the client that messages which can be lost should be. */
  readonly isBacklogged: boolean;
  /** The client has stopped reading, and so much is waiting that it should be closed. */
  readonly isStalled: boolean;
  /** False if it was dropped for a backlog. */
  sendDatagram(frame: Uint8Array): boolean;
  filterFrames(filter: FrameFilter): void;
  /** Whether a ping of the WebSocket protocol itself is answered within `ms`. */
  reach?(ms: number): Promise<boolean>;
  stopReading(): void;
  /** Closes at once: a client that does not read would never receive a closing message. */
  terminate(): void;
}

/** engine.io queues packets until its last write completes, so for at least the rest of this turn of the event loop. */
function queueOf(connection: Connection): { packets: number; bytes: number } {
  const { writeBuffer } = connection as unknown as { writeBuffer: Packet[] };
  return {
    packets: writeBuffer.length,
    bytes: writeBuffer.reduce((sum, { data = '' }) => sum + data.length, 0),
  };
}

/** A whole binary WebSocket frame from a server, for under 64 KiB (RFC 6455, section 5.2). */
function binaryFrame(payload: Uint8Array): Buffer {
  const { length } = payload;
  const start = length < 126 ? 2 : 4;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = 0x82;
  frame[1] = Math.min(length, 126);
  if (start === 4) frame.writeUInt16BE(length, 2);
  frame.set(payload, start);
  return frame;
}

class WebSocketTransport implements ClientTransport {
  private readonly webSocket: WebSocket;
  private readonly socket: Socket;

  constructor(private readonly connection: Connection) {
    this.webSocket = (connection.transport as unknown as { socket: WebSocket }).socket;
    this.socket = connection.request.socket;
  }

  get isBacklogged(): boolean {
    const { packets, bytes } = queueOf(this.connection);
    return packets > MAX_BACKLOG_EVENTS.drop || bytes + this.webSocket.bufferedAmount > BACKLOG_BYTES.drop;
  }

  get isStalled(): boolean {
    const { bufferedAmount, readyState, OPEN } = this.webSocket;
    // If the kernel has accepted everything so far, a long queue is only a burst.
    if (bufferedAmount === 0 || readyState !== OPEN) return false;
    const { packets, bytes } = queueOf(this.connection);
    return packets >= MAX_BACKLOG_EVENTS.close || bytes + bufferedAmount >= BACKLOG_BYTES.close;
  }

  /**
   * engine.io adds no framing to binary data, and `ws` would write the header and the payload as two buffers. One write
   * to the socket costs much less. It cannot split one of `ws`'s frames, which are written at once while nothing is compressed.
   */
  sendDatagram(frame: Uint8Array): boolean {
    if (this.webSocket.bufferedAmount > BACKLOG_BYTES.drop) return false;
    if (this.webSocket.readyState === this.webSocket.OPEN) this.socket.write(binaryFrame(frame));
    return true;
  }

  filterFrames({ allows, onDatagram, passesText }: FrameFilter): void {
    const { webSocket } = this;
    const [toEngine] = webSocket.listeners('message') as ((data: Buffer, isBinary: boolean) => void)[];
    webSocket.removeAllListeners('message').on('message', (data: Buffer, isBinary) => {
      if (!allows(data.length)) return;
      if (isBinary) onDatagram(data);
      else if (passesText()) toEngine(data, false);
    });
    for (const name of ['ping', 'pong']) webSocket.on(name, ({ length }: Buffer) => allows(length));
  }

  reach(ms: number): Promise<boolean> {
    const { webSocket } = this;
    return new Promise((resolve) => {
      const finish = (isReached: boolean): void => {
        clearTimeout(timer);
        webSocket.off('pong', onPong);
        resolve(isReached);
      };
      const onPong = (): void => finish(true);
      // After a stall of the server itself, timers run before what has arrived meanwhile is read.
      const timer = setTimeout(() => setImmediate(finish, false), ms);
      webSocket.on('pong', onPong).ping();
    });
  }

  stopReading(): void {
    this.webSocket.pause();
  }

  terminate(): void {
    this.webSocket.terminate();
  }
}

class PollingTransport implements ClientTransport {
  constructor(private readonly connection: Connection) {}

  get isBacklogged(): boolean {
    const { packets, bytes } = queueOf(this.connection);
    return packets > MAX_BACKLOG_EVENTS.drop || bytes > BACKLOG_BYTES.drop;
  }

  get isStalled(): boolean {
    const { packets, bytes } = queueOf(this.connection);
    return packets >= MAX_BACKLOG_EVENTS.closePolling || bytes >= BACKLOG_BYTES.close;
  }

  sendDatagram(frame: Uint8Array): boolean {
    if (this.isBacklogged) return false;
    this.connection.send(Buffer.from(frame));
    return true;
  }

  filterFrames({ allows, onDatagram, passesText }: FrameFilter): void {
    const { transport } = this.connection;
    const [toEngine] = transport.listeners('packet') as ((packet: Packet) => void)[];
    transport.removeAllListeners('packet').on('packet', (packet: Packet) => {
      const { data = '' } = packet;
      if (!allows(Buffer.byteLength(data))) return;
      if (typeof data !== 'string') onDatagram(data);
      else if (passesText()) toEngine(packet);
    });
  }

  /** Requests come on any connection, so there is no socket to pause. The filter drops what they hold. */
  stopReading(): void {}

  terminate(): void {
    this.connection.close(true);
  }
}

/** A connection keeps its first transport: the server allows no upgrade. */
export const transportOf = (connection: Connection): ClientTransport =>
  connection.transport.name === 'websocket'
    ? new WebSocketTransport(connection)
    : new PollingTransport(connection);
