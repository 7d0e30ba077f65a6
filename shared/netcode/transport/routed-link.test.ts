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
  const seen = { longestGapMs: 0, changes: 0, relayed: 0, sent: 0, heard: [] };
  const relaySend = relay[0].send.bind(relay[0]);
  relay[0].send = (datagram) => ++seen.relayed && relaySend(datagram);
  let heardAt = 0;
  let wasOnWebRtc = false;
  const ends = [0, 1].map((side) => {
    const link = new RoutedLink(relay[side], now);
    link.usePeer(webRtc[side]);
    const deliver = (message) => {
      if (side === 0) return;
      if (message.length > 0) return void seen.heard.push(message[0] * 256 + message[1]);
      seen.longestGapMs = Math.max(seen.longestGapMs, time - heardAt);
      heardAt = time;
    };
    return { link, connection: new Connection({ link, now, salt: 1, maxMessageBytes: 9, deliver }) };
  });
  function pass(ms) {
    for (const end = time + ms; time < end; time += 10) {
      relay[0].pump();
      webRtc[0].pump();
      if (time % 100 === 0) {
        ends[0].connection.send('unreliable', new Uint8Array(0));
        ends[0].connection.send('urgent', Uint8Array.of(seen.sent >> 8, seen.sent++));
      }
      for (const { connection } of ends) connection.flush();
      seen.changes += Number(wasOnWebRtc !== ends[1].link.onWebRtc);
      wasOnWebRtc = ends[1].link.onWebRtc;
    }
  }
  const expectAllHeard = () => {
    expect(seen.heard).toEqual([...seen.heard.keys()]);
    expect(seen.sent - seen.heard.length).toBeLessThanOrEqual(2);
  };
  return { udp: webRtc[0].conditions, link: ends[1].link, seen, pass, expectAllHeard };
}

test('play starts on the relay, moves up when WebRTC answers, and then leaves the relay alone', () => {
  const { udp, link, seen, pass, expectAllHeard } = twoRoutes();
  udp.loss = 1;
  pass(2000);
  expect(link.onWebRtc).toBe(false);
  expectAllHeard();
  udp.loss = 0;
  pass(1000);
  expect(link.onWebRtc).toBe(true);
  const { relayed } = seen;
  pass(5000);
  expect(seen.relayed).toBe(relayed);
});

test('when UDP dies the gap is well under a second, nothing is lost, and WebRTC is used again once back', () => {
  const { udp, link, seen, pass, expectAllHeard } = twoRoutes();
  pass(3000);
  udp.loss = 1;
  pass(5000);
  expect(link.onWebRtc).toBe(false);
  udp.loss = 0;
  pass(5000);
  expect(link.onWebRtc).toBe(true);
  expect(seen.longestGapMs).toBeLessThanOrEqual(600);
  expectAllHeard();
});

test('a path that keeps coming and going does not make the route flap', () => {
  const { udp, seen, pass, expectAllHeard } = twoRoutes();
  for (let cycle = 0; cycle < 20; cycle++) {
    udp.loss = 0;
    pass(3000);
    udp.loss = 1;
    pass(2000);
  }
  expect(seen.changes).toBeLessThanOrEqual(4);
  expect(seen.longestGapMs).toBeLessThanOrEqual(600);
  expectAllHeard();
});

test('steady loss is no reason to change route', () => {
  const { udp, link, seen, pass } = twoRoutes();
  pass(1000);
  udp.loss = 0.2;
  seen.changes = 0;
  pass(120_000);
  expect([link.onWebRtc, seen.changes]).toEqual([true, 0]);
});
