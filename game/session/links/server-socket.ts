import { io, type Socket } from 'socket.io-client';
import {
  CONNECTION_ERRORS,
  WRONG_VERSION,
  type ConnectionError,
  type JoinReply,
  type ServerEvents,
} from '../../../shared/protocol/room-events.ts';
import type { Requests } from '../../../shared/protocol/room-requests.ts';
import { socketParser } from '../../../shared/protocol/socket-parser.ts';
import { now } from './timer.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;
export const wireVersion = WIRE_VERSION;

/** A lost first packet stalls a dial for seconds, so the first is given up early. A slow network gets longer. */
const DIAL_TIMEOUTS_MS = [1500, 2500, 4000, 8000];
const REDIAL_MS = [0, 250, 500, 1000, 1500];
/** The wait after a dial that the server refused. */
const REFUSED_MS = 5000;
const PING_EVERY_MS = 400;
/** With more than this waiting to leave, a datagram would be stale on arrival. */
const MAX_BACKLOG_BYTES = 16_384;

export type Failure = ConnectionError | 'wrongVersion' | 'unreachable';

export interface SocketListener extends Omit<ServerEvents, 'ping'> {
  /** A socket is up: the first, or one that takes the place of another. */
  connected(): void;
  disconnected(): void;
  /** The socket that was in doubt answers again, so the dials that failed beside it no longer matter. */
  recovered(): void;
  failed(reason: Failure, failures: number): void;
}

type ClientSocket = Socket<ServerEvents, Record<string, (...args: unknown[]) => void>>;

const nth = (values: readonly number[], index: number): number => values[Math.min(index, values.length - 1)];

/** The socket to the server, kept up by dialling again. Nothing is buffered while it is down. */
export class ServerSocket {
  private socket: ClientSocket | null = null;
  private dial: { socket: ClientSocket; giveUpAt: number } | null = null;
  private failures = 0;
  private nextDialAt = 0;
  private ping = { sentAt: -Infinity, answered: true, rttMs: 50 };

  constructor(private readonly listener: SocketListener) {
    this.poll();
  }

  /** There is a socket, but the server has stopped answering on it. */
  get isInDoubt(): boolean {
    return !this.ping.answered && now() - this.ping.sentAt > 150 + 2 * this.ping.rttMs;
  }

  poll(): void {
    if (this.dial && now() > this.dial.giveUpAt) this.fail('unreachable');
    if (!this.dial && (!this.socket || this.isInDoubt) && now() >= this.nextDialAt) this.startDial();
  }

  /**
   * A dead socket looks alive for many seconds, as after a change of address. So when a match falls
   * silent the server is asked, and if it does not answer, a second socket is dialled beside the first.
   */
  check(): void {
    if (!this.socket || !this.ping.answered || now() - this.ping.sentAt < PING_EVERY_MS) return;
    this.ping = { ...this.ping, sentAt: now(), answered: false };
    const { ping } = this;
    this.socket.emit('ping', {}, () => {
      ping.answered = true;
      ping.rttMs += (Math.min(now() - ping.sentAt, 1000) - ping.rttMs) / 4;
      if (ping !== this.ping) return;
      this.cancelDial();
      if (this.failures > 0) this.listener.recovered();
      this.failures = 0;
    });
  }

  send<Name extends keyof Requests>(name: Name, request: Requests[Name]): void {
    this.socket?.emit(name, request);
  }

  enter<Name extends 'host' | 'join'>(
    name: Name,
    request: Requests[Name],
    answer: (reply: JoinReply) => void,
  ): void {
    const askedAt = now();
    this.socket?.emit(name, request, (reply: JoinReply) => {
      this.ping.rttMs = Math.min(now() - askedAt, 1000);
      answer(reply);
    });
  }

  relay(seat: number, datagram: Uint8Array): void {
    const transport = this.socket?.io.engine.transport as unknown as { ws?: WebSocket | null } | undefined;
    if (!transport?.ws || transport.ws.bufferedAmount > MAX_BACKLOG_BYTES) return;
    const frame = new Uint8Array(1 + datagram.length);
    frame[0] = seat;
    frame.set(datagram, 1);
    this.socket?.emit('datagram', frame);
  }

  close(): void {
    this.nextDialAt = Infinity;
    this.cancelDial();
    this.socket?.off().disconnect();
    this.socket = null;
  }

  private startDial(): void {
    const socket: ClientSocket = io(location.origin, {
      path: new URL('socket.io', location.href).pathname,
      transports: ['websocket'],
      parser: socketParser,
      auth: { version: wireVersion },
      forceNew: true,
      reconnection: false,
    });
    this.dial = { socket, giveUpAt: now() + nth(DIAL_TIMEOUTS_MS, this.failures) };
    socket.on('connect', () => this.adopt(socket));
    socket.on('connect_error', ({ message }) =>
      this.fail(
        message === WRONG_VERSION
          ? 'wrongVersion'
          : (CONNECTION_ERRORS.find((each) => each === message) ?? 'unreachable'),
      ),
    );
  }

  private cancelDial(): void {
    this.dial?.socket.off().disconnect();
    this.dial = null;
  }

  private fail(reason: Failure): void {
    this.cancelDial();
    const isTemporary = reason === 'unreachable' || reason === 'restarting';
    this.nextDialAt = now() + (isTemporary ? nth(REDIAL_MS, this.failures) : REFUSED_MS);
    this.failures++;
    this.listener.failed(reason, this.failures);
  }

  /** The server closes the old socket itself, once the seat has moved to this one. */
  private adopt(socket: ClientSocket): void {
    const { listener } = this;
    const old = this.socket?.off();
    this.socket = socket;
    this.dial = null;
    this.failures = 0;
    this.ping = { ...this.ping, answered: true };
    socket.on('room', (room, seat) => {
      old?.disconnect();
      listener.room(room, seat);
    });
    socket.on('signal', (signal) => listener.signal(signal));
    socket.on('datagram', (frame) => listener.datagram(frame));
    socket.on('replaced', () => listener.replaced());
    socket.on('connectionError', (reason) => listener.connectionError(reason));
    socket.on('kicked', () => listener.kicked());
    socket.on('closed', () => listener.closed());
    socket.on('lobbyError', (reason) => listener.lobbyError(reason));
    socket.on('said', (line) => listener.said(line));
    socket.on('ping', (answer) => answer());
    socket.on('disconnect', () => {
      this.socket = null;
      listener.disconnected();
    });
    listener.connected();
  }
}
