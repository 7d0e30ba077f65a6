import { isIP } from 'node:net';
import type { Logger } from 'pino';
import type { createClient } from 'redis';
import { UsageError } from '../config/usage-error.ts';

export type Redis = ReturnType<typeof createClient>;

/** A node sends a heartbeat this often, and is considered lost after `NODE_TIMEOUT_MS` without one. */
export const HEARTBEAT_MS = 1000;
export const NODE_TIMEOUT_MS = 4000;

const RECONNECT_MS = 250;
/** The most commands to queue for a Redis that has stopped reading. */
const MAX_PENDING = 20_000;
/** A connection that carries nothing for this long is remade, in case its other end has gone without a word. */
const SILENT_SOCKET_MS = 4000;

/** Hosted Redis services pick the database by the name in the TLS handshake, which Node sends only if it is told to. */
const tlsOptions = ({ protocol, hostname }: URL): { tls: true; servername: string } | null =>
  protocol === 'rediss:' && !isIP(hostname.replace(/^\[|\]$/g, ''))
    ? { tls: true, servername: hostname }
    : null;

/**
 * The first attempt must succeed; after that, it reconnects indefinitely. Commands are not queued while it is down.
 */
export async function connectRedis(url: string, log: Logger): Promise<Redis> {
  let [hasConnected, lastError] = [false, ''];
  // Imported here, so that a single node saves the time and memory of loading it.
  const { createClient } = await import('redis');
  const redis: Redis = createClient({
    url,
    disableOfflineQueue: true,
    commandsQueueMaxLength: MAX_PENDING,
    socket: {
      ...tlsOptions(new URL(url)),
      socketTimeout: SILENT_SOCKET_MS,
      reconnectStrategy: () => hasConnected && RECONNECT_MS,
    },
  });
  redis.on('error', ({ message }: Error) => {
    if (hasConnected && message !== lastError) log.error({ reason: message }, 'Redis has failed.');
    lastError = message;
  });
  redis.on('ready', () => ([hasConnected, lastError] = [true, '']));
  try {
    await redis.connect();
    // Checks for sharded pub/sub, which the adapter needs and Redis 7 introduced.
    await redis.sendCommand(['PUBSUB', 'SHARDNUMSUB']);
    return redis;
  } catch (error) {
    if (redis.isOpen) redis.destroy();
    // Only the host is shown: the rest of the URL may contain a password.
    throw new UsageError(
      `Cannot use Redis 7 or later at ${new URL(url).host}: ${lastError || (error as Error).message}`,
    );
  }
}
