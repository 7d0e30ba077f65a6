import type { Clock } from '../../shared/netcode/transport/link.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { Entrance } from '../rooms/client-channel.ts';
import type { Registry } from '../rooms/room-registry.ts';
import type { SocketLine } from '../sockets/socket-channel.ts';
import type { Redis } from '../store/redis.ts';
import type { Message } from './messages.ts';
import { Peers } from './peers.ts';
import { Visitors } from './remote-clients.ts';
import { RemoteDesk, type Neighbours } from './remote-seat-api.ts';

/** All that this node has to do with one other. */
interface Dealings {
  visitors: Visitors;
  desks: Map<number, RemoteDesk>;
}

/**
 * Joins players to rooms on other nodes. A room runs on one node, and every other only carries its players' words
 * there and back. Whenever any may have been lost, the sockets concerned are closed: a page that dials again mends all.
 */
export class Cluster {
  readonly peers: Peers<Message>;
  private readonly dealings = new Map<string, Dealings>();
  private readonly neighbours: Neighbours = new Map();
  private lines = 0;

  constructor(
    node: string,
    wireVersion: string,
    redis: Record<'publisher' | 'subscriber', Redis>,
    private readonly registry: Registry,
    private readonly now: Clock,
  ) {
    this.peers = new Peers<Message>(node, wireVersion, redis, {
      receive: (other, message) => this.receive(other, message),
      lost: (other) => this.sever(other),
    });
  }

  /** Null if that node cannot be reached, or has not the room. */
  join(node: string, line: SocketLine, address: string, request: Requests['join']): Promise<Entrance | null> {
    if (!this.peers.reaches(node)) return Promise.resolve(null);
    return new Promise((entered) => {
      const [{ desks }, number] = [this.with(node), ++this.lines];
      const desk = new RemoteDesk({
        number,
        line,
        entered,
        neighbours: this.neighbours,
        now: this.now,
        send: (toRoom) => this.peers.send(node, { toRoom }),
        closed: () => desks.delete(number),
      });
      desks.set(number, desk);
      this.peers.send(node, { toRoom: { type: 'join', line: number, address, request } });
    });
  }

  close(): void {
    for (const node of [...this.dealings.keys()]) this.sever(node);
    this.peers.close();
  }

  private receive(node: string, message: Message): void {
    const { visitors, desks } = this.with(node);
    if ('toRoom' in message) return visitors.receive(message.toRoom);
    const { line } = message.toPlayer;
    if (desks.has(line)) desks.get(line)?.receive(message.toPlayer);
    else this.peers.send(node, { toRoom: { type: 'gone', line } });
  }

  private sever(node: string): void {
    const { visitors, desks } = this.with(node);
    this.dealings.delete(node);
    visitors.sever();
    for (const desk of [...desks.values()]) desk.sever();
  }

  private with(node: string): Dealings {
    const dealings = this.dealings.get(node) ?? {
      visitors: new Visitors(this.registry, (toPlayer) => this.peers.send(node, { toPlayer })),
      desks: new Map<number, RemoteDesk>(),
    };
    this.dealings.set(node, dealings);
    return dealings;
  }
}
