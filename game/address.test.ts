import { expect, test } from 'vitest';
import { readAddress } from './address.ts';

test('a host link is parsed regardless of case and padding', () => {
  expect(
    readAddress('?host=Battle&seed=42&rate=20&units=256&route=RELAY&quality=off&name=+Ailsa+'),
  ).toMatchObject({
    intent: { type: 'host', settings: { mode: 'battle', seed: 42, rate: 20 } },
    name: 'Ailsa',
    route: 'relay',
    quality: 'off',
    linkError: null,
  });
});

test('a seed means a random map unless the link names one, and numbers may have a thousands separator', () => {
  const settingsOf = (search) => readAddress(search).intent.settings;
  expect(
    ['?host=coop', '?host=coop&seed=3', '?host=coop&seed=3&map=Loch'].map((it) => settingsOf(it).map),
  ).toEqual(['pass', 'random', 'loch']);
  expect(settingsOf('?host=battle&units=2,048').units).toBe(2048);
  expect(settingsOf('?host=versus&rounds=3').rounds).toBe(3);
});

test('a link can ask for a size, for the server as master, or to watch', () => {
  expect(readAddress('?host=skirmish&size=2&master=Server').intent).toMatchObject({
    settings: { size: 2, rate: 30 },
    isDedicated: true,
  });
  expect(readAddress('?host=coop').intent).toMatchObject({ settings: { rate: 10 }, isDedicated: false });
  expect(readAddress('?join=KM4T7X&watch=1').intent).toEqual({ type: 'join', code: 'KM4T7X', watch: true });
  expect(readAddress('?join=KM4T7X&watch=0').intent.watch).toBeFalsy();
});

test('a text seed always hashes to the same number', () => {
  const seedOf = (word) => readAddress(`?host=coop&seed=${word}`).intent.settings.seed;
  expect(seedOf('heather')).toBe(seedOf('heather'));
  expect(seedOf('heather')).not.toBe(seedOf('bracken'));
});

test.each([
  '?host=chess',
  '?host=coop&rate=15',
  '?join=KM4T7X&route=pigeon',
  '?quality=ultra',
  '?host=versus&rounds=6',
  '?host=battle&units=12',
  '?host=coop&map=moon',
  '?host=skirmish&size=4',
  '?host=coop&master=cloud',
  '?join=KM4T7X&watch=maybe',
])('%s gives an error that lists the valid values', (search) =>
  expect(readAddress(search).linkError).toMatch(/can be: \w+(,| to) /),
);

test("a Siege has its own range and default for `units`, and the Great Battle's are as they were", () => {
  expect(readAddress('?host=siege&start=last').intent.settings).toMatchObject({ units: 4096, start: 'last' });
  expect(readAddress('?host=siege&units=512').linkError).toContain('1024 to 10240');
  expect(readAddress('?host=battle&units=512').linkError).toBeNull();
  expect(readAddress('?host=battle').intent.settings.units).toBe(256);
});
