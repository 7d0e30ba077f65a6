import type { Clock } from '../clock.ts';
import { MAX_DATAGRAM_BYTES } from './link.ts';

/** So much a second, with what goes unspent saved up for a burst. */
export class TokenBucket {
  private tokens: number;
  private refilledAt: number;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
    private readonly now: Clock,
  ) {
    this.tokens = burst;
    this.refilledAt = now();
  }

  /** False, and nothing is spent, if there is not so much. */
  spend(cost = 1): boolean {
    const now = this.now();
    this.tokens = Math.min(
      this.burst,
      this.tokens + (Math.max(0, now - this.refilledAt) * this.perSecond) / 1000,
    );
    this.refilledAt = now;
    if (this.tokens < cost) return false;
    this.tokens -= cost;
    return true;
  }
}

/** What a guest may send towards its master, in datagrams: a second, and in a burst. Play takes under 60 a second. */
export const DATAGRAM_RATE = [150, 300] as const;
export const datagramCost = (bytes: number): number => Math.max(1, bytes / MAX_DATAGRAM_BYTES);
