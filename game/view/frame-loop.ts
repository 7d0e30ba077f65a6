/** A frame this much early counts as on time. Otherwise a cap of 60 would halve the rate on a 60 Hz display. */
const SLACK_MS = 2;
/** A longer wait uses a timer, since even an animation frame that draws nothing wakes the page and the compositor. */
const SLEEP_MS = 40;
/** After a paint that took longer than this, the page rests as long again, so that its network keeps up. */
const SLOW_PAINT_MS = 50;
const MAX_REST_MS = 250;

/**
 * Calls `paint` with the time since its last call, until `signal` aborts: as often as the display allows, but
 * on average no more than once in `capMs()`. In a hidden tab it is not called at all.
 */
export function onFrames(signal: AbortSignal, capMs: () => number, paint: (frameMs: number) => void): void {
  let [paintedAt, dueAt] = [performance.now(), 0];
  let sleepTimer: ReturnType<typeof setTimeout> | undefined;
  let request = requestAnimationFrame(frame);
  const ask = (): void => void (request = requestAnimationFrame(frame));
  function frame(at: number): void {
    if (at < dueAt - SLACK_MS) return ask();
    dueAt = Math.max(dueAt, at - capMs() * 0.9) + capMs();
    const frameMs = Math.max(0, at - paintedAt);
    const began = performance.now();
    paintedAt = at;
    try {
      paint(frameMs);
    } finally {
      const tookMs = performance.now() - began;
      const waitMs = Math.max(
        dueAt - at - tookMs,
        tookMs > SLOW_PAINT_MS ? Math.min(tookMs, MAX_REST_MS) : 0,
      );
      if (waitMs > SLEEP_MS && !signal.aborted) sleepTimer = setTimeout(ask, waitMs - SLACK_MS);
      else if (!signal.aborted) ask();
    }
  }
  signal.addEventListener('abort', () => {
    clearTimeout(sleepTimer);
    cancelAnimationFrame(request);
  });
}
