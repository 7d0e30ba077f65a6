import { HEADER_BYTES } from './headers.ts';

/** The cap on a connection is 256 kbit/s. This is a little less, to leave room for SCTP's or TCP's own acks. */
export const MAX_BYTES_PER_SECOND = 30_500;
const MIN_BYTES_PER_SECOND = 2000;
const BURST_MS = 150;

const REVIEW_MS = 400;
/** The base round trip, with no queueing, is the minimum over this many reviews. */
const REVIEWS_REMEMBERED = 75;
const QUEUE_MS = 70;
const LONG_QUEUE_MS = 400;
/**
 * If this many rate cuts do not shorten a delay, it has another cause, such as a route change, and the base round trip
 * is reset.
 */
const MAX_INEFFECTIVE_CUTS = 5;
/** Delivering less than this share indicates congestion, not random loss. */
const MIN_DELIVERED_SHARE = 0.5;
/**
 * Loss and short delays may be only noise, so they never cut the rate below this, which is enough for a small game
 * state.
 */
const SAFE_BYTES_PER_SECOND = 7000;

/**
 * Estimates a path's bandwidth. An overloaded link first queues and then drops. So when the round trip grows or most
 * packets are lost, the send rate is cut towards the delivered rate. Otherwise it grows back. Byte counts include
 * headers.
 */
export class CongestionControl {
  bytesPerSecond = MAX_BYTES_PER_SECOND;

  private nextSendAt = -Infinity;
  private reviewedAt: number | null = null;
  private current = { sent: 0, acked: 0, minRttMs: Infinity, ms: 0 };
  private history: CongestionControl['current'][] = [];
  private ineffectiveCuts = 0;

  /** How many bytes may be sent now, if they are to have left by `until`. It is negative after too many. */
  roomBytes(now: number, until: number): number {
    return ((until - Math.max(this.nextSendAt, now - BURST_MS)) * this.bytesPerSecond) / 1000;
  }

  recordSent(bytes: number, now: number): void {
    this.current.sent += bytes + HEADER_BYTES.turn;
    this.nextSendAt =
      Math.max(this.nextSendAt, now - BURST_MS) + ((bytes + HEADER_BYTES.turn) * 1000) / this.bytesPerSecond;
    this.reviewedAt ??= now;
    if (now - this.reviewedAt < REVIEW_MS) return;
    this.current.ms = now - this.reviewedAt;
    this.reviewedAt = now;
    // A period with no acks is an outage, and gives no information about bandwidth.
    if (this.current.minRttMs < Infinity) this.review();
    this.current = { sent: 0, acked: 0, minRttMs: Infinity, ms: 0 };
  }

  recordAcked(bytes: number, rttMs: number | null): void {
    this.current.acked += bytes + HEADER_BYTES.turn;
    this.current.minRttMs = Math.min(this.current.minRttMs, rttMs ?? Infinity);
  }

  private review(): void {
    const { minRttMs } = this.current;
    const before = this.history.at(-1)?.minRttMs ?? Infinity;
    this.history = [...this.history, this.current].slice(-REVIEWS_REMEMBERED);
    const rate = (name: 'sent' | 'acked', reviews: number): number => {
      const recent = this.history.slice(-reviews);
      return (
        (1000 * recent.reduce((sum, each) => sum + each[name], 0)) /
        recent.reduce((sum, each) => sum + each.ms, 0)
      );
    };

    const baseRttMs = Math.min(...this.history.map((each) => each.minRttMs));
    // Uses two consecutive reviews, so that one stall at either end is not mistaken for a queue.
    const queueMs = Math.min(minRttMs, before) - baseRttMs;
    const isDropped = this.history.length >= 8 && rate('acked', 8) < MIN_DELIVERED_SHARE * rate('sent', 8);
    const isDraining = minRttMs < before - 20;
    this.ineffectiveCuts =
      queueMs > QUEUE_MS && Math.abs(minRttMs - before) <= 20 ? this.ineffectiveCuts + 1 : 0;
    if (this.ineffectiveCuts > MAX_INEFFECTIVE_CUTS) this.history = [this.current];

    const deliveredRate = Math.min(this.bytesPerSecond, rate('acked', 5));
    let allowed = this.bytesPerSecond;
    if (queueMs > LONG_QUEUE_MS) allowed = isDraining ? allowed : 0.85 * deliveredRate;
    else if (queueMs > QUEUE_MS)
      allowed = isDraining ? allowed : Math.min(allowed, Math.max(SAFE_BYTES_PER_SECOND, 0.85 * allowed));
    else if (isDropped) allowed = Math.min(allowed, Math.max(SAFE_BYTES_PER_SECOND, deliveredRate));
    // A thin link's estimate grows only while it is nearly all in use, or it would run far ahead of what was tried.
    else if (allowed > SAFE_BYTES_PER_SECOND || rate('sent', 3) > 0.85 * allowed) allowed *= 1.05;
    this.bytesPerSecond = Math.min(MAX_BYTES_PER_SECOND, Math.max(MIN_BYTES_PER_SECOND, allowed));
  }
}
