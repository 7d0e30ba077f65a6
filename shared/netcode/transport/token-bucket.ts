import type { Clock } from '../clock.ts';
import { MAX_DATAGRAM_BYTES } from './link.ts';

/** Token bucket: refills at `perSecond`, up to `burst`. */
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

  /** Takes `cost` tokens. If there are too few, it takes none and returns false. */
  spend(cost = 1): boolean {
    if (!this.has(cost)) return false;
    this.tokens -= cost;
    return true;
  }

  /** Whether `spend` would succeed. */
  has(cost = 1): boolean {
    const now = this.now();
    this.tokens = Math.min(
      this.burst,
      this.tokens + (Math.max(0, now - this.refilledAt) * this.perSecond) / 1000,
    );
    this.refilledAt = now;
    return this.tokens >= cost;
  }
}

/** The limit on a guest's datagrams to its master: per second, and burst. Normal play sends under 60 a second. */
export const DATAGRAM_RATE = [150, 300] as const;
export const datagramCost = (bytes: number): number => Math.max(1, bytes / MAX_DATAGRAM_BYTES);
/** The WebRTC offers that a master accepts from one guest: a second, and in a burst. Each costs it a connection. */
export const OFFER_RATE = [0.5, 3] as const;
