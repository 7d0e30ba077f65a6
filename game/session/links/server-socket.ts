import { AwakeClock } from '../../../shared/netcode/clock.ts';
import type { JoinReply, ServerEvents, ServerHealth } from '../../../shared/protocol/room-events.ts';
import type { Requests } from '../../../shared/protocol/room-requests.ts';
import { Dial, type ClientSocket, type Failure, type Transport } from './dial.ts';
import { now } from './timer.ts';

/** A lost first packet stalls a dial for seconds, so the first is given up early. A slow network gets longer. */
const DIAL_TIMEOUTS_MS = [2000, 3000, 4000, 8000];
const REDIAL_MS = [0, 250, 500, 1000, 1500];
/** The wait after a dial that the server refused. */
const REFUSED_MS = 5000;
/** While on long-polling, the waits between attempts at a WebSocket, and how long each has. */
const UPGRADE_WAITS_MS = [1000, 2000, 5000, 10_000, 30_000];
const UPGRADE_TIMEOUT_MS = 8000;
/** How soon a seat is asked for again after `busy`, and how long any answer may take. */
const [ASK_AGAIN_MS, ANSWER_TIMEOUT_MS] = [1000, 15_000];
const PING_EVERY_MS = 400;
/** With more than this waiting to leave, a datagram would be stale on arrival. */
const MAX_BACKLOG = { bytes: 16_384, packets: 64 };

export interface SocketListener extends ServerEvents {
  /** The socket has no seat, and should `enter`: it is new, or the server was busy. */
  needsSeat(): void;
  disconnected(): void;
  /** The socket that was in doubt answers again, so the dials that failed beside it no longer matter. */
  recovered(): void;
  failed(reason: Failure, failures: number): void;
}

const nth = (values: readonly number[], index: number): number => values[Math.min(index, values.length - 1)];

/** The socket to the server, kept up by dialling again. Nothing is buffered while it is down. */
export class ServerSocket {
  /** Of the latest socket. */
  transport: Transport | null = null;
  /** Every timeout here is on this clock, so that a slow machine does not blame the server. */
  private readonly clock = new AwakeClock(now);
  private socket: ClientSocket | null = null;
  private dial: Dial | null = null;
  private failures = 0;
  private upgrades = 0;
  private degradedAt = -Infinity;
  private due = { dial: 0, upgrade: Infinity, ask: Infinity, answer: Infinity };
  private ping = { sentAt: -Infinity, answered: true, rttMs: 50 };

  constructor(public listener: Pick<SocketListener, 'needsSeat'> & Partial<SocketListener>) {
    this.poll();
  }

  /** There is a socket, but the server has stopped answering on it. */
  get isInDoubt(): boolean {
    return !this.ping.answered && this.clock.ms - this.ping.sentAt > 150 + 2 * this.ping.rttMs;
  }

  /** The server has just said that it cannot reach its other nodes. */
  get isDegraded(): boolean {
    return this.clock.ms - this.degradedAt < 3 * PING_EVERY_MS;
  }

  poll(): void {
    const ms = this.clock.advance();
    this.dial?.poll();
    if (ms > this.due.answer) this.socket?.disconnect();
    if (ms > this.due.ask) this.askForSeat();
    if (this.dial) return;
    if ((!this.socket || this.isInDoubt) && ms >= this.due.dial) this.redial();
    else if (ms > this.due.upgrade) this.upgrade();
  }

  /**
   * A dead socket looks alive for many seconds, as after a change of address. So when a match falls
   * silent the server is asked, and if it does not answer, a second socket is dialled beside the first.
   */
  check(everyMs = PING_EVERY_MS): void {
    const { clock } = this;
    if (!this.socket || !this.ping.answered || clock.ms - this.ping.sentAt < everyMs) return;
    this.ping = { ...this.ping, sentAt: clock.ms, answered: false };
    const { ping } = this;
    this.socket.emit('ping', {}, ({ isDegraded }: ServerHealth) => {
      this.degradedAt = isDegraded ? clock.ms : -Infinity;
      const wasInDoubt = this.isInDoubt;
      ping.answered = true;
      ping.rttMs += (Math.min(clock.ms - ping.sentAt, 1000) - ping.rttMs) / 4;
      if (ping !== this.ping || !wasInDoubt) return;
      this.cancelDial();
      if (this.failures > 0) this.listener.recovered?.();
      this.failures = 0;
    });
  }

  send<Name extends keyof Requests>(
    name: Name,
    request: Requests[Name],
    onAnswer?: (reply: { error?: string } | null) => void,
  ): void {
    this.socket?.emit(name, request, ...(onAnswer ? [onAnswer] : []));
  }

