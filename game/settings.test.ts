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

test('a key that is given to one action is taken from another, but only where the two could meet', async () => {
  await openWith('{"version":1,"keys":{"hold":"KeyO","stop":7}}');
  vi.stubGlobal('navigator', {});
  const { actionFor, keyOf, rebind } = await import('./input/bindings.ts');
  expect([keyOf('hold'), keyOf('slinger')]).toEqual(['KeyO', 'KeyZ']);
  rebind('mortar', 'KeyZ');
  expect([actionFor('KeyZ', 0), actionFor('KeyZ', 1), keyOf('slinger')]).toEqual(['mortar', 'redcap', '']);
  rebind('pause', 'KeyZ');
  expect([keyOf('mortar'), keyOf('redcap'), actionFor('KeyZ', 1)]).toEqual(['', '', 'pause']);
});
