import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { connectRedis, NODE_TIMEOUT_MS, type Redis } from './redis.ts';

const PING_EVERY_MS = 250;
/** A command that takes longer has failed. */
export const COMMAND_TIMEOUT_MS = 1000;

/**
 * A node's two connections to Redis. A Redis that hangs closes neither, so both are pinged. It emits `down` when they
 * stop answering, and `up` when they answer again.
 */
export class RedisPair extends EventEmitter<{ up: []; down: [] }> {
  isResponsive = true;
  /** Counted in intervals, so that a stall of this process is not blamed on Redis. */
  private silentMs = 0;
  private isPinging = false;
  private readonly timer = setInterval(() => this.ping(), PING_EVERY_MS);

  private constructor(
    readonly publisher: Redis,
    readonly subscriber: Redis,
    private readonly log: Logger,
  ) {
    super();
    for (const redis of [publisher, subscriber])
      redis.on('error', () => redis.isReady || this.setResponsive(false)).on('ready', () => this.ping());
  }

  static async connect(url: string, log: Logger): Promise<RedisPair> {
    return new RedisPair(await connectRedis(url, log), await connectRedis(url, log), log);
  }

  /** False once Redis has been silent for long. With nothing more written, the connections time out and are remade. */
  get mayPublish(): boolean {
    return this.publisher.isReady && this.silentMs < NODE_TIMEOUT_MS;
  }

  close(): void {
    clearInterval(this.timer);
    this.publisher.destroy();
    this.subscriber.destroy();
  }

  private ping(): void {
    if (this.isPinging) {
      this.silentMs += PING_EVERY_MS;
      if (this.silentMs >= COMMAND_TIMEOUT_MS) this.setResponsive(false);
      return;
    }
    this.isPinging = true;
    void Promise.allSettled([this.publisher.ping(), this.subscriber.ping()]).then((replies) => {
      const isAnswered = replies.every(({ status }) => status === 'fulfilled');
      this.isPinging = false;
      if (isAnswered) this.silentMs = 0;
      this.setResponsive(isAnswered);
    });
  }

  private setResponsive(isResponsive: boolean): void {
    if (isResponsive === this.isResponsive || !this.publisher.isOpen) return;
    this.isResponsive = isResponsive;
    if (isResponsive) this.log.info('Redis is back.');
    else this.log.error('Redis does not answer.');
    this.emit(isResponsive ? 'up' : 'down');
  }
}
