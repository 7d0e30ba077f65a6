import * as v from 'valibot';
import type { Clock } from '../../shared/netcode/clock.ts';
import { MAX_DATAGRAM_BYTES } from '../../shared/netcode/transport/link.ts';
import type { ConnectionError, JoinReply, ServerHealth } from '../../shared/protocol/room-events.ts';
import { REQUESTS, type Requests } from '../../shared/protocol/room-requests.ts';
import { UNSEATED_MS } from '../config/limits.ts';
import type { DropReason } from '../http/metrics.ts';
import type { NetworkInfoSource } from '../ice/ice-service.ts';
import type { RoomRequests, SeatApi } from '../rooms/seat-api.ts';
import type { FrameHandler } from './frame-meter.ts';
import { joinRoom, type JoinServices } from './join-room.ts';
import { SocketChannel } from './socket-channel.ts';
import type { Client } from './socket-server.ts';

export interface SocketServices extends JoinServices {
  networkInfo: NetworkInfoSource;
  now: Clock;
}

const MAX_QUEUED = 16;

type Reply = (result?: JoinReply | ServerHealth | { error: DropReason }) => void;

/**
 * Serves one socket: validates each event against its schema, joins a room, and forwards later requests to its
 * SeatApi.
 */
export class SocketHandler implements FrameHandler {
  readonly channel: SocketChannel;
  route: Requests['route']['route'] = 'lobby';
  private seatApi: SeatApi | null = null;
  /** While a join is under way: the requests that came after it. A page that changes sockets sends on at once. */
  private queued: (() => void)[] | null = null;
  /** Each further guess then costs a connection, and those are limited for each address. */
  private hasGuessedTooOften = false;
  private seatedAt: number;

  constructor(
    private readonly services: SocketServices,
    private readonly client: Client,
    private readonly address: string,
  ) {
    this.channel = new SocketChannel(client, services.metrics);
    this.seatedAt = services.now();
    client.onAny((name: unknown, payload: unknown, reply: unknown) =>
      this.onEvent(
        name,
        payload,
        (result) => typeof reply === 'function' && !this.channel.closeIfStalled() && (reply as Reply)(result),
      ),
    );
    // Without a listener, an event that a client names "error" would be thrown.
    client.on('error', () => undefined);
    client.on('disconnect', () => this.seatApi?.close());
  }

  get rateMultiplier(): number {
    return 1 + (this.channel.seatInfo?.guestCount ?? 0);
  }

  onDatagram(frame: Uint8Array): void {
    if (this.queued) return;
    const fits = frame.length > 1 && frame.length <= 1 + MAX_DATAGRAM_BYTES;
    const dropped = fits && this.seatApi ? this.seatApi.relay(frame) : 'malformed';
    if (dropped) this.services.metrics.countDrop(dropped, this.address);
  }

  /** Closes the socket if it has had no seat for too long. Call once a second. */
  sweep(): void {
    const { now, metrics } = this.services;
    if (this.channel.seatInfo) this.seatedAt = now();
    if (now() - this.seatedAt < UNSEATED_MS) return;
    metrics.countRefusal('unseated', this.address);
    this.channel.disconnect();
  }

  refuse(reason: ConnectionError): void {
    this.channel.emit('connectionError', reason);
    this.channel.disconnect();
  }

  private onEvent(name: unknown, payload: unknown, reply: Reply): void {
    const drop = (error: DropReason): void => {
      this.services.metrics.countDrop(error, this.address);
      reply({ error });
    };
    if (typeof name !== 'string' || !Object.hasOwn(REQUESTS, name)) return drop('malformed');
    const { success, output } = v.safeParse(REQUESTS[name as keyof Requests], payload);
    if (!success) return drop('malformed');
    if (name === 'route') this.route = (output as Requests['route']).route;
    if (name === 'route') return reply();
    if (name === 'ping') return reply({ isDegraded: !this.services.store.isReachable });
    if (name === 'host' || name === 'join') {
      if (this.queued || this.channel.seatInfo) return drop('malformed');
      const queued: (() => void)[] = (this.queued = []);
      return void this.hostOrJoin(output as Requests['host' | 'join']).then((result) => {
        this.queued = null;
        reply(result);
        for (const request of queued) request();
      });
    }
    if (this.queued) {
      if (this.queued.length >= MAX_QUEUED) return drop('rateLimited');
      return void this.queued.push(() => this.onEvent(name, payload, reply));
    }
    if (!this.seatApi) return drop('malformed');
    this.seatApi.request(name as keyof RoomRequests, output, (dropped) => {
      if ((name === 'leave' || name === 'unload') && this.channel.seatInfo) {
        this.channel.seatInfo = null;
        this.seatedAt = this.services.now();
      }
      if (dropped) drop(dropped);
      else reply();
    });
  }

  private async hostOrJoin(request: Requests['host' | 'join']): Promise<JoinReply> {
    const { services, channel, address } = this;
    if (this.hasGuessedTooOften && 'code' in request) return { error: 'tooManyGuesses' };
    this.seatApi?.close();
    this.seatApi = null;
    const result =
      'code' in request
        ? await joinRoom(services, channel, address, request)
        : await services.registry.host(channel, address, request);
    this.hasGuessedTooOften ||= result === 'tooManyGuesses';
    if (typeof result === 'string') {
      if (result === 'tooManyRooms' || result === 'tooManyGuesses' || result === 'busy')
        services.metrics.countRefusal(result, address);
      return { error: result };
    }
    const { holder, ...assignment } = result.assignment;
    this.seatApi = result.seatApi;
    if (!channel.isOpen) this.seatApi.close();
    return {
      ...assignment,
      ...services.networkInfo({ headers: this.client.handshake.headers, address }, holder),
    };
  }
}
