import { createHash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TURN_LIMITS } from '../config/limits.ts';
import { iceServersFor } from './ice-servers.ts';
import { Attribute, decodeMessage, encodeMessage, MAGIC_COOKIE, Method } from './stun-message.ts';
import { TurnProtocol } from './turn-protocol.ts';

// e2e/turn.spec.ts tests the same server over UDP, with a client that shares no code with it.

const packet = (type, attributes = [], key) =>
  encodeMessage(type, Buffer.concat([MAGIC_COOKIE, randomBytes(12)]), attributes, key);
const UDP = [Attribute.requestedTransport, Buffer.of(17, 0, 0, 0)];

function server() {
  const clock = { ms: 0 };
  const dropped = [];
  const onDropped = (reason) => dropped.push(reason);
  const protocol = new TurnProtocol({
    relayAddress: '192.0.2.1',
    secret: 's',
    now: () => clock.ms,
    onDropped,
  });
  function ask(bytes, address = '198.51.100.9', port = 5000) {
    let reply = null;
    protocol.receive(bytes, { address, port }, (sent) => (reply = decodeMessage(sent)));
    return reply;
  }
  const { username, credential } = iceServersFor(['turn:x'], 's', 'a', 0).at(-1);
  const key = createHash('md5').update(`${username}:glenhold:${credential}`).digest();
  const login = [
    [Attribute.username, Buffer.from(username)],
    [Attribute.nonce, ask(packet(Method.allocate)).attributes.get(Attribute.nonce)],
  ];
  const signed = (type, attributes) => packet(type, [...login, ...attributes], key);
  return { protocol, clock, dropped, ask, signed };
}

test.each(['binding', 'allocate'])('replies to %s without a login are limited for each address', (method) => {
  const { ask, signed, clock, dropped, protocol } = server();
  const [perSecond, burst] = TURN_LIMITS.anonymousReplies;
  const flood = (addressOf) =>
    Array.from({ length: 3000 }, (_, n) => ask(packet(Method[method]), addressOf(n), 1024 + n)).filter(
      Boolean,
    ).length;
  expect(flood((n) => `2001:db8::${n}`)).toBe(burst);
  expect(flood(() => '198.51.100.9')).toBe(burst - 1);
  clock.ms += 1000;
  expect(flood(() => '198.51.100.9')).toBe(perSecond);
  expect([new Set(dropped), protocol.allocations.byClient.size]).toEqual([new Set(['rateLimited']), 0]);
  expect(ask(packet(Method.binding), '198.51.100.10')).not.toBeNull();
  expect(ask(signed(Method.allocate, [UDP])).attributes.has(Attribute.relayedAddress)).toBe(true);
});

test('a repeated request gets the same allocation, another address gets none, and it expires', () => {
  const { ask, signed, clock, protocol } = server();
  const request = signed(Method.allocate, [UDP]);
  expect(ask(request)).toEqual(ask(request));
  expect(ask(request, '198.51.100.10').attributes.has(Attribute.errorCode)).toBe(true);
  const sizes = [599_000, 600_000].map((ms) => {
    clock.ms = ms;
    protocol.allocations.deleteExpired();
    return protocol.allocations.byPort.size;
  });
  expect(sizes).toEqual([1, 0]);
});

test('a sender of either family is told its own address', () => {
  const { ask } = server();
  // The sample responses of RFC 5769.
  const request = Buffer.from('000100002112a442b7e7a701bc34d686fa87dfae', 'hex');
  const mapped = (address) =>
    ask(request, address, 32_853).attributes.get(Attribute.mappedAddress).toString('hex');
  expect(mapped('192.0.2.1')).toBe('0001a147e112a643');
  expect(mapped('2001:db8:1234:5678:11:2233:4455:6677')).toBe('0002a1470113a9faa5d3f179bc25f4b5bed2b9d9');
  expect(mapped('fe80::1%br-lan.1')).toHaveLength(40);
});

test('no damaged or odd packet throws, with a login or without', () => {
  const { ask, signed } = server();
  ask(signed(Method.allocate, [UDP]));
  const bytes = fc.uint8Array({ maxLength: 24 }).map((array) => Buffer.from(array));
  const attributes = fc.array(fc.tuple(fc.constantFrom(...Object.values(Attribute)), bytes), {
    maxLength: 4,
  });
  const type = fc.constantFrom(...Object.values(Method), 0x16, 0x4000);
  const property = fc.property(type, attributes, fc.nat(), fc.nat(255), (type, attributes, at, value) => {
    const whole = signed(type, attributes);
    const changed = Buffer.from(whole).fill(value, at % whole.length, (at % whole.length) + 1);
    for (const each of [whole, changed, whole.subarray(0, at % whole.length)])
      expect(() => ask(each)).not.toThrow();
  });
  fc.assert(property, { numRuns: 5000 });
});
