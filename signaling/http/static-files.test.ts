import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve, until } from '../clients.testing.ts';
import { MAX_WAITING_REQUESTS } from '../config/limits.ts';
import { staticFiles } from './static-files.ts';

/** More than the kernel buffers for one socket. */
const LARGE_BYTES = 32 * 1024 * 1024;
const GET_LARGE = 'GET /large.js HTTP/1.1\r\nHost: glen\r\n\r\n';

async function serveFiles(options) {
  const folder = mkdtempSync(join(tmpdir(), 'glenhold-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'index.html'), 'the game');
  writeFileSync(join(folder, 'large.js'), Buffer.alloc(LARGE_BYTES));
  const [files, opened] = [staticFiles(folder), []];
  const pages = () => (request, response) =>
    files(
      request,
      response.on('pipe', (file) => opened.push(file)),
    );
  const { server, metric, host } = await serve({ pages, ...options });
  const get = async (path, headers) => (await fetch(server.addresses[0] + path, { headers })).text();
  const refusals = () => metric('glenhold_refusals_total{reason="tooManyDownloads"}');
  async function connect() {
    const socket = createConnection(server.port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => socket.destroy());
    await once(socket, 'connect');
    return socket;
  }
  const connectMany = (length) => Promise.all(Array.from({ length }, connect));
  return { folder, opened, get, host, refusals, connect, connectMany };
}

test('a range that ends before it starts gets the whole file', async () => {
  const { get } = await serveFiles();
  expect((await get('large.js', { Range: 'bytes=5-2' })).length).toBe(LARGE_BYTES);
});

test('a file deleted after startup fails only its own request', async () => {
  const { folder, get } = await serveFiles();
  rmSync(join(folder, 'large.js'));
  await expect(get('large.js')).rejects.toThrow();
  expect(await get('')).toBe('the game');
});

test('an aborted download closes its file, as does one queued behind it', async () => {
  const { connect, opened } = await serveFiles();
  const socket = await connect();
  socket.write(GET_LARGE.repeat(2));
  await until(() => expect(opened).toHaveLength(2));
  socket.destroy();
  await until(() => expect(opened.map(({ closed }) => closed)).toEqual([true, true]));
});

test('a download that has stalled is ended, and its file closed', async () => {
  const { connect, opened } = await serveFiles({ stalledDownloadMs: 1000 });
  (await connect()).write(GET_LARGE);
  await until(() => expect(opened.map(({ closed }) => closed)).toEqual([true]));
  expect(opened[0].bytesRead).toBeLessThan(LARGE_BYTES);
});

test('one connection cannot hold many files open', async () => {
  const { connect, opened, refusals } = await serveFiles();
  (await connect()).write(GET_LARGE.repeat(500));
  await until(async () => expect(await refusals()).toBe(1));
  await until(() =>
    expect(opened.map(({ closed }) => closed)).toEqual(Array(MAX_WAITING_REQUESTS).fill(true)),
  );
});

test('one connection may ask for any number of files in turn', async () => {
  const socket = await (await serveFiles()).connect();
  let received = '';
  socket.on('data', (data) => (received += data));
  for (let asked = 1; asked <= 3 * MAX_WAITING_REQUESTS; asked++) {
    socket.write('GET / HTTP/1.1\r\nHost: glen\r\n\r\n');
    await until(() => expect(received.match(/the game/g)).toHaveLength(asked));
  }
});

test('plain connections are limited per address, apart from WebSockets, and released on close', async () => {
  const { connect, connectMany, get, host } = await serveFiles({ flags: ['--max-per-address', '2'] });
  await host();
  const held = await connectMany(16);
  const [refusal] = await once(await connect(), 'data');
  expect(String(refusal)).toMatch(/^HTTP.1.1 429 [^]*Too many connections/);
  expect(held.map(({ readableLength }) => readableLength)).toEqual(Array(16).fill(0));
  held[0].destroy();
  await until(async () => expect(await get('')).toBe('the game'));
});

test("a trusted proxy's connections are not counted", async () => {
  const { connectMany, refusals } = await serveFiles({ flags: ['--max-per-address', '2', '--trust-proxy'] });
  await connectMany(20);
  expect(await refusals()).toBe(0);
});
