import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';
import proxyaddr from 'proxy-addr';

/** Whether the proxy at an address, so many hops out, is believed about whom it speaks for. */
export type Trust = (address: string, hop: number) => boolean;

const isPrivate = proxyaddr.compile(['loopback', 'linklocal', 'uniquelocal']);

/** Of `--trust-proxy`. Throws on what is no address. */
export function readTrust(text: string): Trust {
  if (/^(false|no|off)$/i.test(text)) return () => false;
  if (/^(true|yes|on)$/i.test(text)) return (address, hop) => hop === 0 && isPrivate(address, hop);
  if (/^\d+$/.test(text)) return (_, hop) => hop < Number(text);
  return proxyaddr.compile(text.split(',').map((each) => each.trim()));
}

/** What limits count an IP address under. One home has a whole IPv6 /64, so that is one address. */
export function addressKey(ip: string): string {
  const address = ipaddr.process(ipaddr.isValid(ip) ? ip : '::');
  if (address.kind() === 'ipv4' || address.range() === 'loopback') return address.toString();
  return `${address.toNormalizedString().split(':').slice(0, 4).join(':')}::/64`;
}

/** What limits count a caller under. */
export function clientAddress(request: IncomingMessage, trust: Trust): string {
  // Some proxies add the port. Whatever else is no address counts against the proxy.
  const named = (proxyaddr(request, trust) ?? '').replace(/^\[(.+)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  return addressKey(ipaddr.isValid(named) ? named : (request.socket.remoteAddress ?? ''));
}
