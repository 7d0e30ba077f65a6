import { once } from 'node:events';
import { createServer } from 'node:tls';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { connectRedis } from './redis.ts';

test.each([
  ['localhost', ['localhost']],
  ['127.0.0.1', []],
])('rediss://%s sends the names %j in its handshake', async (host, expected) => {
  const names = [];
  const SNICallback = (name, done) => names.push(name) && done(new Error('No certificate.'));
  const server = createServer({ SNICallback }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `rediss://${host}:${server.address().port}`;
  await expect(connectRedis(url, pino({ level: 'silent' }))).rejects.toThrow('Cannot use Redis');
  expect(names).toEqual(expected);
});
