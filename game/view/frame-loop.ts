/** A frame this much early counts as on time. Otherwise a cap of 60 would halve the rate on a 60 Hz display. */
const SLACK_MS = 2;
/** A longer wait uses a timer, since even an animation frame that draws nothing wakes the page and the compositor. */
const SLEEP_MS = 40;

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
    if (dueAt - at > SLEEP_MS) sleepTimer = setTimeout(ask, dueAt - at - SLACK_MS);
    else ask();
    const frameMs = Math.max(0, at - paintedAt);
    paintedAt = at;
    paint(frameMs);
  }
  signal.addEventListener('abort', () => {
    clearTimeout(sleepTimer);
    cancelAnimationFrame(request);
  });
}
