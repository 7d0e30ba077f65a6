import { createShardedAdapter } from '@socket.io/redis-adapter';
import { Server, type Namespace } from 'socket.io';
import type { RedisPair } from '../store/redis-pair.ts';
import { HEARTBEAT_MS, NODE_TIMEOUT_MS, type Redis } from '../store/redis.ts';

export interface PeerListener<Message> {
  receive(node: string, message: Message): void;
  /** Some messages from that node may have been lost. */
  lost(node: string): void;
}

interface Batch<Message> {
  sequence: number;
  /** The sender has received a batch from the receiver. */
  hasReceived: boolean;
  messages: Message[];
}

interface Peer<Message> {
  channel: Namespace;
  outbox: Message[];
  lastSent: number;
  /** The sequence number of its last batch; 0 before the first. */
  lastReceived: number;
  /** It has reported receiving our batches. */
  isConfirmed: boolean;
  missedHeartbeats: number;
}

/**
 * Messaging with the other nodes of this version, over socket.io's sharded Redis adapter. Each pair of nodes has its
 * own namespace, and so its own Redis channel, so a node receives only its own traffic. Redis may drop messages, so
 * batches have sequence numbers.
 */
export class Peers<Message> {
  /** It listens on no port, so no client can reach its namespaces. */
  private readonly io: Server;
  private readonly peers = new Map<string, Peer<Message>>();
  private readonly heartbeatTimer = setInterval(() => this.heartbeat(), HEARTBEAT_MS);

  constructor(
    private readonly node: string,
    wireVersion: string,
    private readonly redis: RedisPair,
    private readonly listener: PeerListener<Message>,
  ) {
    const { publisher, subscriber } = redis;
    // The adapter awaits neither call, so errors are caught here. A failed subscription stays silent, times out, and
    // is opened again.
    const subscriptions = {
      sSubscribe: (...args: Parameters<Redis['sSubscribe']>) =>
        subscriber.sSubscribe(...args).catch(() => undefined),
      sUnsubscribe: (channel: string) => subscriber.sUnsubscribe(channel).catch(() => undefined),
    };
    const options = { channelPrefix: `glenhold:${wireVersion}`, subscriptionMode: 'static' } as const;
    this.io = new Server({ adapter: createShardedAdapter(publisher, subscriptions, options) });
    this.io.on('hello', (other: string) => this.addPeer(other));
    redis.on('up', () => {
      for (const peer of this.peers.values()) peer.missedHeartbeats = 0;
      this.heartbeat();
    });
    this.heartbeat();
  }

  get count(): number {
    return [...this.peers.values()].filter(({ isConfirmed }) => isConfirmed).length;
  }

  reaches(node: string): boolean {
    return this.redis.isResponsive && !!this.peers.get(node)?.isConfirmed;
  }

  /** Messages to one node in one turn of the event loop are published as one batch. */
  send(node: string, message: Message): void {
    const peer = this.peers.get(node);
    if (peer?.outbox.push(message) === 1) setImmediate(() => this.flush(peer));
  }

  close(): void {
    clearInterval(this.heartbeatTimer);
    for (const peer of this.peers.values()) this.flush(peer);
  }

  private addPeer(node: string): void {
    if (this.peers.has(node)) return;
    const channel = this.io.of(`/${[this.node, node].sort().join('/')}`);
    const peer: Peer<Message> = {
      channel,
      outbox: [],
      lastSent: 0,
      lastReceived: 0,
      isConfirmed: false,
      missedHeartbeats: 0,
    };
    this.peers.set(node, peer);
    channel.on('batch', ({ sequence, hasReceived, messages }: Batch<Message>) => {
      if (peer.lastReceived === 0) setImmediate(() => this.flush(peer));
      else if (sequence !== peer.lastReceived + 1) this.listener.lost(node);
      peer.lastReceived = sequence;
      peer.isConfirmed = hasReceived;
      peer.missedHeartbeats = 0;
      for (const message of messages) this.listener.receive(node, message);
    });
    this.io.serverSideEmit('hello', this.node);
    this.flush(peer);
  }

  private flush(peer: Peer<Message>): void {
    const batch: Batch<Message> = {
      sequence: ++peer.lastSent,
      hasReceived: peer.lastReceived > 0,
      messages: peer.outbox.splice(0),
    };
    if (this.redis.mayPublish) peer.channel.serverSideEmit('batch', batch);
  }

  /** While Redis is silent, no peer is timed out: its silence means nothing, and its players may still be playing. */
  private heartbeat(): void {
    if (!this.redis.isResponsive) return;
    this.io.serverSideEmit('hello', this.node);
    for (const [node, peer] of this.peers) {
      this.flush(peer);
      if (++peer.missedHeartbeats * HEARTBEAT_MS <= NODE_TIMEOUT_MS) continue;
      this.peers.delete(node);
      void peer.channel.adapter.close();
      this.io._nsps.delete(peer.channel.name);
      this.listener.lost(node);
    }
  }
}
