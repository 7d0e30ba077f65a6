import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyaddr from 'proxy-addr';

/** Whether to trust the X-Forwarded-For entry of the proxy at `address`, which is `hop` hops away. */
export type Trust = (address: string, hop: number) => boolean;

const isPrivate = proxyaddr.compile(['loopback', 'linklocal', 'uniquelocal']);

/** Parses `--trust-proxy`. Throws on an invalid address. */
export function readTrust(text: string): Trust {
  if (/^(false|no|off)$/i.test(text)) return () => false;
  if (/^(true|yes|on)$/i.test(text)) return (address, hop) => hop === 0 && isPrivate(address, hop);
  if (/^\d+$/.test(text)) return (_, hop) => hop < Number(text);
  return proxyaddr.compile(text.split(',').map((each) => each.trim()));
}

/** The key under which limits count an IP address. A household has a whole IPv6 /64, so that counts as one. */
export function addressKey(ip: string): string {
  const address = ipaddr.process(ipaddr.isValid(ip) ? ip : '::');
  if (address.kind() === 'ipv4' || address.range() === 'loopback') return address.toString();
  return `${address.toNormalizedString().split(':').slice(0, 4).join(':')}::/64`;
}

/** The key under which limits count a request's client, looking through trusted proxies. */
export function clientAddress(request: IncomingMessage, trust: Trust): string {
  // Some proxies append the port. Anything else that is not an address counts against the proxy.
  const named = (proxyaddr(request, trust) ?? '').replace(/^\[(.+)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  return addressKey(ipaddr.isValid(named) ? named : (request.socket.remoteAddress ?? ''));
}
