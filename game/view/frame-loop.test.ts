import { afterEach, expect, test, vi } from 'vitest';
import { onFrames } from './frame-loop.ts';

afterEach(() => vi.useRealTimers().unstubAllGlobals());

test.each([
  [60, 60, 60],
  [60, 30, 30],
  [144, 60, 60],
  [75, 60, 60],
  [60, 120, 60],
  [144, Infinity, 144],
])('a display of %i Hz, capped at %d, is painted %i times a second', (displayHz, cap, expected) => {
  let [next, painted] = [null, 0];
  vi.stubGlobal('requestAnimationFrame', (frame) => (next = frame));
  onFrames(
    new AbortController().signal,
    () => 1000 / cap,
    () => painted++,
  );
  for (let frame = 0; frame < displayHz * 10; frame++)
    next(1000 + (frame * 1000) / displayHz + (frame % 3) * 0.4);
  expect(Math.round(painted / 10)).toBe(expected);
});

test('under a low cap the loop sleeps between frames, and stops when aborted', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  let [woken, painted] = [0, 0];
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
  vi.stubGlobal('requestAnimationFrame', (frame) =>
    setTimeout(() => (woken++, frame(performance.now())), 16 - (performance.now() % 16)),
  );
  const ended = new AbortController();
  onFrames(
    ended.signal,
    () => 100,
    () => painted++,
  );
  vi.advanceTimersByTime(10_000);
  expect(Math.round(painted / 10)).toBe(10);
  expect(woken).toBeLessThan(painted * 1.1);
  ended.abort();
  expect(vi.getTimerCount()).toBe(0);
});

test('slow paints take at most half of the time', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let [ms, painted] = [0, 0];
  vi.stubGlobal('performance', { now: () => ms });
  vi.stubGlobal('requestAnimationFrame', (frame) => setTimeout(() => frame(ms), 1));
  onFrames(
    new AbortController().signal,
    () => 0,
    () => (painted++, (ms += 100)),
  );
  for (; ms < 10_000; ms++) vi.advanceTimersByTime(1);
  expect(Math.round(painted / 10)).toBe(5);
});
