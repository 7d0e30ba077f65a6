// Each folder of fixtures was written by the release that it is named after, in a real browser and by its own server.
// Never edit or regenerate one. The secret signs nothing but these fixtures.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { fixture, openBrowser, readSecret, serve } from './drivers.testing.ts';
import { worldChecksum } from './match-driver.testing.ts';

afterEach(() => vi.unstubAllGlobals());

function openSecretFile() {
  const folder = mkdtempSync(join(tmpdir(), 'glenhold-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'glenhold'));
  writeFileSync(join(folder, 'glenhold/secret'), fixture('3200429/secret'));
  return readSecret({ XDG_STATE_HOME: folder }, expect.unreachable);
}

test('the secret file of 3200429', () => {
  expect(`glenhold-secret-1 ${openSecretFile()}\n`).toBe(fixture('3200429/secret'));
});

test('the settings of 3200429', async () => {
  const text = fixture('3200429/settings.json');
  const { settings, keys } = await openBrowser({ 'glenhold.settings': text });
  expect(settings).toMatchObject({ ...JSON.parse(text), version: expect.any(Number) });
  expect(keys).toMatchObject({ hold: 'KeyO', mortar: 'KeyZ', slinger: '', stop: 'KeyH' });
});

test('the seats of 3200429', async () => {
  const text = fixture('3200429/seats.json');
  const { seatsIn } = await openBrowser({ 'glenhold.seats': text });
  const { seats } = JSON.parse(text);
  expect(seats).toHaveLength(4);
  for (const { code, token } of seats) expect(seatsIn(code)).toEqual([{ token, insist: false }]);
});

test.each([
  ['coop', { tick: 2699, checksum: 1701098771 }],
  ['versus', { tick: 2840, checksum: 1947574348 }],
  ['skirmish', { tick: 2969, checksum: 1039953480 }],
  ['battle', { tick: 3130, checksum: 524504568 }],
])('the stored %s match of 3200429 gives back its room, its seat and its World', async (mode, expected) => {
  const text = fixture(`3200429/match-${mode}.json`);
  const { seat, ticket, began } = JSON.parse(text);
  const { issuedAt, settings } = JSON.parse(Buffer.from(ticket.split('.')[0], 'base64url'));
  const browser = await openBrowser({ 'glenhold.match': text });
  const { world, ...stored } = browser.storedMatch(seat.code, settings);
  expect(stored).toEqual({ ticket, began });
  expect({ tick: world.match.tick, checksum: worldChecksum(world) }).toEqual(expected);

  const server = await serve({ secret: openSecretFile(), now: () => issuedAt + 60_000 });
  const { entry } = await server.join(seat.code, { seats: browser.seatsIn(seat.code), ticket });
  expect(entry).toMatchObject({ seat: 0, token: seat.token, room: { code: seat.code, began, settings } });
});
