import type { IncomingMessage } from 'node:http';

/**
 * Stops a page of another site from connecting through its visitors' browsers. Only browsers must send Origin, so a
 * request without it passes. A page cannot set either host header, so this needs no trusted proxy.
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
