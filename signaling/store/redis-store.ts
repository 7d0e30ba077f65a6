import { RateLimiterRedis, type RateLimiterAbstract } from 'rate-limiter-flexible';
import type { Listing } from '../../shared/protocol/room-state.ts';
import { RATES } from '../config/limits.ts';
import { CHECKPOINT_SECONDS, type CheckpointStore } from './checkpoint-store.ts';
import { MemoryStore } from './memory-store.ts';
import { CLOSE, COUNT, FIND, LIST, SAVE } from './redis-scripts.ts';
import { COMMAND_TIMEOUT_MS, type RedisPair } from './redis-pair.ts';
import { HEARTBEAT_MS, NODE_TIMEOUT_MS } from './redis.ts';
import {
  MAX_SAMPLED_ROOMS,
  type Quota,
  type ReopenRight,
  type RoomRecord,
  type Store,
  type RoomLocation,
} from './store.ts';

/**
 * After Redis has restarted or hung, no node seems alive. Each gets this long to save its rooms again, before another
 * node may take one over.
 */
const GRACE_MS = 2500;
/** Kept as released, so that nodes of different versions count against the same keys. */
const RATE_KEY_PREFIXES = {
  connections: 'glenhold:dials',
  rooms: 'glenhold:rooms',
  guesses: 'glenhold:guesses',
};

/**
 * The store of a cluster. Each node also keeps its own part in memory, and falls back on that while Redis is down.
 */
export class RedisStore implements Store {
  private readonly local = new MemoryStore();
  readonly node = this.local.node;
  onRoomsLost: (() => void) | null = null;
  private readonly rates: Record<keyof typeof RATES, RateLimiterAbstract>;
  private readonly heartbeatTimer = setInterval(() => void this.heartbeat(), HEARTBEAT_MS);
  private mayTakeAt = 0;
  /** False while Redis refuses writes, as when it is out of memory. */
  private isWritable = true;
  private isShutDown = false;

  readonly checkpoints: CheckpointStore = {
    save: async (key, checkpoint) => {
      await this.local.checkpoints.save(key, checkpoint);
      await this.command(
        'SET',
        `glenhold:checkpoint:${key}`,
        Buffer.from(checkpoint).toString('base64'),
        'EX',
        CHECKPOINT_SECONDS,
      );
    },
    load: async (key) => {
      const stored = await this.command<string>('GET', `glenhold:checkpoint:${key}`);
      return stored === null
        ? this.local.checkpoints.load(key)
        : new Uint8Array(Buffer.from(stored, 'base64'));
    },
    delete: async (key) => {
      await this.local.checkpoints.delete(key);
      await this.command('DEL', `glenhold:checkpoint:${key}`);
    },
  };

  private constructor(private readonly redis: RedisPair) {
    const shared = (rate: keyof typeof RATES): RateLimiterRedis =>
      new RateLimiterRedis({
        ...RATES[rate],
        keyPrefix: RATE_KEY_PREFIXES[rate],
        storeClient: redis.publisher,
        useRedisPackage: true,
      });
    this.rates = { connections: shared('connections'), rooms: shared('rooms'), guesses: shared('guesses') };
    redis.on('up', () => {
      this.mayTakeAt = Date.now() + GRACE_MS;
      void this.heartbeat().then(() => this.republish());
    });
  }

  static async open(redis: RedisPair): Promise<RedisStore> {
    const store = new RedisStore(redis);
    await store.heartbeat();
    return store;
  }

  get isReachable(): boolean {
    return this.redis.isResponsive && this.isWritable;
  }

  async find(code: string, reopenRight: ReopenRight): Promise<RoomLocation | null> {
    const run = (mayTake: boolean): Promise<string[] | null> =>
      this.runScript(FIND, code, reopenRight, mayTake);
    // A hung Redis runs its queued commands when it wakes, before any heartbeat. So the first one never takes a room.
    const first = await run(false);
    const mayTake = first?.[0] === 'unsure' && this.isWritable && Date.now() >= this.mayTakeAt;
    const [node = 'unsure', ticket] = (mayTake ? await run(true) : first) ?? [];
    if (node === 'unsure') return null;
    return node === 'closed' || node === 'unknown' ? node : { node, ticket: ticket || null };
  }

  async save(code: string, record: RoomRecord): Promise<boolean> {
    void this.local.save(code, record);
    return (await this.runScript(SAVE, code, record.ticket, JSON.stringify(record.listing))) !== 0;
  }

  close(code: string): void {
    this.local.close(code);
    void this.runScript(CLOSE, code);
  }

  async list(): Promise<Listing[]> {
    const listings = await this.runScript<string[]>(LIST, MAX_SAMPLED_ROOMS);
    return listings?.map((each) => JSON.parse(each) as Listing) ?? this.local.list();
  }

  async acquire(quota: Quota, address: string, limit: number): Promise<boolean> {
    if (!(await this.local.acquire(quota, address, limit))) return false;
    const isWithin = ((await this.syncCount(`${quota}:${address}`)) ?? 0) <= limit;
    if (!isWithin) this.release(quota, address);
    return isWithin;
  }

  release(quota: Quota, address: string): void {
    this.local.release(quota, address);
    void this.syncCount(`${quota}:${address}`);
  }

  async consume(rate: keyof typeof RATES, address: string): Promise<boolean> {
    if (!(await this.local.consume(rate, address))) return false;
    const spent = await this.withTimeout(() => this.rates[rate].penalty(address));
    return (spent?.consumedPoints ?? 0) <= RATES[rate].points;
  }

  async shutDown(): Promise<void> {
    clearInterval(this.heartbeatTimer);
    const deleting = this.command('DEL', `glenhold:node:${this.node}`);
    this.isShutDown = true;
    await deleting;
  }

  /** If this node's key had expired, as after a long stall, other nodes may have taken over its rooms. */
  private async heartbeat(): Promise<void> {
    const args = ['SET', `glenhold:node:${this.node}`, '1', 'PX', `${NODE_TIMEOUT_MS}`, 'GET'];
    const reply = await this.withTimeout(async () => ({
      previous: await this.redis.publisher.sendCommand<string | null>(args),
    }));
    if (reply && !this.isWritable) this.mayTakeAt = Date.now() + GRACE_MS;
    this.isWritable = reply !== null;
    if (reply?.previous === null) this.republish();
  }

  private republish(): void {
    for (const key of this.local.counts.keys()) void this.syncCount(key);
    this.onRoomsLost?.();
  }

  private syncCount(key: string): Promise<number | null> {
    return this.runScript(COUNT, key, this.local.counts.get(key) ?? 0);
  }

  private runScript<Reply>(script: string, ...args: (string | number | boolean)[]): Promise<Reply | null> {
    return this.command('EVAL', script, 0, this.node, ...args);
  }

  private command<Reply>(...args: (string | number | boolean)[]): Promise<Reply | null> {
    return this.withTimeout(() => this.redis.publisher.sendCommand<Reply>(args.map(String)));
  }

  /** Null if Redis is down, slow or returns an error, so that a Redis failure never stops a match. */
  private withTimeout<Reply>(request: () => Promise<Reply>): Promise<Reply | null> {
    if (this.isShutDown || !this.redis.isResponsive) return Promise.resolve(null);
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, COMMAND_TIMEOUT_MS, null);
      void request()
        .then(resolve, (error: unknown) => {
          this.redis.publisher.emit('error', error);
          resolve(null);
        })
        .finally(() => clearTimeout(timer));
    });
  }
}
