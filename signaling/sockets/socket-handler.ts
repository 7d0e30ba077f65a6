import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { MAX_DATAGRAM_BYTES } from '../../shared/netcode/transport/link.ts';
import type { Admission, ConnectionError, JoinError, JoinReply } from '../../shared/protocol/room-events.ts';
import { REQUESTS, type Requests } from '../../shared/protocol/room-requests.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Metrics } from '../http/metrics.ts';
import type { Desk, Entrance, RoomRequests } from '../rooms/client-channel.ts';
import type { Registry } from '../rooms/room-registry.ts';
import type { Store } from '../store/store.ts';
import type { Visitor } from './connection-limiter.ts';
import { SocketLine, type Client } from './socket-channel.ts';

/** A room that is between nodes is asked for again, for about as long as a node takes to be given up, twice over. */
const [RETRY_MS, MOST_TRIES] = [250, 40];
const WRONG_GUESSES: JoinError[] = ['unknown', 'closed', 'password'];

export interface Frontage {
  registry: Registry;
  cluster: Cluster | null;
  store: Store;
  metrics: Metrics;
  /** The part of an admission that depends on how the player reached the server. */
  directions(client: Client, holder: string): Pick<Admission, 'iceServers' | 'lanAddress'>;
}

type Answer = (entry?: JoinReply) => void;

/** Serves one socket: parses each event by its schema, finds its room on whichever node, and passes the rest on to it. */
export class Reception implements Visitor {
  readonly line: SocketLine;
  route: Requests['route']['route'] = 'lobby';
  private desk: Desk | null = null;
  private isEntering = false;

  constructor(
    private readonly frontage: Frontage,
    private readonly client: Client,
    private readonly address: string,
  ) {
    this.line = new SocketLine(client, frontage.metrics);
    client.onAny((name: unknown, payload: unknown, answer: unknown) =>
      this.dispatch(
        name,
        payload,
        (entry) => typeof answer === 'function' && !this.line.isHopeless() && (answer as Answer)(entry),
      ),
    );
    // Without a listener, an event that a client names "error" would be thrown.
    client.on('error', () => undefined);
    client.on('disconnect', () => this.desk?.close());
  }

  get shares(): number {
    return 1 + (this.line.standing?.guests ?? 0);
  }

  datagram(frame: Uint8Array): void {
    const fits = frame.length > 1 && frame.length <= 1 + MAX_DATAGRAM_BYTES;
    if (!fits || !this.desk?.relay(frame)) this.frontage.metrics.totals.malformed++;
  }

  rebuff(reason: ConnectionError): void {
    this.line.emit('connectionError', reason);
    this.line.hangUp();
  }

  private dispatch(name: unknown, payload: unknown, answer: Answer): void {
    const refuse = (): void => {
      this.frontage.metrics.totals.malformed++;
      answer({ error: 'malformed' });
    };
    if (typeof name !== 'string' || !Object.hasOwn(REQUESTS, name)) return refuse();
    const { success, output } = v.safeParse(REQUESTS[name as keyof Requests], payload);
    if (!success) return refuse();
    if (name === 'route') this.route = (output as Requests['route']).route;
    if (name === 'route' || name === 'ping') return answer();
    if (name === 'host' || name === 'join') {
      if (this.isEntering || this.line.standing) return refuse();
      return void this.enter(output as Requests['host' | 'join']).then(answer);
    }
    if (!this.desk) return refuse();
    this.desk.request(name as keyof RoomRequests, output, (wasInOrder) => {
      if (name === 'leave' || name === 'unload') this.line.standing = null;
      if (wasInOrder) answer();
      else refuse();
    });
  }

  private async enter(request: Requests['host' | 'join']): Promise<JoinReply> {
    const { frontage, line, address } = this;
    this.isEntering = true;
    this.desk?.close();
    this.desk = null;
    const entrance =
      'code' in request ? await this.guess(request) : await frontage.registry.host(line, address, request);
    this.isEntering = false;
    if (typeof entrance === 'string') {
      if (entrance === 'tooManyRooms' || entrance === 'tooManyGuesses' || entrance === 'busy')
        frontage.metrics.refuse(entrance, address);
      return { error: entrance };
    }
    const { holder, ...seating } = entrance.seating;
    this.desk = entrance.desk;
    if (!line.isOpen) this.desk.close();
    return { ...seating, ...frontage.directions(this.client, holder) };
  }

  /** A guess is paid for first and refunded if it is right, so that many at once gain nothing. A ticket is no guess. */
  private async guess(request: Requests['join']): Promise<Entrance> {
    const { store, registry, metrics } = this.frontage;
    if (request.password === '' && registry.opens(request) !== 'never') return this.join(request);
    if (!(await store.spend('guesses', this.address))) return 'tooManyGuesses';
    const entrance = await this.join(request);
    if (WRONG_GUESSES.includes(entrance as JoinError)) metrics.refuse('wrongGuess', this.address);
    else store.refund('guesses', this.address);
    return entrance;
  }

  private async join(request: Requests['join']): Promise<Entrance> {
    const {
      frontage: { registry, cluster },
      line,
      address,
    } = this;
    for (let tries = 0; tries < MOST_TRIES && line.isOpen; tries++) {
      const found = await registry.join(line, address, request);
      const entrance =
        found && typeof found === 'object' && 'node' in found
          ? await cluster?.join(found.node, line, address, request)
          : found;
      if (entrance) return entrance;
      await sleep(RETRY_MS);
    }
    return 'busy';
  }
}
