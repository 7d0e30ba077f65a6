import { isIPv4 } from 'node:net';
import { availableParallelism } from 'node:os';
import { MAX_REGISTER_SLOTS, REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { Trust } from '../addresses/client-address.ts';
import {
  checkRedisUrl,
  readInteger,
  readOrigin,
  readPort,
  readProxies,
  readSwitch,
  readTurnUrl,
} from './flag-values.ts';
import { LOG_LEVELS, readFlags, type Flag } from './flags.ts';
import type { Limits } from './limits.ts';
import { UsageError } from './usage-error.ts';

export interface Options {
  port: number;
  host: string | undefined;
  publicIp: string | undefined;
  /** The embedded server, an external one, or none. */
  turn: { port: number } | { urls: string[]; secret: string } | null;
  secret: string | undefined;
  /** Limits on dedicated masters: how many run at once, the units in each, and the threads that they share. */
  caps: { masters: number; units: number; threads: number };
  limits: Limits;
  trust: Trust;
  /** Origins that may connect, in addition to the server's own. */
  origins: string[];
  redisUrl: string | undefined;
  drainSeconds: number;
  logLevel: (typeof LOG_LEVELS)[number];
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
