import { signal } from '@preact/signals';

const REFRESH_MS = 150;

/** Calls `listener` every `periodMs` while the tab is in sight, and as it comes back. Returns what stops it. */
export function whileVisible(periodMs: number, listener: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const retime = (): void => {
    clearInterval(timer);
    if (!document.hidden) timer = setInterval(listener, periodMs);
  };
  const onChange = (): void => {
    retime();
    if (!document.hidden) listener();
  };
  retime();
  document.addEventListener('visibilitychange', onChange);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', onChange);
  };
}

let stop: (() => void) | undefined;
const refreshes = signal(0, {
  watched: () => void (stop = whileVisible(REFRESH_MS, refresh)),
  unwatched: () => stop?.(),
});

/** Brings the next beat forward, so that a press is answered at once. */
export function refresh(): void {
  refreshes.value = refreshes.peek() + 1;
}

/**
 * Draws a component again on each beat, for those that read the match, which changes without telling.
 * One timer serves them all. A child that reads any signal is left alone unless its props have changed.
 */
export const useRefresh = (): number => refreshes.value;
