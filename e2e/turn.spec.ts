import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, test } from '@playwright/test';
import { TURN_LIMITS } from '../signaling/config/limits.ts';
import { iceServersFor } from '../signaling/ice/ice-servers.ts';
import { startTurn } from '../signaling/ice/turn-server.ts';
import { TurnClient } from './support/turn-client.ts';

// They add addresses, so they run only in the namespace that scripts/e2e.js makes.
test.skip(!process.env.IN_OWN_NAMESPACE && !process.env.CI);

/** Addresses that exist only in this suite's namespace: the server's own, and a neighbour on a private network. */
const [OWN, NEIGHBOUR] = ['198.51.100.1', '10.0.0.7'];
let turn;
let sockets;
let dropped;
let clockShiftMs;

test.beforeEach(async () => {
  expect(process.env.IN_OWN_NAMESPACE).toBe('1');
  for (const address of [OWN, NEIGHBOUR])
    execFileSync('ip', ['address', 'add', `${address}/32`, 'dev', 'lo']);
  [dropped, clockShiftMs] = [[], 0];
  turn = await startTurn({
    bind: ['127.0.0.1'],
    port: 0,
    relayAddress: OWN,
    secret: 'right',
    now: () => Date.now() + clockShiftMs,
    onDropped: (reason) => dropped.push(reason),
  });
  sockets = [turn];
});

test.afterEach(() => {
  for (const socket of sockets) socket.close();
  for (const address of [OWN, NEIGHBOUR])
    execFileSync('ip', ['address', 'delete', `${address}/32`, 'dev', 'lo']);
});

function client(holder, secret = 'right', issuedAt = Date.now()) {
  const { username, credential } = iceServersFor(['turn:x'], secret, holder, issuedAt).at(-1);
  return sockets[sockets.push(new TurnClient(turn.port, username, credential)) - 1];
}

async function allocated(...holders) {
  const clients = holders.map((holder) => client(holder));
  for (const each of clients) expect(await each.allocate()).toBe(0);
  for (const each of clients) expect(await each.permit(each.relayed)).toBe(0);
  return clients;
}

test('wrong and expired credentials get no allocation', async () => {
  expect(await client('a', 'wrong').allocate()).toBe(401);
  expect(await client('a', 'right', Date.now() - 25 * 3600_000).allocate()).toBe(401);
  expect(await client('a').allocate()).toBe(0);
});

for (const name of ['constructor', '__proto__', 'toString']) {
  test(`the name ${name} cannot log in with what an object has under that name`, async () => {
    const intruder = new TurnClient(turn.port, name, String({}[name]));
    sockets.push(intruder);
    expect(await intruder.allocate()).toBe(401);
  });
}

test('an allocation outlives its nonce and its credentials, and frees its quota when it is released', async () => {
  const [first, second] = await allocated(...Array(TURN_LIMITS.allocationsPerUser).fill('a'));
  expect(await first.refresh(0)).toBe(0);
  expect(await first.refresh(600)).toBe(437);
  expect(await client('a').allocate()).toBe(0);
  clockShiftMs = 25 * 3600_000;
  expect([await second.refresh(600), await second.refresh(600)]).toEqual([438, 0]);
});

test('it relays between its own allocations, and to and from nobody else', async () => {
  const [a, b] = await allocated('a', 'b');
  const leaked = [];
  for (const [index, ip] of ['127.0.0.1', NEIGHBOUR, OWN].entries()) {
    const listener = createSocket('udp4').bind(0, ip);
    sockets.push(listener.on('message', (message) => leaked.push(message)));
    await once(listener, 'listening');
    const peer = { ip, port: listener.address().port };
    // Every permission is granted, and the packets still stop.
    expect(await a.permit(peer)).toBe(0);
    expect(await a.bind(0x4000 + index, peer)).toBe(403);
    expect(await a.connect(peer)).toBeGreaterThanOrEqual(400);
    a.send(peer, Buffer.from('out'));
    for (const to of [OWN, '127.0.0.1'])
      await new Promise((sent) => listener.send('in', b.relayed.port, to, sent));
  }
  expect(await a.bind(0x4100, b.relayed)).toBe(0);
  a.send(b.relayed, Buffer.from('hello'));
  await expect.poll(() => b.received.map(String)).toEqual(['hello']);
  expect(leaked).toEqual([]);
});

test('one player has a quota of allocations, which fresh credentials do not renew and others do not feel', async () => {
  await allocated(...Array(TURN_LIMITS.allocationsPerUser).fill('greedy'));
  expect(await client('greedy', 'right', Date.now() + 5000).allocate()).toBe(486);
  expect(await client('modest').allocate()).toBe(0);
});

test("one player's bandwidth is capped, and another's is not touched by it", async () => {
  const [greedy, modest, sink] = await allocated('greedy', 'modest', 'sink');
  const allowed = (seconds) => (TURN_LIMITS.bytesPerSecondPerUser * (seconds + 1)) / 1000 + 1;
  const began = performance.now();
  const seconds = () => (performance.now() - began) / 1000;
  let sent = 0;
  for (; sent < 3 * allowed(seconds()); sent += 20) {
    for (let left = 20; left > 0; left--) greedy.send(sink.relayed, Buffer.alloc(1000));
    // An answer shows that the server has read all that came before, so nothing is lost in a full buffer.
    await greedy.permit(sink.relayed);
  }
  modest.send(sink.relayed, Buffer.from('hello'));
  await expect.poll(() => String(sink.received.at(-1)), { intervals: [5] }).toBe('hello');
  expect(sink.received.length).toBeGreaterThanOrEqual(allowed(0) - 1);
  expect(sink.received.length).toBeLessThanOrEqual(allowed(seconds()) + 1);
  expect(sink.received.length).toBeLessThan(sent / 2);
  expect(new Set(dropped)).toEqual(new Set(['rateLimited']));
});
