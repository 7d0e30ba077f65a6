import { randomBytes } from 'node:crypto';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Listing } from '../../shared/protocol/room-state.ts';
import { RATES } from '../config/limits.ts';
import { memoryCheckpointStore } from './checkpoint-store.ts';
import {
  MAX_SAMPLED_ROOMS,
  type Quota,
  type ReopenRight,
  type RoomLocation,
  type RoomRecord,
  type Store,
} from './store.ts';

/** How many closed rooms are remembered, so that a late guest is told "closed" rather than "unknown". */
const CLOSED_REMEMBERED = 5000;

/** The store of a single node. */
export class MemoryStore implements Store {
  readonly node = randomBytes(12).toString('base64url');
  readonly checkpoints = memoryCheckpointStore();
  readonly isReachable = true;
  onRoomsLost = null;
  readonly rates = {
    connections: new RateLimiterMemory(RATES.connections),
    rooms: new RateLimiterMemory(RATES.rooms),
    guesses: new RateLimiterMemory(RATES.guesses),
  };
  /** By `${quota}:${address}`. */
  readonly counts = new Map<string, number>();
  private readonly open = new Map<string, Listing | null>();
  private readonly closed = new Set<string>();

  find(code: string, reopenRight: ReopenRight): Promise<RoomLocation> {
    if (!this.open.has(code)) {
      if (this.closed.has(code) && reopenRight !== 'always') return Promise.resolve('closed');
      if (reopenRight === 'never') return Promise.resolve('unknown');
      this.closed.delete(code);
      this.open.set(code, null);
    }
    return Promise.resolve({ node: this.node, ticket: null });
  }

  save(code: string, { listing }: RoomRecord): Promise<boolean> {
    this.open.set(code, listing);
    return Promise.resolve(true);
  }

  close(code: string): void {
    this.open.delete(code);
    this.closed.add(code);
    if (this.closed.size > CLOSED_REMEMBERED) this.closed.delete(this.closed.values().next().value ?? '');
  }

  list(): Promise<Listing[]> {
    return Promise.resolve(
      [...this.open.values()].filter((listing) => listing !== null).slice(0, MAX_SAMPLED_ROOMS),
    );
  }

  acquire(quota: Quota, address: string, limit: number): Promise<boolean> {
    const count = this.counts.get(`${quota}:${address}`) ?? 0;
    if (count < limit) this.counts.set(`${quota}:${address}`, count + 1);
    return Promise.resolve(count < limit);
  }

  release(quota: Quota, address: string): void {
    const count = this.counts.get(`${quota}:${address}`) ?? 0;
    if (count > 1) this.counts.set(`${quota}:${address}`, count - 1);
    else this.counts.delete(`${quota}:${address}`);
  }

  consume(rate: keyof typeof RATES, address: string): Promise<boolean> {
    return this.rates[rate].consume(address).then(
      () => true,
      () => false,
    );
  }

  shutDown(): Promise<void> {
    return Promise.resolve();
  }
}
