import { afterEach, expect, test, vi } from 'vitest';

async function openWith(text) {
  const store = new Map([['glenhold.settings', text]]);
  vi.stubGlobal('localStorage', {
    getItem: (key) => store.get(key),
    setItem: (key, value) => store.set(key, value),
  });
  vi.resetModules();
  return { store, ...(await import('./settings.ts')) };
}

afterEach(() => vi.unstubAllGlobals());

test('version 1 opens whole, and what this release does not know is kept', async () => {
  const { store, settings, changeSettings } = await openWith('{"version":1,"name":"Ròs","later":true}');
  expect(settings.value.name).toBe('Ròs');
  changeSettings({ name: 'Ailsa' });
  expect(JSON.parse(store.get('glenhold.settings'))).toMatchObject({
    version: 1,
    name: 'Ailsa',
    later: true,
  });
});

test.each(['', '{', 'null', '[]', '{"version":1,"name":7}'])('%j means the defaults', async (text) => {
  expect((await openWith(text)).settings.value.name).toBe('');
});
