import { signal } from '@preact/signals';

const REFRESH_MS = 150;

/**
 * Calls `listener` every `periodMs` while the tab is visible, and when it becomes visible.
 * Returns a function that stops it.
 */
export function whileVisible(periodMs: number, listener: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = (): void => {
    clearInterval(timer);
    if (!document.hidden) timer = setInterval(listener, periodMs);
  };
  const onChange = (): void => {
    restartTimer();
    if (!document.hidden) listener();
  };
  restartTimer();
  document.addEventListener('visibilitychange', onChange);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', onChange);
  };
}

/** The one timer that re-renders the HUD. It runs only while the tab is visible and `count` has a subscriber. */
export class RefreshTimer {
  private stop: (() => void) | undefined;
  readonly count = signal(0, {
    watched: () => void (this.stop = whileVisible(REFRESH_MS, () => this.refreshNow())),
    unwatched: () => this.stop?.(),
  });

  refreshNow(): void {
    this.count.value = this.count.peek() + 1;
  }
}
