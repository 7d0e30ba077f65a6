import { destination, pino } from 'pino';
import { HELP } from './config/flags.ts';
import { readOptions } from './config/options.ts';
import { loadOrCreateSecret } from './config/secret.ts';
import { inStateFolder } from './config/state-folder.ts';
import { UsageError } from './config/usage-error.ts';
import { collectProcessMetrics } from './http/metrics.ts';
import { startServer, type ServerOptions } from './server.ts';
import { fileCheckpointStore } from './store/file-checkpoints.ts';

export interface Build extends Pick<ServerOptions, 'wireVersion' | 'pages' | 'masterScript'> {
  version: string;
}

/** The `glenhold` command, for the built game or for the development server. */
export async function runCli({ version, ...build }: Build): Promise<void> {
  try {
    const options = readOptions(process.argv.slice(2), process.env);
    if (typeof options === 'string') return console.log(options === 'help' ? HELP : version);
    const secret = options.secret ?? loadOrCreateSecret(process.env, console.warn);
    const log = pino({ level: options.logLevel }, destination(process.stderr.fd));
    const server = await startServer({
      ...options,
      ...build,
      secret,
      log,
      checkpoints: options.redisUrl
        ? undefined
        : fileCheckpointStore(inStateFolder(process.env, 'matches'), (line) => log.warn(line)),
      processMetrics: collectProcessMetrics(),
    });
    const [local, ...lan] = server.addresses;
    const lines = [
      `Glenhold ${version} is ready.`,
      `  Local:    ${local}`,
      ...lan.map((address) => `  Network:  ${address}`),
      ...(server.turnPort === null ? [] : [`  STUN and TURN on UDP port ${server.turnPort}`]),
      ...(server.webRtcPort === null ? [] : [`  Dedicated masters on UDP port ${server.webRtcPort}`]),
    ];
    // A second signal kills the process at once, since no handler is left.
    for (const [signal, seconds] of [
      ['SIGINT', 0],
      ['SIGTERM', options.drainSeconds],
    ] as const)
      process.once(signal, () => void server.drain(seconds).then(() => process.exit(0)));
    console.log(lines.join('\n'));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(`glenhold: ${error.message}`);
    process.exit(1);
  }
}
