import type { Clock } from '../clock.ts';
import { MAX_DATAGRAM_BYTES } from './link.ts';

/** So much a second, with what goes unspent saved up for a burst. */
export class TokenBucket {
  private left: number;
  private countedAt: number;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
    private readonly now: Clock,
  ) {
    this.left = burst;
    this.countedAt = now();
  }

  /** False, and nothing is spent, if there is not so much. */
  spend(cost = 1): boolean {
    const now = this.now();
    this.left = Math.min(this.burst, this.left + (Math.max(0, now - this.countedAt) * this.perSecond) / 1000);
    this.countedAt = now;
    if (this.left < cost) return false;
    this.left -= cost;
    return true;
  }
}

/** What a guest may send towards its master, in datagrams: a second, and in a burst. Play takes under 60 a second. */
export const DATAGRAM_RATE = [150, 300] as const;
export const datagramCost = (bytes: number): number => Math.max(1, bytes / MAX_DATAGRAM_BYTES);
