import { expect, test } from 'vitest';
import { serve, until } from './clients.testing.ts';

test('the metrics count rooms, players by route, what is relayed and refused, and the lag of the event loop', async () => {
  const app = await serve();
  const [[host, guest], waiting] = [await app.match(), await app.host()];
  await host.ask('route', { route: 'local' });
  await guest.ask('route', { route: 'turn' });
  await waiting.ask('route', { route: '"} 9\nforged' });
  host.socket.emit('datagram', Uint8Array.of(1, 2, 3));
  await app.join('CCCCCC');
  await until(() => expect(guest.received).toHaveLength(1));
  const response = await fetch(`${app.server.addresses[0]}metrics`);
  const lines = (await response.text()).split('\n');
  expect(response.headers.get('content-type')).toContain('version=0.0.4');
  expect(lines).toEqual(
    expect.arrayContaining([
      'glenhold_rooms 2',
      'glenhold_connections 4',
      ...Object.entries({ lobby: 1, local: 1, direct: 0, turn: 1, relay: 0 }).map(
        ([route, count]) => `glenhold_players{route="${route}"} ${count}`,
      ),
      'glenhold_relayed_bytes_total 3',
      'glenhold_refusals_total{reason="malformed"} 1',
      'glenhold_refusals_total{reason="wrongGuess"} 1',
      expect.stringMatching(/^nodejs_eventloop_lag_p99_seconds \d/),
    ]),
  );
});

test('a draining server warns its players, refuses new connections, and relays until the last match has ended', async () => {
  const app = await serve();
  const [host, guest] = await app.match();
  const drained = app.server.drain(600);
  await until(() => expect(guest.received).toEqual([['connectionError', 'restarting']]));
  const health = await fetch(`${app.server.addresses[0]}healthz`);
  expect([health.status, (await health.json()).status]).toEqual([503, 'draining']);
  expect(await new Promise((resolve) => app.connect().socket.on('connect_error', resolve))).toMatchObject({
    message: 'restarting',
  });
  host.socket.emit('datagram', Uint8Array.of(1, 42));
  await until(() => expect(guest.received.at(-1)).toEqual(['datagram', [0, 42]]));
  host.socket.emit('endMatch', {});
  await drained;
  await until(() => expect(guest.socket.connected).toBe(false));
});

test('an unusable Redis gives a one-line error that does not contain its password', async () => {
  const { server } = await serve();
  await server.close();
  await expect(serve({ redisUrl: `redis://:hunter2@127.0.0.1:${server.port}` })).rejects.toThrow(
    /^Cannot use Redis 7 or later at 127\.0\.0\.1:\d+: connect ECONNREFUSED [\d.:]+$/,
  );
});
