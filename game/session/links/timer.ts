import type { Clock } from '../../../shared/netcode/clock.ts';

export const now: Clock = () => performance.now();

const listeners = new Map<() => void, number>();

function notify(): void {
  for (const listener of [...listeners.keys()]) if (listeners.has(listener)) listener();
}

// Fetched with the page, since the server may be gone by the time that it is needed.
const worker = new Worker(new URL('./timer.worker.ts', import.meta.url), { type: 'module' });
worker.onmessage = notify;
// If its script never came, the page's own timer is better than none.
worker.onerror = (): void => void setInterval(notify, 33);

function retime(): void {
  worker.postMessage(listeners.size > 0 ? Math.min(...listeners.values()) : null);
}

/**
 * Calls `listener` at least every `periodMs`, until the returned function is called. A hidden tab's
 * own timers slow to one a second or worse, but a Worker's do not, so all network timing hangs on this.
 */
export function onTimer(periodMs: number, listener: () => void): () => void {
  listeners.set(listener, periodMs);
  retime();
  return () => {
    listeners.delete(listener);
    retime();
  };
}
