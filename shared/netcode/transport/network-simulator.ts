import type { Clock } from '../clock.ts';
import { HEADER_BYTES } from './headers.ts';
import type { Link } from './link.ts';

export interface NetworkConditions {
  /** One way. */
  delayMs: number;
  /** Each datagram waits up to this much longer, which also reorders them. */
  jitterMs: number;
  /** Probabilities, from 0 to 1. */
  loss: number;
  duplication: number;
  /**
   * The bandwidth of each direction, headers included. Excess traffic queues for up to two seconds, and is then
   * dropped.
   */
  bytesPerSecond: number;
}

const MAX_QUEUE_MS = 2000;

export const PERFECT_NETWORK: NetworkConditions = {
  delayMs: 0,
  jitterMs: 0,
  loss: 0,
  duplication: 0,
  bytesPerSecond: Infinity,
};

/**
 * Adds delay, jitter, loss, duplication and a bandwidth limit to both directions of a Link. `pump` delivers the
 * datagrams that are due.
 */
export class NetworkSimulator implements Link {
  receive: Link['receive'] = null;
  private delayed: { dueAt: number; release: () => void }[] = [];
  private readonly busyUntil = { in: -Infinity, out: -Infinity };

  constructor(
    private readonly inner: Link,
    public conditions: NetworkConditions,
    private readonly now: Clock,
    private readonly random: () => number,
  ) {
    inner.receive = (datagram) => this.schedule('in', datagram, () => this.receive?.(datagram));
  }

  send(datagram: Uint8Array): void {
    this.schedule('out', datagram, () => this.inner.send(datagram));
  }

  pump(): void {
    const now = this.now();
    const due = this.delayed.filter(({ dueAt }) => dueAt <= now);
    if (due.length === 0) return;
    this.delayed = this.delayed.filter(({ dueAt }) => dueAt > now);
    for (const { release } of due.sort((a, b) => a.dueAt - b.dueAt)) release();
  }

  private schedule(direction: 'in' | 'out', datagram: Uint8Array, release: () => void): void {
    const { delayMs, jitterMs, loss, duplication, bytesPerSecond } = this.conditions;
    const now = this.now();
    if (this.random() < loss || this.busyUntil[direction] - now > MAX_QUEUE_MS) return;
    const sendMs = ((datagram.length + HEADER_BYTES.direct) * 1000) / bytesPerSecond;
    this.busyUntil[direction] = Math.max(this.busyUntil[direction], now) + sendMs;
    for (let copies = this.random() < duplication ? 2 : 1; copies > 0; copies--) {
      const waitMs = this.busyUntil[direction] - now + delayMs + jitterMs * this.random();
      if (waitMs > 0) this.delayed.push({ dueAt: now + waitMs, release });
      else release();
    }
  }
}

/** Two Links joined back to back. */
export function linkPair(): [Link, Link] {
  const a: Link = { receive: null, send: (datagram) => b.receive?.(datagram) };
  const b: Link = { receive: null, send: (datagram) => a.receive?.(datagram) };
  return [a, b];
}
