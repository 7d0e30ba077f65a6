import { RateLimiterRedis, type RateLimiterAbstract } from 'rate-limiter-flexible';
import type { Listing } from '../../shared/protocol/room-state.ts';
import { RATES } from '../config/limits.ts';
import type { Checkpoints } from './checkpoint-store.ts';
import { MemoryStore } from './memory-store.ts';
import { CLOSE, COUNT, FIND, LIST, SAVE } from './redis-scripts.ts';
import { BEAT_MS, LAPSE_MS, type Redis } from './redis.ts';
import {
  MOST_SAMPLED,
  type Holding,
  type Opens,
  type RoomRecord,
  type Store,
  type Whereabouts,
} from './store.ts';

/** A Redis that has restarted knows no rooms. Their nodes get this long to save them before any is taken. */
const GRACE_MS = 2500;
const ANSWER_MS = 1000;
const CHECKPOINT_SECONDS = 3600;

/** The store of several nodes. Each keeps its own part in memory too, and goes by that while Redis is away. */
export class RedisStore implements Store {
  private readonly own = new MemoryStore();
  readonly node = this.own.node;
  onForgotten: (() => void) | null = null;
  private readonly rates: Record<keyof typeof RATES, RateLimiterAbstract>;
  private readonly beating = setInterval(() => void this.beat(), BEAT_MS);
  private mayTakeAt = 0;
  private isRetired = false;

  readonly checkpoints: Checkpoints = {
    save: async (key, checkpoint) => {
      await this.own.checkpoints.save(key, checkpoint);
      await this.ask(
        'SET',
        `glenhold:checkpoint:${key}`,
        Buffer.from(checkpoint).toString('base64'),
        'EX',
        CHECKPOINT_SECONDS,
      );
    },
    load: async (key) => {
      const kept = await this.ask<string>('GET', `glenhold:checkpoint:${key}`);
      return kept === null ? this.own.checkpoints.load(key) : new Uint8Array(Buffer.from(kept, 'base64'));
    },
    forget: async (key) => {
      await this.own.checkpoints.forget(key);
      await this.ask('DEL', `glenhold:checkpoint:${key}`);
    },
  };

  private constructor(private readonly redis: Redis) {
    const shared = (rate: keyof typeof RATES): RateLimiterRedis =>
      new RateLimiterRedis({
        ...RATES[rate],
        keyPrefix: `glenhold:${rate}`,
        storeClient: redis,
        useRedisPackage: true,
      });
    this.rates = { dials: shared('dials'), rooms: shared('rooms'), guesses: shared('guesses') };
    redis.on('ready', () => {
      this.mayTakeAt = Date.now() + GRACE_MS;
      void this.beat().then(() => this.remind());
    });
  }

  static async open(redis: Redis): Promise<RedisStore> {
    const store = new RedisStore(redis);
    await store.beat();
    return store;
  }

  get isReachable(): boolean {
    return this.redis.isReady;
  }

  async find(code: string, opens: Opens): Promise<Whereabouts | null> {
    const [node = 'unsure', ticket] =
      (await this.run<string[]>(FIND, code, opens, Date.now() >= this.mayTakeAt)) ?? [];
    if (node === 'unsure') return null;
    return node === 'closed' || node === 'unknown' ? node : { node, ticket: ticket || null };
  }

  async save(code: string, record: RoomRecord): Promise<boolean> {
    void this.own.save(code, record);
    return (await this.run(SAVE, code, record.ticket, JSON.stringify(record.listing))) !== 0;
  }

  close(code: string): void {
    this.own.close(code);
    void this.run(CLOSE, code);
  }

  async list(): Promise<Listing[]> {
    const listings = await this.run<string[]>(LIST, MOST_SAMPLED);
    return listings?.map((each) => JSON.parse(each) as Listing) ?? this.own.list();
  }

  async hold(what: Holding, address: string, most: number): Promise<boolean> {
    if (!(await this.own.hold(what, address, most))) return false;
    const isWithin = ((await this.count(`${what}:${address}`)) ?? 0) <= most;
    if (!isWithin) this.release(what, address);
    return isWithin;
  }

  release(what: Holding, address: string): void {
    this.own.release(what, address);
    void this.count(`${what}:${address}`);
  }

  async spend(rate: keyof typeof RATES, address: string): Promise<boolean> {
    if (!(await this.own.spend(rate, address))) return false;
    const spent = await this.within(() => this.rates[rate].penalty(address));
    return (spent?.consumedPoints ?? 0) <= RATES[rate].points;
  }

  refund(rate: keyof typeof RATES, address: string): void {
    this.own.refund(rate, address);
    void this.within(() => this.rates[rate].reward(address));
  }

  async retire(): Promise<void> {
    clearInterval(this.beating);
    const leaving = this.ask('DEL', `glenhold:node:${this.node}`);
    this.isRetired = true;
    await leaving;
  }

  /** If this node's mark had lapsed, as in a long stall, others may have taken its rooms. */
  private async beat(): Promise<void> {
    const was = await this.ask('SET', `glenhold:node:${this.node}`, 1, 'PX', LAPSE_MS, 'GET');
    if (was === null && this.isReachable) this.remind();
  }

  private remind(): void {
    for (const key of this.own.held.keys()) void this.count(key);
    this.onForgotten?.();
  }

  private count(key: string): Promise<number | null> {
    return this.run(COUNT, key, this.own.held.get(key) ?? 0);
  }

  private run<Reply>(script: string, ...args: (string | number | boolean)[]): Promise<Reply | null> {
    return this.ask('EVAL', script, 0, this.node, ...args);
  }

  private ask<Reply>(...words: (string | number | boolean)[]): Promise<Reply | null> {
    return this.within(() => this.redis.sendCommand<Reply>(words.map(String)));
  }

  /** Null if Redis is away, slow or in error. Nothing that waits for it may stop a match. */
  private within<Reply>(request: () => Promise<Reply>): Promise<Reply | null> {
    if (this.isRetired || !this.isReachable) return Promise.resolve(null);
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ANSWER_MS, null);
      void request()
        .then(resolve, (error: unknown) => {
          this.redis.emit('error', error);
          resolve(null);
        })
        .finally(() => clearTimeout(timer));
    });
  }
}