  enter<Name extends 'host' | 'join'>(
    name: Name,
    request: Requests[Name],
    answer: (reply: JoinReply) => void,
  ): void {
    const { clock, socket, due } = this;
    const askedAt = clock.ms;
    due.answer = askedAt + ANSWER_TIMEOUT_MS;
    socket?.emit(name, request, (reply: JoinReply) => {
      if (socket !== this.socket) return;
      this.ping.rttMs = Math.min(clock.ms - askedAt, 1000);
      due.answer = Infinity;
      if (!('error' in reply) && this.transport === 'polling') this.planUpgrade();
      if ('error' in reply && reply.error === 'busy') due.ask = clock.ms + ASK_AGAIN_MS;
      answer(reply);
    });
  }

  relay(seat: number, datagram: Uint8Array): void {
    if (!this.socket || isBacklogged(this.socket)) return;
    const frame = new Uint8Array(1 + datagram.length);
    frame[0] = seat;
    frame.set(datagram, 1);
    this.socket.emit('datagram', frame);
  }

  close(): void {
    this.cancelDial();
    this.socket?.off().offAny().disconnect();
    this.useSocket(null);
    this.due.dial = Infinity;
  }

  /**
   * Firefox delays a WebSocket by up to a minute after several have failed. So after a failure long-polling goes
   * first, and the WebSocket follows once the server has answered.
   */
  private redial(): void {
    const isPollingFirst = this.failures > 0 || this.transport === 'polling';
    this.dial = new Dial({
      transports: isPollingFirst ? ['polling', 'websocket'] : ['websocket', 'polling'],
      timeoutMs: nth(DIAL_TIMEOUTS_MS, this.failures),
      now: () => this.clock.ms,
      connected: (socket, transport) => this.adopt(socket, transport),
      failed: (reason) => {
        const isTemporary = reason === 'unreachable' || reason === 'restarting';
        this.dial = null;
        this.due.dial = this.clock.ms + (isTemporary ? nth(REDIAL_MS, this.failures) : REFUSED_MS);
        this.failures++;
        this.listener.failed?.(reason, this.failures);
      },
    });
  }

  private planUpgrade(): void {
    this.due.upgrade = this.clock.ms + nth(UPGRADE_WAITS_MS, this.upgrades++);
  }

  /** Tries a WebSocket beside long-polling. If it connects, the seat moves to it. */
  private upgrade(): void {
    this.planUpgrade();
    this.dial = new Dial({
      transports: ['websocket'],
      timeoutMs: UPGRADE_TIMEOUT_MS,
      now: () => this.clock.ms,
      connected: (socket, transport) => this.adopt(socket, transport),
      failed: () => (this.dial = null),
    });
  }

  private cancelDial(): void {
    this.dial?.cancel();
    this.dial = null;
  }

  private askForSeat(): void {
    this.due.ask = Infinity;
    this.listener.needsSeat();
  }

  private useSocket(socket: ClientSocket | null): void {
    this.socket = socket;
    this.due = { dial: 0, upgrade: Infinity, ask: Infinity, answer: Infinity };
    this.ping = { ...this.ping, answered: true };
  }

  /** The old socket is still read until the seat has moved to this one. */
  private adopt(socket: ClientSocket, transport: Transport): void {
    const old = this.socket?.off('disconnect').off('room');
    this.useSocket(socket);
    this.transport = transport;
    this.dial = null;
    this.failures = 0;
    if (transport === 'websocket') this.upgrades = 0;
    socket.on('room', (room, seat) => {
      old?.off().offAny().disconnect();
      this.listener.room?.(room, seat);
    });
    socket.onAny((name: keyof ServerEvents, ...args: unknown[]) => {
      if (name !== 'room') (this.listener[name] as ((...args: unknown[]) => void) | undefined)?.(...args);
    });
    socket.on('disconnect', () => {
      old?.off().offAny().disconnect();
      // An attempt to move up would hold back the next dial.
      if (transport === 'polling' && this.failures === 0) this.cancelDial();
      this.useSocket(null);
      this.listener.disconnected?.();
    });
    this.askForSeat();
  }
}

/** A WebSocket transport's `ws` is not public, so package.json pins socket.io-client. */
function isBacklogged({ io: { engine } }: ClientSocket): boolean {
  const { ws } = engine.transport as unknown as { ws?: WebSocket | null };
  return (ws?.bufferedAmount ?? 0) > MAX_BACKLOG.bytes || engine.writeBuffer.length > MAX_BACKLOG.packets;
}
