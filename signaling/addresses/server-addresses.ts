import { networkInterfaces } from 'node:os';

export const isWildcard = (address: string): boolean => address === '::' || address === '0.0.0.0';

export const isLoopback = (address: string): boolean =>
  /^(localhost$|\[?::1\]?$|(::ffff:)?127\.)/.test(address);

/** This machine's IPv4 addresses that others can use to reach a server bound to `bound`. */
export function lanAddresses(bound: string): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(
      ({ family, internal, address }) =>
        family === 'IPv4' && !internal && (isWildcard(bound) || address === bound),
    )
    .map(({ address }) => address);
}

/** The name or address in a Host header, or null if it holds neither. */
export function hostnameOf(header: string | undefined): string | null {
  return /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i.exec(header ?? '')?.[1] ?? null;
}
