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

test('a version 1 record loads, and unknown fields are preserved', async () => {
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

test('rebinding a key swaps it with the actions that share a control scheme', async () => {
  await openWith('{"version":1,"keys":{"hold":"KeyO","stop":7}}');
  vi.stubGlobal('navigator', {});
  const { actionFor, keyOf, rebind } = await import('./input/bindings.ts');
  expect([keyOf('hold'), keyOf('slinger')]).toEqual(['KeyO', 'KeyZ']);
  rebind('mortar', 'KeyZ');
  expect([actionFor('KeyZ', 0), actionFor('KeyZ', 1), keyOf('slinger')]).toEqual([
    'mortar',
    'redcap',
    'KeyX',
  ]);
  expect(rebind('pause', 'KeyZ')).toEqual(['mortar', 'redcap', 'haggis']);
  expect([keyOf('mortar'), keyOf('redcap'), actionFor('KeyZ', 1)]).toEqual(['KeyP', 'KeyP', 'pause']);
  // The horde has N already, so it cannot be given to an action that everyone has.
  expect([rebind('callWave', 'KeyF'), keyOf('selectAll')]).toEqual([['selectAll'], '']);
});

test('an older record keeps its values, and missing fields get their defaults', async () => {
  const record = { version: 1, name: 'Ailsa', edgeScrolling: false, keys: { selectAll: 'KeyO', hold: '' } };
  const { settings } = await openWith(JSON.stringify(record));
  expect(settings.value).toEqual({
    ...record,
    quality: 'auto',
    interfaceScale: 1,
    frameCap: 60,
    masterVolume: 0.8,
    musicVolume: 0.5,
    effectsVolume: 0.8,
    muted: false,
    reducedMotion: null,
    showsLessons: true,
    learned: [],
  });
});

test('an invalid value does not reset the others', async () => {
  const { settings } = await openWith(
    '{"version":1,"interfaceScale":40,"learned":"all","frameCap":30,"muted":true}',
  );
  expect(settings.value).toMatchObject({ interfaceScale: 1, learned: [], frameCap: 30, muted: true });
});

test('a stored binding takes priority over the default key of a newer action', async () => {
  await openWith('{"version":1,"keys":{"slinger":"","redcap":"","hold":"KeyZ"}}');
  vi.stubGlobal('navigator', {});
  const { actionFor, keyOf } = await import('./input/bindings.ts');
  expect([actionFor('KeyZ', 2), keyOf('haggis'), keyOf('charge')]).toEqual(['hold', '', 'KeyX']);
});
