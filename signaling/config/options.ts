import { isIPv4 } from 'node:net';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { MAX_REGISTER_SLOTS, REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { readTrust, type Trust } from '../addresses/client-address.ts';
import type { Limits } from './limits.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** A mistake that the operator can mend. Its message is the one line that they see. */
export class UsageError extends Error {}

export interface Options {
  port: number;
  host: string | undefined;
  publicIp: string | undefined;
  /** The embedded server, an outside one, or none. */
  turn: { port: number } | { urls: string[]; secret: string } | null;
  secret: string | undefined;
  /** How many dedicated masters may run at once, and how many units each may have, and over how many threads they spread. */
  caps: { masters: number; units: number; threads: number };
  limits: Limits;
  trust: Trust;
  /** Beside the server's own. */
  origins: string[];
  redisUrl: string | undefined;
  drainSeconds: number;
  logLevel: (typeof LOG_LEVELS)[number];
}

const FLAGS = {
  port: { type: 'string', value: 'N', help: 'The web port (3000). Plain PORT works too.' },
  host: { type: 'string', value: 'ADDRESS', help: 'The address to listen on (all of them).' },
  'public-ip': {
    type: 'string',
    value: 'IP',
    help: 'The address that players are given for STUN and TURN (the one they reached the server by).',
  },
  'turn-port': {
    type: 'string',
    value: 'N',
    help: 'The UDP port of the embedded STUN and TURN server (3478).',
  },
  'no-turn': { type: 'boolean', value: '', help: 'Run no embedded STUN and TURN server.' },
  'turn-url': {
    type: 'string',
    value: 'URLS',
    help: 'Use an outside TURN server, such as coturn: turn: or turns: addresses, with commas between.',
  },
  'turn-secret': { type: 'string', value: 'TEXT', help: "That server's static-auth-secret." },
  secret: {
    type: 'string',
    value: 'TEXT',
    help: "Signs seat tokens (one is made and kept in the user's state folder).",
  },
  'max-masters': {
    type: 'string',
    value: 'N',
    help: 'How many matches the server itself may run at once (20). 0 allows none.',
  },
  'max-master-share': {
    type: 'string',
    value: 'N',
    help: 'How many of those one address may have (half). This machine itself may have all.',
  },
  'max-master-units': {
    type: 'string',
    value: 'N',
    help: 'The largest Great Battle that it will run, from 256 to 4096 units (1024).',
  },
  'master-threads': {
    type: 'string',
    value: 'N',
    help: 'How many of them get a thread each, before they begin to share (one for each core).',
  },
  'max-connections': { type: 'string', value: 'N', help: 'How many sockets this node takes (10000).' },
  'max-per-address': {
    type: 'string',
    value: 'N',
    help: 'How many one address may have, on all nodes together (256). It may open half as many rooms.',
  },
  'trust-proxy': {
    type: 'string',
    value: '[WHO]',
    help: 'Believe X-Forwarded-For: alone, from one proxy on a private address; or from N hops, or these addresses and ranges.',
  },
  origin: {
    type: 'string',
    value: 'URLS',
    help: 'Origins whose pages may connect, beside the one in the Host header, with commas between.',
  },
  'redis-url': {
    type: 'string',
    value: 'URL',
    help: 'Be one node of several, which share this Redis (7 or later) and one --secret.',
  },
  'drain-seconds': {
    type: 'string',
    value: 'N',
    help: 'On SIGTERM, how long a lone node waits for its matches to end (5).',
  },
  'log-level': {
    type: 'string',
    value: 'LEVEL',
    help: `Of the JSON lines on stderr: ${LOG_LEVELS.join(', ')} (info).`,
  },
  help: { type: 'boolean', value: '', help: 'Show this.' },
  version: { type: 'boolean', value: '', help: 'Show the version.' },
} as const;

type Flag = keyof typeof FLAGS;

export const HELP = [
  'Usage: glenhold [flags]',
  '',
  ...Object.entries(FLAGS).map(([flag, { value, help }]) => `  ${`--${flag} ${value}`.padEnd(21)} ${help}`),
  '',
  'Each flag is also an environment variable: --turn-port is GLENHOLD_TURN_PORT.',
].join('\n');

function readInteger(flag: Flag, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`--${flag} must be a number from ${min} to ${max}, not ${JSON.stringify(text)}.`);
}

const readPort = (flag: Flag, text: string): number => readInteger(flag, text, 0, 65535);

function readSwitch(flag: Flag, text: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw new UsageError(`The variable for --${flag} must be true or false, not ${JSON.stringify(text)}.`);
}

