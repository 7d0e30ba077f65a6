import { parseArgs } from 'node:util';
import { UsageError } from './usage-error.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

const FLAGS = {
  port: { type: 'string', value: 'N', help: 'The web port (3000). Plain PORT works too.' },
  host: { type: 'string', value: 'ADDRESS', help: 'The address to listen on (all of them).' },
  'public-ip': {
    type: 'string',
    value: 'IP',
    help: 'The address that players are given for STUN and TURN (the one they reached the server by). One of each family may be given, with a comma between.',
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
    help: 'Use an external TURN server, such as coturn: turn: or turns: addresses, with commas between. stun: addresses are offered too, and need no secret.',
  },
  'turn-secret': { type: 'string', value: 'TEXT', help: "That server's static-auth-secret." },
  'webrtc-port': {
    type: 'string',
    value: 'N',
    help: 'The UDP port on which players reach dedicated masters over WebRTC (3480).',
  },
  'no-webrtc': {
    type: 'boolean',
    value: '',
    help: 'Let players reach dedicated masters only over their sockets.',
  },
  secret: {
    type: 'string',
    value: 'TEXT',
    help: "Signs seat tokens (one is made and kept in the user's state folder).",
  },
  'max-masters': {
    type: 'string',
    value: 'N',
    help: 'How many matches the server itself may run at once (10 for each core). 0 allows none.',
  },
  'max-master-share': {
    type: 'string',
    value: 'N',
    help: 'How many dedicated matches one address may have (half). Loopback addresses may have all.',
  },
  'max-master-units': {
    type: 'string',
    value: 'N',
    help: 'The largest Siege or Great Battle that the server will run, from 256 to 10240 units (1024).',
  },
  'master-threads': {
    type: 'string',
    value: 'N',
    help: 'How many dedicated matches get their own thread; more share threads (one for each core).',
  },
  'max-connections': { type: 'string', value: 'N', help: 'How many sockets this node takes (10000).' },
  'max-per-address': {
    type: 'string',
    value: 'N',
    help: 'How many sockets one address may have, on all nodes together (256). It may open half as many rooms.',
  },
  'trust-proxy': {
    type: 'string',
    value: '[WHO]',
    help: 'Trust X-Forwarded-For. With no value: from one proxy on a private address. Otherwise: from N hops, or from these addresses and ranges.',
  },
  origin: {
    type: 'string',
    value: 'URLS',
    help: 'Origins whose pages may connect, in addition to the one in the Host header, with commas between.',
  },
  'frame-ancestors': {
    type: 'string',
    value: 'URLS',
    help: 'Sites that may show the game in a frame, with commas between (none). https://*.example.org allows subdomains.',
  },
  'redis-url': {
    type: 'string',
    value: 'URL',
    help: 'Be one node of several, which share this Redis (7 or later) and one --secret.',
  },
  'drain-seconds': {
    type: 'string',
    value: 'N',
    help: 'On SIGTERM, how long a single node waits for its matches to end (5).',
  },
  'log-level': {
    type: 'string',
    value: 'LEVEL',
    help: `The level of the JSON log on stderr: ${LOG_LEVELS.join(', ')} (info).`,
  },
  help: { type: 'boolean', value: '', help: 'Show this.' },
  version: { type: 'boolean', value: '', help: 'Show the version.' },
} as const;

export type Flag = keyof typeof FLAGS;

export const HELP = [
  'Usage: glenhold [flags]',
  '',
  ...Object.entries(FLAGS).map(([flag, { value, help }]) => `  ${`--${flag} ${value}`.padEnd(21)} ${help}`),
  '',
  'Each flag is also an environment variable: --turn-port is GLENHOLD_TURN_PORT.',
].join('\n');

export function readFlags(args: string[]): Partial<Record<Flag, string | boolean>> {
  try {
    // parseArgs does not support a flag whose value is optional.
    const isBare = (arg: string, at: number): boolean =>
      arg === '--trust-proxy' && (args[at + 1] ?? '-').startsWith('-');
    return parseArgs({ args: args.map((arg, at) => (isBare(arg, at) ? `${arg}=true` : arg)), options: FLAGS })
      .values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s|\n/)[0]}. See --help.`);
  }
}
