import { isIPv4 } from 'node:net';
import { parseArgs } from 'node:util';

/** A mistake that the operator can mend. Its message is the one line that they see. */
export class UsageError extends Error {}

export interface Options {
  port: number;
  host: string | undefined;
  publicIp: string | undefined;
  /** The embedded server, an outside one, or none. */
  turn: { port: number } | { urls: string[]; secret: string } | null;
  secret: string | undefined;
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
  help: { type: 'boolean', value: '', help: 'Show this.' },
  version: { type: 'boolean', value: '', help: 'Show the version.' },
} as const;

type Flag = keyof typeof FLAGS;

export const HELP = [
  'Usage: glenhold [flags]',
  '',
  ...Object.entries(FLAGS).map(([flag, { value, help }]) => `  ${`--${flag} ${value}`.padEnd(20)} ${help}`),
  '',
  'Each flag is also an environment variable: --turn-port is GLENHOLD_TURN_PORT.',
].join('\n');

function readPort(flag: Flag, text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`--${flag} must be a number from 0 to 65535, not ${JSON.stringify(text)}.`);
}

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

function readFlags(args: string[]): Partial<Record<Flag, string | boolean>> {
  try {
    return parseArgs({ args, options: FLAGS }).values;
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
  const embedded = readSwitch('no-turn', get('no-turn') ?? 'false')
    ? null
    : { port: readPort('turn-port', get('turn-port') ?? '3478') };
  return {
    port: readPort('port', get('port') ?? variable('PORT') ?? '3000'),
    host: get('host'),
    publicIp,
    turn: turnUrls && turnSecret ? { urls: turnUrls, secret: turnSecret } : embedded,
    secret: get('secret'),
  };
}