function readTurnUrl(text: string): string {
  if (/^turns?:([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(\?transport=(udp|tcp))?$/i.test(text)) return text;
  throw new UsageError(
    `--turn-url must look like turn:example.org:3478?transport=tcp, not ${JSON.stringify(text)}.`,
  );
}

function readOrigin(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new UsageError(`--origin must look like https://example.org, not ${JSON.stringify(text)}.`);
}

/** It is never repeated, since it may hold a password. */
function checkRedisUrl(text: string): void {
  if (!/^rediss?:\/\/./.test(text) || !URL.canParse(text) || !/^\/?\d*$/.test(new URL(text).pathname))
    throw new UsageError('--redis-url must look like redis://127.0.0.1:6379.');
  try {
    decodeURIComponent(text);
  } catch {
    throw new UsageError('--redis-url must have each % of its password written as %25.');
  }
}

function readProxies(text: string): Trust {
  try {
    return readTrust(text);
  } catch {
    throw new UsageError(
      `--trust-proxy takes a number of hops, or addresses like 10.0.0.0/8, not ${JSON.stringify(text)}.`,
    );
  }
}

function readFlags(args: string[]): Partial<Record<Flag, string | boolean>> {
  try {
    // parseArgs knows no flag whose value may be left out.
    const isBare = (arg: string, at: number): boolean =>
      arg === '--trust-proxy' && (args[at + 1] ?? '-').startsWith('-');
    return parseArgs({ args: args.map((arg, at) => (isBare(arg, at) ? `${arg}=true` : arg)), options: FLAGS })
      .values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s|\n/)[0]}. See --help.`);
  }
}

export function readOptions(args: string[], env: NodeJS.ProcessEnv): Options | 'help' | 'version' {
  const flags = readFlags(args);
  if (flags.help) return 'help';
  if (flags.version) return 'version';
  const variable = (name: string): string | undefined => (env[name]?.trim() ? env[name].trim() : undefined);
  const get = (flag: Flag): string | undefined => {
    if (flags[flag] === '') throw new UsageError(`--${flag} needs a value.`);
    return flags[flag]?.toString() ?? variable(`GLENHOLD_${flag.toUpperCase().replaceAll('-', '_')}`);
  };

  const publicIp = get('public-ip');
  if (publicIp !== undefined && !isIPv4(publicIp)) {
    throw new UsageError(`--public-ip must be an IPv4 address, not ${JSON.stringify(publicIp)}.`);
  }
  const turnUrls = get('turn-url')
    ?.split(',')
    .map((url) => readTurnUrl(url.trim()));
  const turnSecret = get('turn-secret');
  if (!turnUrls !== !turnSecret) throw new UsageError('--turn-url and --turn-secret go together.');
  const redisUrl = get('redis-url');
  if (redisUrl !== undefined) checkRedisUrl(redisUrl);
  if (redisUrl && !get('secret')) throw new UsageError('--redis-url needs --secret, the same on every node.');
  const logLevel = LOG_LEVELS.find((level) => level === (get('log-level') ?? 'info').toLowerCase());
  if (!logLevel)
    throw new UsageError(
      `--log-level can be ${LOG_LEVELS.join(', ')}, not ${JSON.stringify(get('log-level'))}.`,
    );
  const integer = (flag: Flag, fallback: number, min: number, max = 1_000_000): number =>
    readInteger(flag, get(flag) ?? String(fallback), min, max);
  const masters = integer('max-masters', 20, 0, 10_000);
  const embedded = readSwitch('no-turn', get('no-turn') ?? 'false')
    ? null
    : { port: readPort('turn-port', get('turn-port') ?? '3478') };
  return {
    port: readPort('port', get('port') ?? variable('PORT') ?? '3000'),
    host: get('host'),
    publicIp,
    turn: turnUrls && turnSecret ? { urls: turnUrls, secret: turnSecret } : embedded,
    secret: get('secret'),
    caps: {
      masters,
      units: integer('max-master-units', 1024, REGISTER_SLOTS, MAX_REGISTER_SLOTS),
      threads: integer('master-threads', availableParallelism(), 1, 10_000),
    },
    limits: {
      connections: integer('max-connections', 10_000, 1),
      connectionsPerAddress: integer('max-per-address', 256, 1),
      mastersPerAddress: integer('max-master-share', Math.ceil(masters / 2) || 1, 1, 10_000),
    },
    trust: readProxies(get('trust-proxy') ?? 'false'),
    origins:
      get('origin')
        ?.split(',')
        .map((each) => readOrigin(each.trim())) ?? [],
    redisUrl,
    drainSeconds: integer('drain-seconds', 5, 0, 86_400),
    logLevel,
  };
}
