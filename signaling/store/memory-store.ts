import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Listing } from '../../shared/protocol/room-state.ts';
import { RATES } from '../config/limits.ts';
import { newId } from '../rooms/room.ts';
import { checkpointsInMemory } from './checkpoint-store.ts';
import {
  MOST_SAMPLED,
  type Holding,
  type Opens,
  type RoomRecord,
  type Store,
  type Whereabouts,
} from './store.ts';

/** So many closed rooms are remembered, to tell a late guest "closed" and not "unknown". */
const CLOSED_REMEMBERED = 5000;

/** The store of a server that is one node. */
export class MemoryStore implements Store {
  readonly node = newId();
  readonly checkpoints = checkpointsInMemory();
  readonly isReachable = true;
  onForgotten = null;
  readonly rates = {
    dials: new RateLimiterMemory(RATES.dials),
    rooms: new RateLimiterMemory(RATES.rooms),
    guesses: new RateLimiterMemory(RATES.guesses),
  };
  /** By `${what}:${address}`. */
  readonly held = new Map<string, number>();
  private readonly open = new Map<string, Listing | null>();
  private readonly closed = new Set<string>();

  find(code: string, opens: Opens): Promise<Whereabouts> {
    if (!this.open.has(code)) {
      if (this.closed.has(code) && opens !== 'always') return Promise.resolve('closed');
      if (opens === 'never') return Promise.resolve('unknown');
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
      [...this.open.values()].filter((listing) => listing !== null).slice(0, MOST_SAMPLED),
    );
  }

  hold(what: Holding, address: string, most: number): Promise<boolean> {
    const count = this.held.get(`${what}:${address}`) ?? 0;
    if (count < most) this.held.set(`${what}:${address}`, count + 1);
    return Promise.resolve(count < most);
  }

  release(what: Holding, address: string): void {
    const count = this.held.get(`${what}:${address}`) ?? 0;
    if (count > 1) this.held.set(`${what}:${address}`, count - 1);
    else this.held.delete(`${what}:${address}`);
  }

  spend(rate: keyof typeof RATES, address: string): Promise<boolean> {
    return this.rates[rate].consume(address).then(
      () => true,
      () => false,
    );
  }

  refund(rate: keyof typeof RATES, address: string): void {
    void this.rates[rate].reward(address);
  }

  retire(): Promise<void> {
    return Promise.resolve();
  }
}
