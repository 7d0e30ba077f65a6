import type { WebSocket } from 'ws';
import { isStarted, masterSeat, type RoomState } from '../../shared/protocol/room-state.ts';
import { BACKLOG_BYTES, MAX_BACKLOG_EVENTS } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { ClientChannel, ClientEvents } from '../rooms/client-channel.ts';
import { backlogOf, terminateIfStalled } from './backlog.ts';
import { webSocketOf, type Client } from './socket-server.ts';

/** A socket's room and seat, from the last room state sent to it. Known even when the room is on another node. */
export interface SeatInfo {
  code: string;
  seat: number;
  /** The master's seat. Null in the lobby. */
  master: number | null;
  /** How many guests and spectators it serves, if it is the master; otherwise 0. */
  guestCount: number;
}

const BINARY = { binary: true };
const DROPPABLE_EVENTS: (keyof ClientEvents)[] = ['signal', 'said'];
const SEAT_LOST_EVENTS: (keyof ClientEvents)[] = ['kicked', 'closed', 'replaced'];

/**
 * The ClientChannel of a socket on this node. If the client stops reading, non-essential messages are dropped, and
 * then the socket is closed.
 */
export class SocketChannel implements ClientChannel {
  seatInfo: SeatInfo | null = null;
  private readonly webSocket: WebSocket;

  constructor(
    private readonly client: Client,
    private readonly metrics: Metrics,
  ) {
    this.webSocket = webSocketOf(client.conn);
  }

  get isOpen(): boolean {
    return this.client.connected;
  }

  emit<Name extends keyof ClientEvents>(name: Name, ...args: Parameters<ClientEvents[Name]>): void {
    if (name === 'room') this.updateSeatInfo(...(args as Parameters<ClientEvents['room']>));
    if (SEAT_LOST_EVENTS.includes(name)) this.seatInfo = null;
    if (this.closeIfStalled() || (DROPPABLE_EVENTS.includes(name) && this.isBacklogged())) return;
    this.client.emit(name, ...(args as never));
  }

  /** engine.io adds no framing to binary data, so frames go straight to the WebSocket, which halves the CPU cost. */
  relay(frame: Uint8Array): void {
    if (this.webSocket.bufferedAmount > BACKLOG_BYTES.drop) return void this.metrics.totals.shed++;
    this.webSocket.send(frame, BINARY);
    this.metrics.totals.relayed++;
    this.metrics.totals.relayedBytes += frame.length;
  }

  ping(ms: number): Promise<boolean> {
    return new Promise((resolve) =>
      this.client.timeout(ms).emit('ping', (unanswered) => resolve(!unanswered)),
    );
  }

  disconnect(): void {
    this.seatInfo = null;
    this.client.disconnect(true);
  }

  closeIfStalled(): boolean {
    return terminateIfStalled(this.client.conn, this.metrics);
  }

  /**
   * These limits are well below those of `closeIfStalled`, so that another player's messages cannot get this socket
   * closed.
   */
  private isBacklogged(): boolean {
    const { events, bytes } = backlogOf(this.client.conn);
    return events > MAX_BACKLOG_EVENTS / 2 || bytes > BACKLOG_BYTES.drop;
  }

  private updateSeatInfo(room: RoomState, seat: number): void {
    const master = isStarted(room) ? masterSeat(room) : null;
    this.seatInfo = {
      code: room.code,
      seat,
      master,
      guestCount: seat === master ? room.members.length + room.spectators.length - 1 : 0,
    };
  }
}
