import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { MAX_DATAGRAM_BYTES } from '../../shared/netcode/transport/link.ts';
import type { Admission, ConnectionError, JoinError, JoinReply } from '../../shared/protocol/room-events.ts';
import { REQUESTS, type Requests } from '../../shared/protocol/room-requests.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Metrics } from '../http/metrics.ts';
import type { SeatApi, JoinResult, RoomRequests } from '../rooms/client-channel.ts';
import type { RoomRegistry } from '../rooms/room-registry.ts';
import type { Store } from '../store/store.ts';
import type { FrameHandler } from './connection-limiter.ts';
import { SocketChannel, type Client } from './socket-channel.ts';

/** A room that is between nodes is asked for again, for about as long as a node takes to be given up, twice over. */
const [RETRY_MS, MAX_JOIN_ATTEMPTS] = [250, 40];
const WRONG_GUESSES: JoinError[] = ['unknown', 'closed', 'password'];

export interface SocketServices {
  registry: RoomRegistry;
  cluster: Cluster | null;
  store: Store;
  metrics: Metrics;
  /** The part of an admission that depends on how the player reached the server. */
  networkInfo(client: Client, holder: string): Pick<Admission, 'iceServers' | 'lanAddress'>;
}

type Reply = (entry?: JoinReply) => void;

/** Serves one socket: parses each event by its schema, finds its room on whichever node, and passes the rest on to it. */
export class SocketHandler implements FrameHandler {
  readonly channel: SocketChannel;
  route: Requests['route']['route'] = 'lobby';
  private seatApi: SeatApi | null = null;
  private isEntering = false;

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
        (entry) => typeof reply === 'function' && !this.channel.closeIfStalled() && (reply as Reply)(entry),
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
    const refuse = (): void => {
      this.services.metrics.totals.malformed++;
      reply({ error: 'malformed' });
    };
    if (typeof name !== 'string' || !Object.hasOwn(REQUESTS, name)) return refuse();
    const { success, output } = v.safeParse(REQUESTS[name as keyof Requests], payload);
    if (!success) return refuse();
    if (name === 'route') this.route = (output as Requests['route']).route;
    if (name === 'route' || name === 'ping') return reply();
    if (name === 'host' || name === 'join') {
      if (this.isEntering || this.channel.seatInfo) return refuse();
      return void this.enter(output as Requests['host' | 'join']).then(reply);
    }
    if (!this.seatApi) return refuse();
    this.seatApi.request(name as keyof RoomRequests, output, (isValid) => {
      if (name === 'leave' || name === 'unload') this.channel.seatInfo = null;
      if (isValid) reply();
      else refuse();
    });
  }

  private async enter(request: Requests['host' | 'join']): Promise<JoinReply> {
    const { services, channel, address } = this;
    this.isEntering = true;
    this.seatApi?.close();
    this.seatApi = null;
    const result =
      'code' in request
        ? await this.joinRateLimited(request)
        : await services.registry.host(channel, address, request);
    this.isEntering = false;
    if (typeof result === 'string') {
      if (result === 'tooManyRooms' || result === 'tooManyGuesses' || result === 'busy')
        services.metrics.countRefusal(result, address);
      return { error: result };
    }
    const { holder, ...assignment } = result.assignment;
    this.seatApi = result.seatApi;
    if (!channel.isOpen) this.seatApi.close();
    return { ...assignment, ...services.networkInfo(this.client, holder) };
  }

  /** A guess is paid for first and refunded if it is right, so that many at once gain nothing. A ticket is no guess. */
  private async joinRateLimited(request: Requests['join']): Promise<JoinResult> {
    const { store, registry, metrics } = this.services;
    if (request.password === '' && registry.reopenRight(request) !== 'never')
      return this.findAndJoin(request);
    if (!(await store.consume('guesses', this.address))) return 'tooManyGuesses';
    const result = await this.findAndJoin(request);
    if (WRONG_GUESSES.includes(result as JoinError)) metrics.countRefusal('wrongGuess', this.address);
    else store.refund('guesses', this.address);
    return result;
  }

  private async findAndJoin(request: Requests['join']): Promise<JoinResult> {
    const {
      services: { registry, cluster },
      channel,
      address,
    } = this;
    for (let tries = 0; tries < MAX_JOIN_ATTEMPTS && channel.isOpen; tries++) {
      const found = await registry.join(channel, address, request);
      const result =
        found && typeof found === 'object' && 'node' in found
          ? await cluster?.join(found.node, channel, address, request)
          : found;
      if (result) return result;
      await sleep(RETRY_MS);
    }
    return 'busy';
  }
}
