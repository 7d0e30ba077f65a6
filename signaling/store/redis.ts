import type { Logger } from 'pino';
import type { createClient } from 'redis';
import { UsageError } from '../config/usage-error.ts';

export type Redis = ReturnType<typeof createClient>;

/** A node gives a sign of life this often, and is taken for gone after that long without one. */
export const HEARTBEAT_MS = 1000;
export const NODE_TIMEOUT_MS = 4000;

const RECONNECT_MS = 250;
/** What a Redis that has stopped reading may cost this node, in commands. */
const MAX_PENDING = 20_000;

/** A connection that must succeed at first, and is dialled again for ever after. Nothing is queued while it is down. */
export async function connectRedis(url: string, log: Logger): Promise<Redis> {
  let [hasConnected, lastError] = [false, ''];
  // A lone node is spared the time and the memory of loading it.
  const { createClient } = await import('redis');
  const redis: Redis = createClient({
    url,
    disableOfflineQueue: true,
    commandsQueueMaxLength: MAX_PENDING,
    socket: { reconnectStrategy: () => hasConnected && RECONNECT_MS },
  });
  redis.on('error', ({ message }: Error) => {
    if (hasConnected && message !== lastError) log.error({ reason: message }, 'Redis has failed.');
    lastError = message;
  });
  redis.on('ready', () => {
    if (hasConnected) log.info('Redis is back.');
    [hasConnected, lastError] = [true, ''];
  });
  try {
    await redis.connect();
    // Only Redis 7 and later know this, and the adapter needs them.
    await redis.sendCommand(['PUBSUB', 'SHARDNUMSUB']);
    return redis;
  } catch (error) {
    if (redis.isOpen) redis.destroy();
    // The address alone: the rest may hold a password.
    throw new UsageError(
      `Cannot use Redis 7 or later at ${new URL(url).host}: ${lastError || (error as Error).message}`,
    );
  }
}
