import { randomInt } from 'node:crypto';
import type { Clock } from '../../shared/netcode/clock.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import { TURN_LIMITS } from '../config/limits.ts';
import type { Login } from './turn-login.ts';

export interface Allocation {
  /** The client's address and port. */
  client: string;
  login: Login;
  /** Of the request that made it, which the client may repeat. */
  transaction: Buffer;
  /** Of its relayed address. No socket listens there. */
  port: number;
  expiresAt: number;
  /** Every peer has the same IP address, so one permission covers them all. */
  isPermitted: boolean;
  /** Peers' ports by channel number, and the reverse. */
  portByChannel: Map<number, number>;
  channelByPort: Map<number, number>;
  quota: Quota;
  send: (packet: Buffer) => void;
}

/** Shared by one player's allocations. */
interface Quota {
  allocations: number;
  bytes: TokenBucket;
}

/** The range that RFC 8656 recommends for relayed addresses. */
const PORTS = [49_152, 65_536] as const;

/** The table of TURN allocations, and each player's quota. */
export class Allocations {
  readonly byClient = new Map<string, Allocation>();
  readonly byPort = new Map<number, Allocation>();
  private readonly quotas = new Map<string, Quota>();

  constructor(private readonly now: Clock) {}

  add(
    fields: Pick<Allocation, 'client' | 'login' | 'transaction' | 'expiresAt' | 'send'>,
  ): Allocation | 'quotaReached' | 'serverFull' {
    const { allocations, allocationsPerUser, bytesPerSecondPerUser: rate } = TURN_LIMITS;
    const { holder } = fields.login;
    const quota = this.quotas.get(holder) ?? { allocations: 0, bytes: new TokenBucket(rate, rate, this.now) };
    if (quota.allocations >= allocationsPerUser) return 'quotaReached';
    if (this.byPort.size >= allocations) return 'serverFull';
    let port: number;
    do port = randomInt(...PORTS);
    while (this.byPort.has(port));
    const allocation: Allocation = {
      ...fields,
      port,
      quota,
      isPermitted: false,
      portByChannel: new Map(),
      channelByPort: new Map(),
    };
    quota.allocations++;
    this.quotas.set(holder, quota);
    this.byClient.set(allocation.client, allocation);
    this.byPort.set(port, allocation);
    return allocation;
  }

  delete({ client, port, quota, login }: Allocation): void {
    this.byClient.delete(client);
    this.byPort.delete(port);
    if (--quota.allocations === 0) this.quotas.delete(login.holder);
  }

  deleteExpired(): void {
    for (const allocation of this.byPort.values())
      if (allocation.expiresAt <= this.now()) this.delete(allocation);
  }
}
