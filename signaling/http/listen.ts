import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import { isIPv4, type AddressInfo } from 'node:net';
import { isWildcard, lanAddresses } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import { UsageError } from '../config/usage-error.ts';

export async function listen(http: HttpServer, { port, host }: Options): Promise<AddressInfo> {
  try {
    await once(http.listen(port, host), 'listening');
    return http.address() as AddressInfo;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new UsageError(`Port ${port} is taken. Choose another with --port.`);
    throw new UsageError(`Cannot listen on port ${port}${host ? ` of ${host}` : ''}: ${message}`);
  }
}

/** The URLs of a listening server: the one for this machine first, then those for the local network. */
export async function urlsOf({ address, port }: AddressInfo): Promise<string[]> {
  const own = isWildcard(address) ? 'localhost' : isIPv4(address) ? address : `[${address}]`;
  const lan = (await lanAddresses(address)).map((each) => each.address);
  return [...new Set([own, ...lan])].map((host) => `http://${host}:${port}/`);
}
