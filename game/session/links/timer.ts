import type { Clock } from '../../../shared/netcode/clock.ts';

export const now: Clock = () => performance.now();

/** Timers that run in a Worker. A hidden tab slows its own to one a second or worse, so all network timing uses these. */
class WorkerTimer {
  private readonly listeners = new Map<() => void, number>();
  /** Fetched with the page, since the server may be gone by the time that it is needed. */
  private readonly worker = new Worker(new URL('./timer.worker.ts', import.meta.url), { type: 'module' });

  constructor() {
    this.worker.onmessage = (): void => this.notify();
    // If its script never came, the page's own timer is better than none.
    this.worker.onerror = (): void => void setInterval(() => this.notify(), 33);
  }

  add(periodMs: number, listener: () => void): () => void {
    this.listeners.set(listener, periodMs);
    this.retime();
    return () => {
      this.listeners.delete(listener);
      this.retime();
    };
  }

  private notify(): void {
    // A copy, since a listener may add or remove another.
    for (const listener of Array.from(this.listeners.keys())) if (this.listeners.has(listener)) listener();
  }

  private retime(): void {
    this.worker.postMessage(this.listeners.size > 0 ? Math.min(...this.listeners.values()) : null);
  }
}

const timer = new WorkerTimer();

/** Calls `listener` at least every `periodMs`, in a hidden tab too, until the returned function is called. */
export const onTimer = (periodMs: number, listener: () => void): (() => void) =>
  timer.add(periodMs, listener);
