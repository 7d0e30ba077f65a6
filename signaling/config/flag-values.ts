import { isIP } from 'node:net';
import { readTrust, type Trust } from '../addresses/client-address.ts';
import type { Flag } from './flags.ts';
import { UsageError } from './usage-error.ts';

// Parsers of flag values. Each throws a UsageError that says what the flag expects.

export function readInteger(flag: Flag, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`--${flag} must be a number from ${min} to ${max}, not ${JSON.stringify(text)}.`);
}

export const readPort = (flag: Flag, text: string): number => readInteger(flag, text, 0, 65535);

export function readSwitch(flag: Flag, text: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw new UsageError(`The variable for --${flag} must be true or false, not ${JSON.stringify(text)}.`);
}

export function readPublicIp(text: string): string {
  if (isIP(text) && !text.includes('%')) return text;
  throw new UsageError(`--public-ip must be an IPv4 or IPv6 address, not ${JSON.stringify(text)}.`);
}

export const isStunUrl = (url: string): boolean => url.startsWith('stun');

/** A browser refuses all of its ICE servers if one address is invalid, as is a STUN address with a transport. */
export function readIceUrl(text: string): string {
  const url = text.toLowerCase();
  const match = /^(?:stun|turn)s?:(?:[\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?(\?transport=(?:udp|tcp))?$/.exec(
    url,
  );
  const port = Number(match?.[1] ?? 1);
  if (match && port > 0 && port <= 65535 && !(isStunUrl(url) && match[2])) return url;
  throw new UsageError(
    `--turn-url must look like turn:example.org:3478?transport=tcp or stun:example.org:3478, not ${JSON.stringify(text)}.`,
  );
}

export function readOrigin(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new UsageError(`--origin must look like https://example.org, not ${JSON.stringify(text)}.`);
}

/** The result goes into a header, so it holds only the characters of a host. */
export function readFrameAncestor(text: string): string {
  const origin = /^(https?:\/\/(\*\.)?[a-z\d-]+(\.[a-z\d-]+)*(:\d{1,5})?)\/?$/i.exec(text)?.[1];
  if (origin) return origin;
  throw new UsageError(
    `--frame-ancestors must look like https://example.org or https://*.example.org, not ${JSON.stringify(text)}.`,
  );
}

/** The error never includes the URL, since it may contain a password. */
export function checkRedisUrl(text: string): void {
  if (!/^rediss?:\/\/./.test(text) || !URL.canParse(text) || !/^\/?\d*$/.test(new URL(text).pathname))
    throw new UsageError('--redis-url must look like redis://127.0.0.1:6379.');
  try {
    decodeURIComponent(text);
  } catch {
    throw new UsageError('--redis-url must have each % of its password written as %25.');
  }
}

export function readProxies(text: string): Trust {
  try {
    return readTrust(text);
  } catch {
    throw new UsageError(
      `--trust-proxy takes a number of hops, or addresses like 10.0.0.0/8, not ${JSON.stringify(text)}.`,
    );
  }
}
