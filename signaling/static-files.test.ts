import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve, until } from './clients.testing.ts';
import { staticFiles } from './static-files.ts';

/** More than the kernel will hold for one reader. */
const LARGE_BYTES = 32 * 1024 * 1024;

async function site() {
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
  const { server } = await serve({ pages });
  const get = async (path, headers) => (await fetch(server.addresses[0] + path, { headers })).text();
  return { folder, opened, server, get };
}

test('a range that ends before it starts gets the whole file', async () => {
  const { get } = await site();
  expect((await get('large.js', { Range: 'bytes=5-2' })).length).toBe(LARGE_BYTES);
});

test('a file that has gone since the start fails its own request alone', async () => {
  const { folder, get } = await site();
  rmSync(join(folder, 'large.js'));
  await expect(get('large.js')).rejects.toThrow();
  expect(await get('')).toBe('the game');
});

test('a download that is given up closes its file, as does one that waited behind it', async () => {
  const { server, opened } = await site();
  const socket = connect(server.port, '127.0.0.1');
  socket.write('GET /large.js HTTP/1.1\r\nHost: glen\r\n\r\n'.repeat(2));
  await until(() => expect(opened).toHaveLength(2));
  socket.destroy();
  await until(() => expect(opened.map(({ closed }) => closed)).toEqual([true, true]));
});
