import { availableParallelism } from 'node:os';
import { MAX_REGISTER_SLOTS, REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { Trust } from '../addresses/client-address.ts';
import {
  checkRedisUrl,
  isStunUrl,
  readFrameAncestor,
  readIceUrl,
  readInteger,
  readOrigin,
  readPort,
  readProxies,
  readPublicIp,
  readSwitch,
} from './flag-values.ts';
import { LOG_LEVELS, readFlags, type Flag } from './flags.ts';
import type { Limits } from './limits.ts';
import { UsageError } from './usage-error.ts';

/** What one core was measured to hold of the busiest Skirmishes. See docs/performance.md. */
export const MATCHES_PER_CORE = 10;

export interface Options {
  port: number;
  host: string | undefined;
  publicIps: string[];
  /** The embedded server, an external one, or none. */
  turn: { port: number } | { urls: string[]; secret: string } | null;
  /** The operator's STUN servers, which are offered beside any TURN server. */
  stunUrls: string[];
  /** For dedicated masters, or null for none. */
  webRtcPort: number | null;
  secret: string | undefined;
  /** Limits on dedicated masters: how many run at once, the units in each, and the threads that they share. */
  caps: { masters: number; units: number; threads: number };
  limits: Limits;
  trust: Trust;
  /** Origins that may connect, in addition to the server's own. */
  origins: string[];
  /** Sites that may show the game in a frame, in addition to its own. */
  frameAncestors: string[];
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

  const list = (flag: Flag): string[] =>
    get(flag)
      ?.split(',')
      .map((each) => each.trim()) ?? [];

  const iceUrls = list('turn-url').map(readIceUrl);
  const turnUrls = iceUrls.filter((url) => !isStunUrl(url));
  const turnSecret = get('turn-secret');
  if (turnUrls.length > 0 !== !!turnSecret)
    throw new UsageError('A turn: address in --turn-url and --turn-secret go together.');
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
  const masters = integer('max-masters', MATCHES_PER_CORE * availableParallelism(), 0, 10_000);
  const embedded = readSwitch('no-turn', get('no-turn') ?? 'false')
    ? null
    : { port: readPort('turn-port', get('turn-port') ?? '3478') };
  return {
    port: readPort('port', get('port') ?? variable('PORT') ?? '3000'),
    host: get('host'),
    publicIps: list('public-ip').map(readPublicIp),
    turn: turnSecret ? { urls: turnUrls, secret: turnSecret } : embedded,
    stunUrls: iceUrls.filter(isStunUrl),
    webRtcPort:
      readSwitch('no-webrtc', get('no-webrtc') ?? 'false') || masters === 0
        ? null
        : readPort('webrtc-port', get('webrtc-port') ?? '3480'),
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
    origins: list('origin').map(readOrigin),
    frameAncestors: list('frame-ancestors').map(readFrameAncestor),
    redisUrl,
    drainSeconds: integer('drain-seconds', 5, 0, 86_400),
    logLevel,
  };
}
