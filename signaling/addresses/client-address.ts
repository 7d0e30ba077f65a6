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

/**
 * Stops another site's page from using its visitors' browsers here. Only browsers are bound to tell their origin,
 * and a page cannot set either host header, so no proxy need be trusted for this.
 */
export function isOwnOrigin({ headers }: IncomingMessage, others: readonly string[]): boolean {
  const { origin, host, 'x-forwarded-host': forwarded } = headers;
  if (origin === undefined || others.includes(origin)) return true;
  if (!URL.canParse(origin)) return false;
  const page = new URL(origin);
  // nginx's `$host` leaves the port out.
  const names = [
    page.host,
    page.hostname,
    `${page.hostname}:${page.port || (page.protocol === 'https:' ? 443 : 80)}`,
  ];
  return [host, ...String(forwarded ?? '').split(',')].some(
    (each) => !!each && names.includes(each.trim().toLowerCase()),
  );
}
