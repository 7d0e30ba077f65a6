import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { Connection } from './connection.ts';
import { linkPair, NetworkSimulator, PERFECT_NETWORK } from './network-simulator.ts';
import { RoutedLink } from './routed-link.ts';

/** Two ends with a relay and WebRTC between them. Each sends a numbered message ten times a second. */
function twoRoutes() {
  let time = 0;
  const now = () => time;
  const path = (delayMs) => {
    const [near, far] = linkPair();
    return [new NetworkSimulator(near, { ...PERFECT_NETWORK, delayMs }, now, seededRandom(delayMs)), far];
  };
  const [relay, webRtc] = [path(50), path(20)];
  const stats = { longestGapMs: 0, changes: 0, relayed: 0, sent: 0, received: [] };
  const relaySend = relay[0].send.bind(relay[0]);
  relay[0].send = (datagram) => ++stats.relayed && relaySend(datagram);
  let receivedAt = 0;
  let wasOnWebRtc = false;
  const ends = [0, 1].map((side) => {
    const link = new RoutedLink(relay[side], now);
    link.usePeer(webRtc[side]);
    const deliver = (message) => {
      if (side === 0) return;
      if (message.length > 0) return void stats.received.push(message[0] * 256 + message[1]);
      stats.longestGapMs = Math.max(stats.longestGapMs, time - receivedAt);
      receivedAt = time;
    };
    return { link, connection: new Connection({ link, now, salt: 1, maxMessageBytes: 9, deliver }) };
  });
  function run(ms) {
    for (const end = time + ms; time < end; time += 10) {
      relay[0].pump();
      webRtc[0].pump();
      if (time % 100 === 0) {
        ends[0].connection.send('unreliable', new Uint8Array(0));
        ends[0].connection.send('urgent', Uint8Array.of(stats.sent >> 8, stats.sent++));
      }
      for (const { connection } of ends) connection.flush();
      stats.changes += Number(wasOnWebRtc !== ends[1].link.onWebRtc);
      wasOnWebRtc = ends[1].link.onWebRtc;
    }
  }
  const expectAllReceived = () => {
    expect(stats.received).toEqual([...stats.received.keys()]);
    expect(stats.sent - stats.received.length).toBeLessThanOrEqual(2);
  };
  return { udp: webRtc[0].conditions, sender: webRtc[0], link: ends[1].link, stats, run, expectAllReceived };
}

test('traffic starts on the relay, switches to WebRTC when that works, and then stops using the relay', () => {
  const { udp, link, stats, run, expectAllReceived } = twoRoutes();
  udp.loss = 1;
  run(2000);
  expect(link.onWebRtc).toBe(false);
  expectAllReceived();
  udp.loss = 0;
  run(1000);
  expect(link.onWebRtc).toBe(true);
  const { relayed } = stats;
  run(5000);
  expect(stats.relayed).toBe(relayed);
});

test('when UDP fails the gap is well under a second, nothing is lost, and WebRTC is used again once back', () => {
  const { udp, link, stats, run, expectAllReceived } = twoRoutes();
  run(3000);
  udp.loss = 1;
  run(5000);
  expect(link.onWebRtc).toBe(false);
  udp.loss = 0;
  run(5000);
  expect(link.onWebRtc).toBe(true);
  expect(stats.longestGapMs).toBeLessThanOrEqual(600);
  expectAllReceived();
});

test('an end that can send over WebRTC, but receives only by the relay, says that it is on the relay', () => {
  const { sender, link, run, expectAllReceived } = twoRoutes();
  run(3000);
  sender.send = () => undefined;
  run(2000);
  expect(link.onWebRtc).toBe(false);
  expectAllReceived();
});

test('an intermittent path does not make the route flap', () => {
  const { udp, stats, run, expectAllReceived } = twoRoutes();
  for (let cycle = 0; cycle < 20; cycle++) {
    udp.loss = 0;
    run(3000);
    udp.loss = 1;
    run(2000);
  }
  expect(stats.changes).toBeLessThanOrEqual(4);
  expect(stats.longestGapMs).toBeLessThanOrEqual(600);
  expectAllReceived();
});

test('steady loss does not change the route', () => {
  const { udp, link, stats, run } = twoRoutes();
  run(1000);
  udp.loss = 0.2;
  stats.changes = 0;
  run(120_000);
  expect([link.onWebRtc, stats.changes]).toEqual([true, 0]);
});
