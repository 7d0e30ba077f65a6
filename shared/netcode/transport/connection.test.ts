import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { Connection } from './connection.ts';
import { MAX_DATAGRAM_BYTES } from './link.ts';
import { linkPair, NetworkSimulator, PERFECT_NETWORK } from './network-simulator.ts';

function connect(conditions = {}, seed = 1, salts = [7, 7]) {
  let time = 0;
  const now = () => time;
  const [near, far] = linkPair();
  const link = new NetworkSimulator(near, { ...PERFECT_NETWORK, ...conditions }, now, seededRandom(seed));
  const received = [];
  const sizes = [];
  const send = link.send.bind(link);
  link.send = (datagram) => sizes.push(datagram.length) && send(datagram);
  const a = new Connection({ link, now, salt: salts[0], maxMessageBytes: 9000, deliver: () => {} });
  const b = new Connection({
    link: far,
    now,
    salt: salts[1],
    maxMessageBytes: 9000,
    deliver: (it) => received.push(it),
  });
  function run(ms) {
    for (const end = time + ms; time < end; time += 10) {
      link.pump();
      a.flush();
      b.flush();
    }
  }
  return { a, b, link, received, sizes, run };
}

const networks = fc.record({
  delayMs: fc.nat(200),
  jitterMs: fc.nat(200),
  loss: fc.nat(30).map((percent) => percent / 100),
  duplication: fc.nat(30).map((percent) => percent / 100),
});
const filled = (size, index) => new Uint8Array(size).map((_, at) => at * 7 + index);

test.each(['urgent', 'bulk'])(
  'the %s channel delivers each message once and in order, under any network conditions',
  (channel) => {
    fc.assert(
      fc.property(
        networks,
        fc.nat(),
        fc.array(fc.nat(4000), { minLength: 1, maxLength: 30 }),
        (conditions, seed, list) => {
          const { a, received, sizes, run } = connect(conditions, seed);
          const sent = list.map(filled);
          for (const message of sent) {
            a.send(channel, message);
            run(20);
          }
          run(20_000);
          expect(received.map(String)).toEqual(sent.map(String));
          expect(Math.max(...sizes)).toBeLessThan(MAX_DATAGRAM_BYTES);
        },
      ),
      { seed: 3, numRuns: 25 },
    );
  },
);

test('an unreliable message larger than a packet arrives whole or not at all, and never twice', () => {
  const { a, received, run } = connect({ loss: 0.2, duplication: 0.3, jitterMs: 50 });
  for (let index = 0; index < 100; index++) {
    a.send('unreliable', filled(3000, index));
    run(100);
  }
  expect(received.length).toBeGreaterThan(30);
  expect(received.length).toBeLessThan(80);
  expect(new Set(received.map((message) => message[0])).size).toBe(received.length);
  expect(received.every((message) => String(message) === String(filled(3000, message[0])))).toBe(true);
});

test('nothing is lost over a long outage, nor when the sequence numbers wrap', () => {
  const { a, link, received, run } = connect();
  for (let index = 0; index < 70_000; index++) {
    a.send('urgent', Uint8Array.of(index));
    run(10);
  }
  link.conditions.loss = 1;
  a.send('urgent', Uint8Array.of(70_000));
  run(60_000);
  link.conditions.loss = 0;
  run(2000);
  expect(received.length).toBe(70_001);
  expect(received.every((message, index) => message[0] === index % 256)).toBe(true);
});

test("another Connection's packets, and a message that is too long, are dropped and counted", () => {
  const mismatched = connect({}, 1, [7, 8]);
  mismatched.a.send('urgent', Uint8Array.of(1));
  mismatched.run(10);
  expect([mismatched.received, mismatched.b.counts.malformed]).toEqual([[], 1]);

  const { a, b, received, run } = connect();
  a.send('bulk', new Uint8Array(9001));
  a.send('bulk', Uint8Array.of(5));
  run(1000);
  expect([received, b.counts.malformed]).toEqual([[Uint8Array.of(5)], 1]);
});

test('the round trip time excludes the time that an ack was held', () => {
  const { a, run } = connect({ delayMs: 40 });
  run(5000);
  expect(a.rttMs).toBeCloseTo(80, -1);
});
