import type { Clock } from '../../shared/net/link.ts';

export const now: Clock = () => performance.now();

const listeners = new Map<() => void, number>();
let worker: Worker | null = null;

function retime(): void {
  worker ??= new Worker(new URL('./pulse.worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = (): void => {
    for (const listener of [...listeners.keys()]) if (listeners.has(listener)) listener();
  };
  worker.postMessage(listeners.size > 0 ? Math.min(...listeners.values()) : null);
}

/**
 * Calls `listener` at least every `periodMs`, until the returned function is called. A hidden tab's
 * own timers slow to one a second or worse, but a Worker's do not, so all network timing hangs on this.
 */
export function onPulse(periodMs: number, listener: () => void): () => void {
  listeners.set(listener, periodMs);
  retime();
  return () => {
    listeners.delete(listener);
    retime();
  };
}
