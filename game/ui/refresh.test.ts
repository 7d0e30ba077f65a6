import { effect } from '@preact/signals';
import { afterEach, expect, test, vi } from 'vitest';
import { RefreshTimer } from './refresh.ts';

afterEach(() => vi.unstubAllGlobals() && vi.useRealTimers());

test('subscribers share one timer, which stops in a hidden tab or with no subscribers', () => {
  vi.useFakeTimers();
  const page = new EventTarget();
  const setHidden = (hidden) => Object.assign(page, { hidden }).dispatchEvent(new Event('visibilitychange'));
  vi.stubGlobal('document', page);
  const timer = new RefreshTimer();
  const seen = [0, 0];
  const stops = seen.map((_, reader) => effect(() => void (seen[reader] = timer.count.value)));
  vi.advanceTimersToNextTimer();
  expect([seen, vi.getTimerCount()]).toEqual([[1, 1], 1]);

  setHidden(true);
  expect([seen, vi.getTimerCount()]).toEqual([[1, 1], 0]);
  setHidden(false);
  expect([seen, vi.getTimerCount()]).toEqual([[2, 2], 1]);
  for (const stop of stops) stop();
  setHidden(false);
  expect(vi.getTimerCount()).toBe(0);
});
