import type { Pong } from '../../shared/protocol/room-events.ts';
import { isStarted, masterSeat, type RoomState } from '../../shared/protocol/room-state.ts';
import type { Metrics } from '../http/metrics.ts';
import type { ClientChannel, ClientEvents } from '../rooms/client-channel.ts';
import { transportOf, type ClientTransport } from './client-transport.ts';
import { terminateIfStalled } from './frame-meter.ts';
import type { Client } from './socket-server.ts';

/** A socket's room and seat, from the last room state sent to it. Known even when the room is on another node. */
export interface SeatInfo {
  code: string;
  seat: number;
  /** The master's seat. Null in the lobby. */
  master: number | null;
  /** How many guests and spectators it serves, if it is the master; otherwise 0. */
  guestCount: number;
}

const DROPPABLE_EVENTS: (keyof ClientEvents)[] = ['signal', 'said'];
const SEAT_LOST_EVENTS: (keyof ClientEvents)[] = ['kicked', 'closed', 'replaced'];

/**
 * The ClientChannel of a socket on this node. If the client stops reading, non-essential messages are dropped, and
 * then the socket is closed.
 */
export class SocketChannel implements ClientChannel {
  seatInfo: SeatInfo | null = null;
  private readonly transport: ClientTransport;

  constructor(
    private readonly client: Client,
    private readonly metrics: Metrics,
  ) {
    this.transport = transportOf(client.conn);
  }

  get isOpen(): boolean {
    return this.client.connected;
  }

  emit<Name extends keyof ClientEvents>(name: Name, ...args: Parameters<ClientEvents[Name]>): void {
    if (name === 'room') this.updateSeatInfo(...(args as Parameters<ClientEvents['room']>));
    if (SEAT_LOST_EVENTS.includes(name)) this.seatInfo = null;
    if (this.closeIfStalled() || (DROPPABLE_EVENTS.includes(name) && this.transport.isBacklogged)) return;
    this.client.emit(name, ...(args as never));
  }

  relay(frame: Uint8Array): void {
    if (!this.transport.sendDatagram(frame)) return void this.metrics.totals.shed++;
    this.metrics.totals.relayed++;
    this.metrics.totals.relayedBytes += frame.length;
  }

  ping(ms: number): Promise<Pong | null> {
    return new Promise((resolve) =>
      this.client
        .timeout(ms)
        .emit('ping', (unanswered, pong?: Pong) =>
          resolve(unanswered ? null : { hearsMaster: pong?.hearsMaster === true }),
        ),
    );
  }

  reach(ms: number): Promise<boolean> | null {
    return this.transport.reach?.(ms) ?? null;
  }

  disconnect(): void {
    this.seatInfo = null;
    this.client.disconnect(true);
  }

  closeIfStalled(): boolean {
    return terminateIfStalled(this.transport, this.metrics);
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
