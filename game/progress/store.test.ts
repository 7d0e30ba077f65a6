import { afterEach, expect, test, vi } from 'vitest';
import { NO_PROGRESS } from './format.ts';

const WON = { missions: { firstLight: { stars: 1, best: 10 } } };

async function pageWith(items, setItem = (key, text) => (items[key] = text)) {
  vi.resetModules();
  vi.stubGlobal('localStorage', { getItem: (key) => items[key] ?? null, setItem });
  return import('./store.ts');
}
afterEach(() => vi.unstubAllGlobals());

test("two tabs keep each other's stars", async () => {
  const items = {};
  const [one, other] = [await pageWith(items), await pageWith(items)];
  one.addProgress(WON);
  other.addProgress({ days: { '2027-01-31': 5 } });
  expect((await pageWith(items)).progress.value).toMatchObject({ ...WON, days: { '2027-01-31': 5 } });
});

test('an impossible score harms nothing that is stored', async () => {
  const items = {};
  const { addProgress } = await pageWith(items);
  addProgress(WON);
  addProgress({ missions: { theOrder: { stars: 0, best: 2e9 } } });
  expect((await pageWith(items)).progress.value).toEqual({ ...NO_PROGRESS, ...WON });
});

test('progress from a newer release is not overwritten, and the player is told that theirs is not kept', async () => {
  const text = JSON.stringify({ ...NO_PROGRESS, version: 2 });
  const items = { 'glenhold.progress': text };
  const { addProgress, isProgressKept } = await pageWith(items);
  addProgress(WON);
  expect([items['glenhold.progress'], isProgressKept.value]).toEqual([text, false]);
});

test('with storage full, progress lasts as long as the page', async () => {
  const { addProgress, isProgressKept, progress } = await pageWith({}, () => {
    throw new Error('QuotaExceededError');
  });
  addProgress(WON);
  expect([progress.value.missions, isProgressKept.value]).toEqual([WON.missions, false]);
});
