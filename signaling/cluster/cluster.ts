import type { Clock } from '../../shared/netcode/clock.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { RoomRegistry } from '../rooms/room-registry.ts';
import type { JoinResult } from '../rooms/seat-api.ts';
import type { RemoteRooms } from '../sockets/join-room.ts';
import type { SocketChannel } from '../sockets/socket-channel.ts';
import type { RedisPair } from '../store/redis-pair.ts';
import type { Message } from './messages.ts';
import { Peers } from './peers.ts';
import { RemoteClients } from './remote-clients.ts';
import { RemoteSeatApi, type ChannelsByRoom } from './remote-seat-api.ts';

/**
 * The sessions shared with one other node: its clients in this node's rooms, and this node's clients in its rooms.
 */
interface PeerLink {
  clients: RemoteClients;
  seatApis: Map<number, RemoteSeatApi>;
}

/**
 * Connects clients to rooms on other nodes. A room runs on one node, and the others only forward their clients'
 * messages. If any message may have been lost, the affected sockets are closed, and each page recovers by
 * reconnecting.
 */
export class Cluster implements RemoteRooms {
  readonly peers: Peers<Message>;
  private readonly links = new Map<string, PeerLink>();
  private readonly channelsByRoom: ChannelsByRoom = new Map();
  private lastChannelId = 0;

  constructor(
    node: string,
    wireVersion: string,
    redis: RedisPair,
    private readonly registry: RoomRegistry,
    private readonly now: Clock,
  ) {
    this.peers = new Peers<Message>(node, wireVersion, redis, {
      receive: (other, message) => this.receive(other, message),
      lost: (other) => this.disconnectAll(other),
    });
    redis.on('down', () => {
      for (const { seatApis } of this.links.values())
        for (const each of [...seatApis.values()]) each.cancelJoin();
    });
  }

  join(
    node: string,
    channel: SocketChannel,
    address: string,
    request: Requests['join'],
  ): Promise<JoinResult | null> {
    if (!this.peers.reaches(node)) return Promise.resolve(null);
    return new Promise((onResult) => {
      const { seatApis } = this.linkTo(node);
      const channelId = ++this.lastChannelId;
      const seatApi = new RemoteSeatApi({
        channelId,
        channel,
        onResult,
        channelsByRoom: this.channelsByRoom,
        now: this.now,
        send: (toRoom) => this.peers.send(node, { toRoom }),
        onClosed: () => seatApis.delete(channelId),
      });
      seatApis.set(channelId, seatApi);
      this.peers.send(node, { toRoom: { type: 'join', channelId, address, request } });
    });
  }

  close(): void {
    for (const node of [...this.links.keys()]) this.disconnectAll(node);
    this.peers.close();
  }

  private receive(node: string, message: Message): void {
    const { clients, seatApis } = this.linkTo(node);
    if ('toRoom' in message) return clients.receive(message.toRoom);
    const { channelId } = message.toPlayer;
    const seatApi = seatApis.get(channelId);
    if (seatApi) seatApi.receive(message.toPlayer);
    else this.peers.send(node, { toRoom: { type: 'gone', channelId } });
  }

  private disconnectAll(node: string): void {
    const { clients, seatApis } = this.linkTo(node);
    this.links.delete(node);
    clients.disconnectAll();
    for (const seatApi of [...seatApis.values()]) seatApi.disconnect();
  }

  private linkTo(node: string): PeerLink {
    const link = this.links.get(node) ?? {
      clients: new RemoteClients(this.registry, (toPlayer) => this.peers.send(node, { toPlayer })),
      seatApis: new Map<number, RemoteSeatApi>(),
    };
    this.links.set(node, link);
    return link;
  }
}
