import { expect, test } from 'vitest';
import { clientAddress, readTrust } from './client-address.ts';

test.each([
  ['false', '10.0.0.2', '203.0.113.9', '10.0.0.2'],
  ['true', '::ffff:10.0.0.2', '198.51.100.1, 203.0.113.9', '203.0.113.9'],
  ['true', '10.0.0.2', '198.51.100.1, 192.168.1.5', '192.168.1.5'],
  ['true', '198.51.100.7', '203.0.113.9', '198.51.100.7'],
  ['2', '198.51.100.7', '192.0.2.1, 203.0.113.9, 198.51.100.1', '203.0.113.9'],
  ['198.51.100.0/24', '198.51.100.7', '192.0.2.1, 203.0.113.9, 198.51.100.1', '203.0.113.9'],
  ['true', '127.0.0.1', '203.0.113.9:51234', '203.0.113.9'],
  ['true', '127.0.0.1', '[2001:db8:0:1::5]:443', '2001:db8:0:1::/64'],
  ['true', '127.0.0.1', 'unknown <b>', '127.0.0.1'],
  ['false', '2001:db8:0:1:aaaa::1', undefined, '2001:db8:0:1::/64'],
  ['false', '::ffff:203.0.113.9', undefined, '203.0.113.9'],
])(
  'trusting %s, a client at %s forwarded for %j counts as %s',
  (trust, remoteAddress, forwarded, expected) => {
    expect(
      clientAddress(
        { socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded } },
        readTrust(trust),
      ),
    ).toBe(expected);
  },
);
