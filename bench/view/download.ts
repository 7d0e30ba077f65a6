import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import type { Browser } from '@playwright/test';
import { newProfile, Player } from '../../e2e/support/player.ts';

export interface Download {
  firstKilobytes: number;
  againKilobytes: number;
  otherHosts: string[];
}

/**
 * Every byte that the server sends, headers and socket included, from the title to three seconds into a match.
 * A browser offers Brotli only on HTTPS and on its own machine, so `hasBrotli` false is a guest on a LAN.
 */
export async function measureDownload(
  browser: Browser,
  serverUrl: string,
  hasBrotli: boolean,
): Promise<Download> {
  let bytes = 0;
  const proxy = createServer((client) => {
    const upstream = connect(Number(new URL(serverUrl).port), '127.0.0.1');
    client.on('data', (data) =>
      upstream.write(hasBrotli ? data : data.toString('latin1').replace(', br, zstd', ''), 'latin1'),
    );
    upstream.on('data', ({ length }) => (bytes += length)).pipe(client);
    for (const end of [client, upstream])
      end.on('error', () => undefined).on('close', () => [client.destroy(), upstream.destroy()]);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const profile = await newProfile(browser, undefined, { serviceWorkers: 'allow' });
  const hosts = new Set<string>();
  profile.on('request', (request) => hosts.add(new URL(request.url()).host));

  async function visit(): Promise<number> {
    const player = new Player(await profile.newPage());
    bytes = 0;
    await player.page.goto(`http://${host}/`);
    await player.button(/Host Co-op/).click();
    await player.button('Start match').click();
    await player.until(({ drawCalls, tick }) => drawCalls > 0 && tick > 90);
    await player.page.close();
    return bytes / 1000;
  }
  const [firstKilobytes, againKilobytes] = [await visit(), await visit()];
  await profile.close();
  proxy.close();
  return {
    firstKilobytes,
    againKilobytes,
    otherHosts: [...hosts].filter((each) => each !== host && each !== ''),
  };
}
