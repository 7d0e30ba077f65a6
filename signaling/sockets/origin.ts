import type { IncomingMessage } from 'node:http';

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
