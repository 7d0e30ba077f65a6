import * as v from 'valibot';
import { MAX_DATAGRAM_BYTES } from '../../shared/netcode/transport/link.ts';
import type { ConnectionError, JoinReply } from '../../shared/protocol/room-events.ts';
import { REQUESTS, type Requests } from '../../shared/protocol/room-requests.ts';
import type { NetworkInfoSource } from '../ice/ice-service.ts';
import type { RoomRequests, SeatApi } from '../rooms/seat-api.ts';
import type { FrameHandler } from './frame-meter.ts';
import { joinRoom, type JoinServices } from './join-room.ts';
import { SocketChannel } from './socket-channel.ts';
import type { Client } from './socket-server.ts';

export interface SocketServices extends JoinServices {
  networkInfo: NetworkInfoSource;
}

type Reply = (result?: JoinReply) => void;

/**
 * Serves one socket: validates each event against its schema, joins a room, and forwards later requests to its
 * SeatApi.
 */
export class SocketHandler implements FrameHandler {
  readonly channel: SocketChannel;
  route: Requests['route']['route'] = 'lobby';
  private seatApi: SeatApi | null = null;
  private isJoining = false;

  constructor(
    private readonly services: SocketServices,
    private readonly client: Client,
    private readonly address: string,
  ) {
    this.channel = new SocketChannel(client, services.metrics);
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
    const fits = frame.length > 1 && frame.length <= 1 + MAX_DATAGRAM_BYTES;
    if (!fits || !this.seatApi?.relay(frame)) this.services.metrics.totals.malformed++;
  }

  refuse(reason: ConnectionError): void {
    this.channel.emit('connectionError', reason);
    this.channel.disconnect();
  }

  private onEvent(name: unknown, payload: unknown, reply: Reply): void {
    const rejectMalformed = (): void => {
      this.services.metrics.totals.malformed++;
      reply({ error: 'malformed' });
    };
    if (typeof name !== 'string' || !Object.hasOwn(REQUESTS, name)) return rejectMalformed();
    const { success, output } = v.safeParse(REQUESTS[name as keyof Requests], payload);
    if (!success) return rejectMalformed();
    if (name === 'route') this.route = (output as Requests['route']).route;
    if (name === 'route' || name === 'ping') return reply();
    if (name === 'host' || name === 'join') {
      if (this.isJoining || this.channel.seatInfo) return rejectMalformed();
      return void this.hostOrJoin(output as Requests['host' | 'join']).then(reply);
    }
    if (!this.seatApi) return rejectMalformed();
    this.seatApi.request(name as keyof RoomRequests, output, (isValid) => {
      if (name === 'leave' || name === 'unload') this.channel.seatInfo = null;
      if (isValid) reply();
      else rejectMalformed();
    });
  }

  private async hostOrJoin(request: Requests['host' | 'join']): Promise<JoinReply> {
    const { services, channel, address } = this;
    this.isJoining = true;
    this.seatApi?.close();
    this.seatApi = null;
    const result =
      'code' in request
        ? await joinRoom(services, channel, address, request)
        : await services.registry.host(channel, address, request);
    this.isJoining = false;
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
