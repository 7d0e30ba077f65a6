import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkPair } from './network-simulator.ts';
import { PathMtuLink } from './path-mtu.ts';

function path(maxBytes) {
  const state = { maxBytes, time: 0, sizes: [], received: [] };
  const [near, far] = linkPair();
  const send = near.send.bind(near);
  near.send = (datagram) =>
    state.sizes.push(datagram.length) && datagram.length <= state.maxBytes && send(datagram);
  const [sender, receiver] = [near, far].map((end) => new PathMtuLink(end, () => state.time));
  receiver.receive = (datagram) => datagram.length > 1 && state.received.push(datagram.join());
  /** Returns the share of datagrams that arrived intact. */
  function run(seconds, bytes = 1160) {
    const sent = [];
    state.sizes = [];
    state.received = [];
    for (let count = 0; count < seconds * 20; count++, state.time += 50) {
      const datagram = Uint8Array.from({ length: bytes }, (_, at) => (at === 0 ? 1 : at + count));
      sent.push(datagram.join());
      sender.send(datagram);
      receiver.send(Uint8Array.of(1));
    }
    return sent.filter((each) => state.received.includes(each)).length / sent.length;
  }
  return { state, sender, far, run };
}

test.each([
  [1500, 1160],
  [1100, 1000],
  [900, 800],
  [500, 440],
])('where datagrams of over %i bytes vanish, nothing is lost while it settles on %i', (maxBytes, found) => {
  const { state, sender, run } = path(maxBytes);
  expect([run(3), sender.maxBytes]).toEqual([1, found]);
  expect([run(10), Math.max(...state.sizes) <= found]).toEqual([1, true]);
});

test('small traffic is never probed for', () => {
  const { state, run } = path(1500);
  expect([run(5, 300), new Set(state.sizes)]).toEqual([1, new Set([300])]);
});

test('a path that narrows is noticed in about two seconds, and one that widens within a minute or so', () => {
  const { state, sender, run } = path(1500);
  run(2);
  state.maxBytes = 900;
  run(2.2);
  expect([run(5), sender.maxBytes]).toEqual([1, 800]);
  state.maxBytes = 1500;
  expect([run(62), sender.maxBytes]).toEqual([1, 1160]);
});

test('any bytes are harmless', () => {
  const { far, run } = path(1500);
  for (const bytes of fc.sample(fc.uint8Array({ maxLength: 1300 }), { seed: 1, numRuns: 2000 }))
    far.receive(bytes);
  run(1);
  expect(run(1)).toBe(1);
});
