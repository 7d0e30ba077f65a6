import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv4 } from 'node:net';
import { networkInterfaces } from 'node:os';

type Interfaces = ReturnType<typeof networkInterfaces>;

export interface LanAddress {
  address: string;
  /** The name of its network interface. */
  name: string;
}

/** Interfaces of VPNs, containers and virtual machines, which a friend in the same room cannot usually reach. */
const VIRTUAL_INTERFACE =
  /^(br-|bridge|cni|docker|ppp|tailscale|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)|virtual|vmware|vpn|wsl/i;
/** An address set aside for documentation, so that only the default route matches it. */
const ELSEWHERE = '192.0.2.1';

export const isWildcard = (address: string): boolean => address === '::' || address === '0.0.0.0';

export const isLoopback = (address: string): boolean =>
  /^(localhost$|\[?::1\]?$|(::ffff:)?127\.)/.test(address);

/** The address that the default route sends from, if there is one. Connecting a UDP socket sends no packet. */
async function defaultRouteAddress(): Promise<string | null> {
  const socket = createSocket('udp4');
  try {
    socket.connect(9, ELSEWHERE);
    await once(socket, 'connect');
    return socket.address().address;
  } catch {
    return null;
  } finally {
    socket.close();
  }
}

/** Sorts addresses by how likely a friend is to reach them: the default route's first, and 169.254 last. */
export function rankAddresses(interfaces: Interfaces, defaultAddress: string | null): LanAddress[] {
  const rank = ({ address, name }: LanAddress): number =>
    address.startsWith('169.254.')
      ? 3
      : address === defaultAddress
        ? 0
        : VIRTUAL_INTERFACE.test(name)
          ? 2
          : 1;
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) =>
      addresses
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ address, name })),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** This machine's IPv4 addresses that others can use to reach a server bound to `bound`, the best first. */
export async function lanAddresses(bound: string): Promise<LanAddress[]> {
  return rankAddresses(networkInterfaces(), isWildcard(bound) ? await defaultRouteAddress() : null).filter(
    ({ address }) => isWildcard(bound) || address === bound,
  );
}

/**
 * Where the TURN server listens beside a web server bound to `bound`. A wildcard socket replies from the machine's
 * preferred IPv6 address, which is often a temporary one that the client did not send to. So each gets its own socket.
 */
export function udpAddresses(bound: string): string[] {
  if (isIPv4(bound)) return [bound];
  if (bound !== '::') return [isLoopback(bound) ? '127.0.0.1' : '0.0.0.0', bound];
  const own = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, scopeid }) => family === 'IPv6' && scopeid === 0);
  return ['0.0.0.0', '::', ...own.map(({ address }) => address)];
}

/** The name or address in a Host header, or null if it holds neither. */
export function hostnameOf(header: string | undefined): string | null {
  return /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i.exec(header ?? '')?.[1] ?? null;
}
