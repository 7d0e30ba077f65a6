import { createShardedAdapter } from '@socket.io/redis-adapter';
import { Server, type Namespace } from 'socket.io';
import { BEAT_MS, LAPSE_MS, type Redis } from '../store/redis.ts';

export interface PeerListener<Message> {
  receive(node: string, message: Message): void;
  /** Some of what that node sent may never have come. */
  lost(node: string): void;
}

interface Batch<Message> {
  number: number;
  /** The sender has heard from the receiver. */
  hears: boolean;
  messages: Message[];
}

interface Peer<Message> {
  channel: Namespace;
  outbox: Message[];
  sent: number;
  /** The number of its last batch; 0 before the first. */
  heard: number;
  hearsUs: boolean;
  silentBeats: number;
}

/**
 * The other nodes of this version, over socket.io's sharded Redis adapter. Each pair has a namespace, and so a
 * channel, to itself: no node is sent what it does not need. Redis may drop what it is given, so batches are numbered.
 */
export class Peers<Message> {
  /** It has no port, so no client can reach its namespaces. */
  private readonly hub: Server;
  private readonly peers = new Map<string, Peer<Message>>();
  private readonly beating = setInterval(() => this.beat(), BEAT_MS);

  constructor(
    private readonly node: string,
    wireVersion: string,
    private readonly redis: Record<'publisher' | 'subscriber', Redis>,
    private readonly listener: PeerListener<Message>,
  ) {
    const { publisher, subscriber } = redis;
    // The adapter awaits neither. A channel that could not be had stays silent, and is opened afresh for that.
    const subscriptions = {
      sSubscribe: (...args: Parameters<Redis['sSubscribe']>) =>
        subscriber.sSubscribe(...args).catch(() => undefined),
      sUnsubscribe: (channel: string) => subscriber.sUnsubscribe(channel).catch(() => undefined),
    };
    const options = { channelPrefix: `glenhold:${wireVersion}`, subscriptionMode: 'static' } as const;
    this.hub = new Server({ adapter: createShardedAdapter(publisher, subscriptions, options) });
    this.hub.on('hello', (other: string) => this.greet(other));
    this.beat();
  }

  get count(): number {
    return [...this.peers.values()].filter(({ hearsUs }) => hearsUs).length;
  }

  reaches(node: string): boolean {
    return this.redis.publisher.isReady && !!this.peers.get(node)?.hearsUs;
  }

  /** All that is sent to one node in one turn of the event loop is one publication. */
  send(node: string, message: Message): void {
    const peer = this.peers.get(node);
    if (peer?.outbox.push(message) === 1) setImmediate(() => this.flush(peer));
  }

  close(): void {
    clearInterval(this.beating);
    for (const peer of this.peers.values()) this.flush(peer);
  }

  private greet(node: string): void {
    if (this.peers.has(node)) return;
    const channel = this.hub.of(`/${[this.node, node].sort().join('/')}`);
    const peer: Peer<Message> = { channel, outbox: [], sent: 0, heard: 0, hearsUs: false, silentBeats: 0 };
    this.peers.set(node, peer);
    channel.on('batch', ({ number, hears, messages }: Batch<Message>) => {
      if (peer.heard === 0) setImmediate(() => this.flush(peer));
      else if (number !== peer.heard + 1) this.listener.lost(node);
      Object.assign(peer, { heard: number, hearsUs: hears, silentBeats: 0 });
      for (const message of messages) this.listener.receive(node, message);
    });
    this.hub.serverSideEmit('hello', this.node);
    this.flush(peer);
  }

  private flush(peer: Peer<Message>): void {
    const batch: Batch<Message> = {
      number: ++peer.sent,
      hears: peer.heard > 0,
      messages: peer.outbox.splice(0),
    };
    if (this.redis.publisher.isReady) peer.channel.serverSideEmit('batch', batch);
  }

  /** While Redis itself is away, silence says nothing of a node, and its players may well be playing on. */
  private beat(): void {
    if (!this.redis.publisher.isReady || !this.redis.subscriber.isReady) return;
    this.hub.serverSideEmit('hello', this.node);
    for (const [node, peer] of this.peers) {
      this.flush(peer);
      if (++peer.silentBeats * BEAT_MS <= LAPSE_MS) continue;
      this.peers.delete(node);
      void peer.channel.adapter.close();
      this.hub._nsps.delete(peer.channel.name);
      this.listener.lost(node);
    }
  }
}
