// These fixtures were written in a real browser. Each holds a checkpoint and a log with orders in it.
// Never edit or regenerate one.
import { afterEach, expect, test, vi } from 'vitest';
import { fixture, openBrowser } from './drivers.testing.ts';
import { worldChecksum } from './match-driver.testing.ts';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['coop', { tick: 1497, checksum: 2750221904 }],
  ['skirmish', { tick: 1494, checksum: 2267514721 }],
])('a stored %s match of version 2 gives back its seat and its World', async (mode, expected) => {
  const text = fixture(`match-v2/${mode}.json`);
  const { seat, ticket, began } = JSON.parse(text);
  const { settings } = JSON.parse(Buffer.from(ticket.split('.')[0], 'base64url'));
  const browser = await openBrowser({ 'glenhold.match': text });
  const { world, ...stored } = browser.storedMatch(seat.code, settings);
  expect(stored).toEqual({ ticket, began });
  expect(browser.seatsIn(seat.code)).toEqual([{ token: seat.token, insist: false }]);
  expect({ tick: world.match.tick, checksum: worldChecksum(world) }).toEqual(expected);
});
